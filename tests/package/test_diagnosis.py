"""The checks find planted faults, agree with statsmodels and seldom cry wolf."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.signal import lfilter

from benchmarks.false_alarms import rates
from benchmarks.samples import SOUND, SPOILT
from helpers import fit_line, load_dataset
from helpers.worksheet import diagnose
from helpers.worksheet.conclusion import objection

pytestmark = pytest.mark.filterwarnings("error")

X = np.linspace(0, 1, 200)
NOISE, OTHER = np.random.default_rng(0).normal(size=(2, 200))
ROW = np.arange(200)
ORDER = np.argsort(X + NOISE)
STANDARDS = np.array([0, 1, 5, 10, 20, 100])
MAMMALS = load_dataset("mammals").dropna(subset="brain_mass_kg")

PLANTED = {
    "nothing": (X, X + NOISE, ()),
    "bowl": (X, 20 * X**2 + NOISE, ("curvature",)),
    "S shape": (X, 80 * (X - 0.5) ** 3 + NOISE, ("curvature",)),
    "gentle bowl": (X, 10 * X + 4.5 * X**2 + NOISE, ("slight curvature",)),
    "slip": (X, X + NOISE + 50 * (ROW == 7), ("outlier",)),
    "missing codes": (X, np.where(ROW % 12, X + NOISE, -999), ("outlier",)),
    "harmless stray": (X, X + NOISE + 7 * (ROW == 100), ("long tails",)),
    "remote x": (X + 50 * (ROW == 7), X + NOISE, ("leverage",)),
    "funnel": (X, X + (0.5 + X) * NOISE, ("unequal variance",)),
    "bow tie": (X, X + (0.3 + abs(X - 0.5)) * NOISE, ("unequal variance",)),
    "runs": (X, X + lfilter([1], [1, -0.4], NOISE), ("autocorrelation",)),
    "wave": (X, X + np.sin(40 * X), ("autocorrelation",)),
    "sorted by y": (X[ORDER], (X + NOISE)[ORDER], ("sorted y",)),
    "two groups": (ROW % 2, ROW % 2 + NOISE, ()),
    "six points": (X[:6], NOISE[:6], ("few points",)),
    "three points": (X[:3], NOISE[:3], ("too few points",)),
    "exact": (X, 0.3 * X + 0.1, ("exact fit",)),
    "exact but for one": (ROW, ROW + 9 * (ROW == 3), ("outlier",)),
    "flat": (X, 0 * X + 0.7, ("constant y",)),
}


@pytest.mark.parametrize(("x", "y", "findings"), PLANTED.values(), ids=PLANTED)
def test_a_planted_fault_is_the_only_finding_in_any_units(x, y, findings):
    assert diagnose(x, y).findings == findings
    assert diagnose(1e6 - 1e3 * x, 1e-20 * y).findings == findings


@pytest.mark.parametrize("code", [-999, -500, 9999, -1, 0])
@pytest.mark.parametrize("slope", [0, 1])
@pytest.mark.parametrize(
    ("columns", "rows"), [("xy", [4, 17]), ("x", [4, 17]), ("y", ROW[:30:4])]
)
def test_codes_for_missing_are_named_and_cost_the_interval(code, slope, columns, rows):
    x = 170 + 10 * OTHER[:30]
    data = {"x": x, "y": 170 + slope * (x - 170) + 10 * NOISE[:30]}
    for column in columns:
        data[column][rows] = code
    diagnosis = diagnose(data["x"], data["y"])
    assert sorted(diagnosis.outliers) == list(rows)
    assert objection(diagnosis).startswith("Do not rely")


def test_codes_that_fall_on_a_tight_line_are_still_named():
    x = np.append(50 + 10 * OTHER[:30], [-999, -999])
    y = x + np.append(0.1 * NOISE[:30], [0, 0])
    diagnosis = diagnose(x, y)
    assert objection(diagnosis) and sorted(diagnosis.outliers) == [30, 31]


def test_a_slip_at_the_end_of_the_range_is_no_curve():
    x = [158, 160, 163, 165, 168, 170, 172, 174, 175, 177, 180, 191]
    diagnosis = diagnose(x, [55, 57, 61, 60, 66, 67, 71, 72, 74, 76, 79, 870])
    assert diagnosis.findings == ("outlier", "few points")
    assert list(diagnosis.outliers) == [11]


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (ROW[:9], 100 * 2 ** ROW[:9]),
        (0.5 * 2 ** ROW[:8], [20, 33, 50, 67, 80, 89, 94, 97]),
        (ROW[:6], [0.1, 1, 17, 83, 99, 99.8]),
        (ROW[1:7], [-60.2, -29.8, -20.1, -15.1, -11.9, -10]),
    ],
)
def test_a_short_plain_curve_is_a_curve(x, y):
    assert "follow a curve" in objection(diagnose(x, y))


def test_two_outliers_do_not_hide_each_other():
    y = NOISE[:20] + 30 * (ROW[:20] == 5) + 31 * (ROW[:20] == 14)
    assert sorted(diagnose(X[:20], y).outliers) == [5, 14]


def test_a_zigzag_is_reported_though_it_does_not_narrow_the_interval():
    diagnosis = diagnose(X, X + lfilter([1], [1, 0.8], NOISE))
    assert "tolerable autocorrelation" in diagnosis.findings
    assert objection(diagnosis) is None


def test_one_wild_point_among_many_is_reported():
    x, noise = np.random.default_rng(3).normal(size=(2, 10_000))
    noise[123] = 30
    diagnosis = diagnose(x, 100 * x + noise)
    assert (diagnosis.findings, list(diagnosis.outliers)) == (("long tails",), [123])


def test_a_slope_that_only_the_remote_rows_give_is_withheld():
    diagnosis = diagnose(MAMMALS["body_mass_kg"], MAMMALS["brain_mass_kg"])
    assert objection(diagnosis)
    assert diagnosis.lever == MAMMALS["body_mass_kg"].argmax()


def test_standards_on_the_line_get_their_interval():
    diagnosis = diagnose(STANDARDS, [0.002, 0.021, 0.103, 0.198, 0.405, 2.01])
    assert objection(diagnosis) is None
    assert diagnosis.slope_interval == pytest.approx((0.0200, 0.0202), abs=5e-5)


def test_a_blank_far_below_the_standards_is_not_a_code():
    x, y = [0, 80, 90, 100, 110, 120], [0, 0.803, 0.897, 1.004, 1.098, 1.201]
    assert objection(diagnose(x, y)) is None


def test_the_advice_for_a_short_file_sorted_by_y_gives_the_interval():
    x, y = OTHER[:8], OTHER[:8] + NOISE[:8]
    by_x, by_y = np.argsort(x), np.argsort(y)
    assert diagnose(x[by_y], y[by_y]).findings == ("order of y", "few points")
    assert diagnose(x[by_x], y[by_x]).findings == ("few points",)


def test_a_running_total_beside_a_drifting_x_gets_no_interval():
    x = lfilter([1], [1, -0.6], OTHER)  # no random walk, so it passes Engle–Granger
    assert "order of y" in diagnose(x, abs(NOISE).cumsum()).findings


def test_an_interval_beside_far_rows_holds_with_and_without_them():
    x, y = np.append(OTHER[:8], [-7, -8]), np.append(OTHER[:8] + NOISE[:8], [-5, -5])
    diagnosis = diagnose(x, y)
    assert diagnosis.findings == ("remote x", "few points")
    ends = [fit_line(x[:n], y[:n]).slope_interval() for n in (8, 10)]
    assert diagnosis.slope_interval == pytest.approx((np.min(ends), np.max(ends)))


def test_a_short_series_allows_for_a_random_walk():
    x, y = ROW[:8], 5 * ROW[:8] + NOISE[:8].cumsum()
    plain, series = diagnose(x, y), diagnose(x, y, series=True)
    assert plain.slope_interval == pytest.approx(plain.fit.slope_interval())
    assert series.findings == ("short series", "few points")
    steps = sm.OLS(np.diff(y), np.diff(x)).fit().conf_int(0.025)[0]
    assert series.slope_interval == pytest.approx(steps, rel=0.001)


def test_the_allowance_for_a_series_is_generalised_least_squares():
    x, y = X[:40], X[:40] + NOISE[:40]
    rho = sm.tsa.acf(diagnose(x, y).residuals)[1] + 12 / 40
    covariance = rho ** abs(ROW[:40] - ROW[:40, None])
    ends = sm.GLS(y, sm.add_constant(x), covariance).fit().conf_int(0.025)[1]
    assert diagnose(x, y, series=True).slope_interval == pytest.approx(ends)


def test_a_long_series_is_tested_and_not_widened():
    assert diagnose(X, X + NOISE, series=True).findings == ()


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (ROW[1:7], [2, 4, 6, 8, 10, 12.1]),
        (ROW[1:9], [20, 40, 60, 80, 100, 120, 140, 161]),
        ([0, 0, 0, 0, 0, 0, 1, 1, 1], [5, 5.1, 5.2, 5.3, 4.9, 5.4, 8, 8.2, 7.9]),
        ([3, 5, 6, 7, 8, 6, 7, 5, 4, 14], [55, 60, 68, 70, 77, 62, 71, 64, 58, 99]),
        (np.geomspace(1, 1000, 200), np.geomspace(1, 1000, 200) * (1 + NOISE / 30)),
    ],
    ids=["last digit", "no curve", "small group", "a real 99", "errors in proportion"],
)
def test_sound_data_that_look_odd_keep_their_interval(x, y):
    assert objection(diagnose(x, y)) is None


def test_a_code_just_below_a_scale_of_ratings_is_named():
    x, y = [1, 2, 3, 4, 5, 3, 4, 2, -1, -1], [2, 2, 3, 4, 5, 3, 4, 3, 4, 3]
    assert sorted(diagnose(x, y).outliers) == [8, 9]


def test_standards_with_errors_in_proportion_get_an_interval_that_holds():
    low, high = diagnose(
        [1, 2, 5, 10, 20, 50], [1, 2.02, 4.9, 10.2, 19.6, 48]
    ).slope_interval
    assert low < 1 < high


def test_an_x_that_misses_zero_by_rounding_counts_as_zero():
    x = 0.1 * ROW[:6] - 0.3
    near, exact = diagnose(x, x + NOISE[:6]), diagnose(x.round(1), x + NOISE[:6])
    assert near.p_values == pytest.approx(exact.p_values)


def test_a_lone_x_is_a_lever():
    diagnosis = diagnose([8] * 10 + [19], NOISE[:11])
    assert (diagnosis.findings[0], diagnosis.lever) == ("leverage", 10)


def test_a_miss_of_one_in_whole_numbers_may_be_rounding():
    assert objection(diagnose(ROW[1:7], [2, 4, 6, 8, 10, 13])) is None


@pytest.mark.parametrize(
    "kind",
    ["Normal x", "Skewed x", "Standards 0, 1, 5, 10, 20, 100", "Sorted by x, then y"],
)
def test_sound_data_seldom_lose_their_interval(kind):
    _, withheld = rates(SOUND[kind], 30, 100)
    assert withheld <= 0.05


@pytest.mark.parametrize(
    "kind",
    [
        "Two rows of −999, no slope",
        "Two x ten times too small",
        "Running total on a random walk",
        "Two random walks",
        "Trend, lag-1 correlation 0.7",
    ],
)
@pytest.mark.parametrize("n", [12, 60])
def test_spoilt_data_seldom_get_a_wrong_interval(kind, n):
    wrong, _ = rates(SPOILT[kind], n, 50)
    assert wrong <= 0.08


def test_measures_agree_with_statsmodels():
    x, y, _ = PLANTED["funnel"]
    ours, theirs = diagnose(x, y), sm.OLS(y, sm.add_constant(x)).fit()
    influence = theirs.get_influence()
    np.testing.assert_allclose(ours.residuals, theirs.resid)
    np.testing.assert_allclose(ours.leverage, influence.hat_matrix_diag)
    np.testing.assert_allclose(ours.cooks_distance, influence.cooks_distance[0])
    hc3 = theirs.get_robustcov_results("HC3", use_t=True)
    np.testing.assert_allclose(ours.slope_interval, hc3.conf_int()[1])

    _, _, _, p = sm.stats.het_breuschpagan(theirs.resid, np.vander(x, 3))
    assert ours.p_values["unequal variance (Breusch–Pagan)"] == pytest.approx(p)
    for lag, p in sm.stats.acorr_ljungbox(theirs.resid, [1, 5])["lb_pvalue"].items():
        name = f"autocorrelation (Ljung–Box, lag {lag})"
        assert ours.p_values[name] == pytest.approx(p)


def test_the_added_curve_is_an_ordinary_t_test():
    x, y = X - 0.5, 3 * (X - 0.5) ** 2 + NOISE
    y += 5 * x**2  # so that the parabola is the best of the thirteen
    p = sm.OLS(y, np.vander(x, 3)).fit().pvalues[0]
    found = diagnose(x, y).p_values["curvature (best added curve)"]
    assert found == pytest.approx(13 * p, abs=0, rel=1e-6)


@pytest.mark.parametrize("size", np.arange(3, 6, 0.5))
def test_the_outlier_test_is_bonferronis(size):
    x, y = X[:40], NOISE[:40] + size * (ROW[:40] == 19)
    test = sm.OLS(y, sm.add_constant(x)).fit().outlier_test()
    assert list(diagnose(x, y).outliers) == list(np.flatnonzero(test[:, 2] < 0.01))


def test_long_integers_keep_their_digits():
    near, far = diagnose(ROW, X + NOISE), diagnose(2**60 + ROW, X + NOISE)
    assert far.p_values == pytest.approx(near.p_values)


def test_a_huge_sample_keeps_its_interval_despite_a_trifling_bend():
    x, noise = np.random.default_rng(1).normal(size=(2, 100_000))
    diagnosis = diagnose(x, x + 0.03 * x**2 + noise)
    assert diagnosis.findings == ("slight curvature",)
    shown = diagnosis.worth_plotting()
    assert len(shown) < 5100
    assert {abs(x).argmax(), abs(diagnosis.residuals).argmax()} <= set(shown)


def test_small_samples_with_ties_always_get_a_diagnosis():
    rng = np.random.default_rng(2)
    for _ in range(300):
        x, y = rng.choice([0, 0, 0, 1, 2, 50], size=(2, rng.integers(2, 15)))
        if np.ptp(x):
            diagnosis = diagnose(x, y)
            assert objection(diagnosis) or np.isfinite(diagnosis.slope_interval).all()
