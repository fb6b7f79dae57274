import numpy as np
import statsmodels.formula.api as smf

from helpers import load_dataset


def test_exercise_20_1(diagnoses):
    intercept, shift, slope, tilt = -2536, -4251, 32.83, 21.79
    diagnoses(
        adelie=intercept + slope * 220,
        no_interaction=intercept + shift + slope * 220,
        no_shift=intercept + (slope + tilt) * 220,
        difference_as_slope=intercept + shift + tilt * 220,
    )


def test_exercise_20_2(diagnoses):
    penguins = load_dataset("penguins")
    codes = {"Adelie": 0, "Gentoo": 1, "Chinstrap": 2}
    penguins["code"] = penguins["species"].map(codes)

    def coefficients(predictors):
        return smf.ols(f"body_mass_g ~ {predictors}", penguins).fit().params

    diagnoses(
        code_as_number=coefficients("bill_length_mm + code")["code"],
        chinstrap=coefficients("bill_length_mm + C(code)")["C(code)[T.2]"],
        no_bill=coefficients("C(code)")["C(code)[T.1]"],
    )


def test_exercise_20_3(diagnoses):
    each_way = np.array([-1, 1])
    diagnoses(
        errors_added=50 - 39 + each_way * 2 * (3 + 4),
        one_standard_error=50 - 39 + each_way * np.hypot(3, 4),
        no_root=50 - 39 + each_way * 2 * (3**2 + 4**2),
        reversed=39 - 50 + each_way * 2 * np.hypot(3, 4),
    )
