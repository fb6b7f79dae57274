import numpy as np


def test_exercise_17_1(diagnoses):
    bar, chi2, n = 0.3, 62.5, 12
    diagnoses(
        no_root=bar * chi2 / (n - 2),
        all_points=bar * np.sqrt(chi2 / n),
        shortened=bar / np.sqrt(chi2 / (n - 2)),
    )


def test_exercise_17_2(diagnoses):
    load, stretch = [1, 2, 3, 4, 5], [24.6, 50.3, 74.1, 101.2, 123.0]
    bars = np.array([0.5, 0.5, 1, 2, 4])

    def standard_error(weights, cov):
        return np.sqrt(np.polyfit(load, stretch, 1, w=weights, cov=cov)[1][0, 0])

    diagnoses(
        unchanged=standard_error(1 / bars**2, True),
        rescaled=standard_error(1 / bars, True),
        squared_weights=standard_error(1 / bars**2, "unscaled"),
    )


def test_exercise_17_3(diagnoses):
    slope, measured, noise = 2, 10, 6
    factor = 1 - noise**2 / measured**2
    diagnoses(
        noise_added_again=slope * (measured**2 + noise**2) / measured**2,
        flattened_again=slope * factor,
        standard_deviations=slope * measured / (measured - noise),
        root_of_factor=slope / np.sqrt(factor),
    )
