import numpy as np
from scipy.optimize import curve_fit

from helpers import fit_line


def test_exercise_19_1(diagnoses):
    minutes = np.array([0, 5, 10, 15, 20, 30, 40, 50, 60])
    tea = np.array([88.2, 75.1, 65.3, 56.4, 50.1, 39.6, 33.4, 29.0, 26.3])

    def to_zero(t, gap, time):
        return gap * 2 ** (-t / time)

    def by_factors_of_e(t, gap, time, room):
        return gap * np.exp(-t / time) + room

    diagnoses(
        no_room=curve_fit(to_zero, minutes, tea, p0=[70, 15])[0][1],
        logs=-1 / fit_line(minutes, np.log2(tea)).slope,
        time_constant=curve_fit(by_factors_of_e, minutes, tea, p0=[70, 15, 20])[0][1],
    )


def test_exercise_19_2(diagnoses):
    def variance(absolute_sigma):
        _, cov = curve_fit(
            lambda x, ceiling, halfway: ceiling * x / (halfway + x),
            [0.5, 1, 2, 4, 8, 16],
            [2.1, 3.2, 5.2, 6.5, 8.2, 8.8],
            p0=[9, 2],
            sigma=np.full(6, 0.4),
            absolute_sigma=absolute_sigma,
        )
        return cov[0, 0]

    diagnoses(
        unchanged=variance(False),
        rescaled=np.sqrt(variance(False)),
        variance=variance(True),
    )


def test_exercise_19_3(diagnoses):
    rate, margins = 0.05, np.array([0.005, -0.005])
    diagnoses(
        time_constant=1 / (rate + 1.96 * margins),
        one_standard_error=np.log(2) / (rate + margins),
        symmetric=np.log(2) / rate * (1 - 1.96 * margins / rate),
        reversed=np.log(2) / (rate - 1.96 * margins),
    )
