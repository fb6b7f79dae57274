import numpy as np
from scipy import stats

from helpers import fit_line, load_dataset


def test_exercise_18_1(diagnoses):
    dye = np.array([0, 2, 4, 6, 8, 10])
    line = fit_line(dye, [0.021, 0.168, 0.342, 0.489, 0.661, 0.803])
    estimate = (np.mean([0.512, 0.498, 0.505]) - line.intercept) / line.slope
    leverage = 1 / 6 + (estimate - dye.mean()) ** 2 / (6 * dye.var())
    t_star = stats.t.ppf(0.975, 4)

    def answer(m=3, h=leverage, reach=t_star, slope=line.slope):
        return [estimate, reach * line.residual_std / slope * np.sqrt(1 / m + h)]

    diagnoses(
        one_reading=answer(m=1),
        exact_line=answer(h=0),
        normal=answer(reach=1.96),
        not_divided=answer(slope=1),
    )


def test_exercise_18_2(diagnoses):
    flow = load_dataset("peak_flow")
    change = flow["wright_l_per_min"] - flow["wright_repeat_l_per_min"]
    reach = np.array([-1.96, 1.96])
    diagnoses(
        standard_error=change.mean() + reach * change.sem(),
        divisor_n=change.mean() + reach * change.std(ddof=0),
        reversed=-change.mean() + reach * change.std(),
    )


def test_exercise_18_3(diagnoses):
    def replicates(slope=0.5, h=0.12):
        return 1 / ((0.17 * slope / 0.2) ** 2 - h)

    diagnoses(
        rounded_down=np.floor(replicates()),
        exact_line=np.ceil(replicates(h=0)),
        no_slope=np.ceil(replicates(slope=1)),
    )
