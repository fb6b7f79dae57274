from math import comb, perm, sqrt

import numpy as np
import statsmodels.formula.api as smf

from helpers import load_dataset


def test_exercise_21_1(diagnoses):
    diagnoses(
        columns=0.05 * 20,
        pairs_twice=0.05 * perm(20, 2),
        whole_matrix=0.05 * 20**2,
        all_pairs=comb(20, 2),
    )


def test_exercise_21_2(diagnoses):
    birds = load_dataset("penguins").dropna(subset="body_mass_g")
    extra_mass = smf.ols("body_mass_g ~ flipper_length_mm", birds).fit().resid
    diagnoses(
        one_side=np.polyfit(birds["bill_depth_mm"], extra_mass, 1)[0],
        alone=np.polyfit(birds["bill_depth_mm"], birds["body_mass_g"], 1)[0],
    )


def test_exercise_21_3(diagnoses):
    r = 0.96
    diagnoses(vif=1 / (1 - r**2), not_squared=sqrt(1 / (1 - r)), neither=1 / (1 - r))
