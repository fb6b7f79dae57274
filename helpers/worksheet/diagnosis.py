"""Ask whether a line's conclusion survives the troubles of chapters 11 to 13."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import rankdata

from helpers import LineFit, fit_line
from helpers.inputs import Array
from helpers.worksheet import checks
from helpers.worksheet.checks import CHANCE, remote, residuals

Outcome = tuple[str, float, str]  # a test, its p-value, and what it found or ""


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """A fit, what each point does to it, and what speaks against it.

    Attributes:
        fit: The least-squares line.
        residuals: Each y less its prediction.
        leverage: Each point's leverage, from 1/n to 1.
        cooks_distance: Each point's Cook's distance; NaN where leverage is 1.
        slope_interval: The 95% interval, from HC3 if a finding calls for that.
            `conclude` says whether it can be defended.
        outliers: The positions of outlying or steering points, worst first.
        lever: The position of a point whose x lets it steer the line, or None.
        findings: The troubles found, if any.
        p_values: The p-value of each test of the residuals that was run, by name.
    """

    fit: LineFit
    residuals: Array
    leverage: Array
    cooks_distance: Array
    slope_interval: tuple[float, float]
    outliers: Array
    lever: int | None
    findings: tuple[str, ...]
    p_values: dict[str, float]

    def worth_plotting(self, most: int = 5000) -> Array:
        """Return every position, or of many, a random sample and the extremes."""
        n = self.fit.n
        if n <= most:
            return np.arange(n)
        sample = np.random.default_rng(0).choice(n, most, replace=False)
        measures = (abs(self.residuals), self.leverage, self.cooks_distance)
        extremes = [np.argpartition(each, -10)[-10:] for each in measures]
        return np.union1d(sample, extremes)


def diagnose(x: ArrayLike, y: ArrayLike) -> Diagnosis:
    """Fit a line to complete pairs, given in the order they were collected."""
    fit = fit_line(x, y)
    dx, dy, interval = _from_middle(x), _from_middle(y), fit.slope_interval()
    e, h = residuals(dx, dy), (1 + checks.standard(dx) ** 2) / fit.n
    slack = np.where(h < 1 - 1e-12, 1 - h, np.nan)
    cooks = (e / slack / (fit.residual_std or 1)) ** 2 * h / 2
    if fit.n < 5 or not e.any():
        reason = "too few points" if fit.n == 2 or e.any() else "exact fit"
        only = (reason if dy.any() else "constant y",)
        return Diagnosis(fit, e, h, cooks, interval, np.arange(0), None, only, {})

    raw_x, raw_y = (np.ravel(each).astype(float) for each in (x, y))
    blank = (raw_x == 0) & (fit.r_squared > 0.99)  # as in a calibration
    coded = (checks.coded(raw_x) | checks.coded(raw_y)) & ~blank
    far, distance, steers = _far_rows(dx, dy, coded, alone=np.isnan(slack))
    outcomes = list(_patterns(dx[~far], dy[~far], raw_y[~far]))
    findings = [finding for _, _, finding in outcomes if finding]
    hc3 = interval if steers else checks.hc3_interval(dx, dy)
    if "unequal variance" in findings:
        interval = hc3
    elif remote(dx)[~far].any() and np.ptp(hc3) > np.ptp(interval):
        interval, findings = hc3, [*findings, "remote x"]
    if far.any() and not steers:
        rest = fit_line(dx[~far], dy[~far])
        survives = interval[0] < rest.slope < interval[1] and not coded[far].any()
        survives &= fit.residual_std < 3 * rest.residual_std
        findings.insert(0, "long tails" if survives else "outlier")
    findings = ["leverage"] * steers + findings + ["few points"] * (fit.n < 10)
    rows = np.flatnonzero(far)[np.argsort(-abs(distance[far]), kind="stable")]
    lever, found = int(rows[0]) if steers else None, tuple(dict.fromkeys(findings))
    p_values = {test: float(p) for test, p, _ in outcomes}
    return Diagnosis(fit, e, h, cooks, interval, rows, lever, found, p_values)


def _far_rows(
    x: Array, y: Array, coded: Array, alone: Array
) -> tuple[Array, Array, bool]:
    """Mark the rows that the rest contradict or, with True, cannot confirm.

    Also return each row's distance from the rest. Suspects are set aside
    together, so that they cannot hide one another.
    """
    remote_x = remote(x)
    core = ~(remote_x | remote(y) | coded | alone)
    if alone.any() or core.sum() < 3 or not np.ptp(x[core]):
        return ~core, x, True
    line = fit_line(x[core], y[core])
    e = y - line.predict(x)
    near = ~(remote_x | remote(e) | coded)
    core = near if near.sum() > 3 and np.ptp(x[near]) else core
    far = checks.bonferroni_outliers(x, y, core) | coded
    inner = ~(far | remote_x)
    if len(np.unique(x[inner])) < 2:
        return ~inner, x, True
    if (remote_x & ~far).any():  # does the slope survive without the remote x?
        low, high = fit_line(x[inner], y[inner]).slope_interval(1 - CHANCE)
        full_low, full_high = checks.hc3_interval(x[~far], y[~far])
        # HC3 allows for one value beyond a gap, but not for several that agree.
        gaps = np.diff(np.unique(x[~far])) / np.ptp(x[~far])
        is_split = gaps.max() > 0.9 or gaps[1:-1].max(initial=0) > 0.7
        is_vague = line.slope_stderr > 0.05 * abs(line.slope)
        if high < full_low or low > full_high or is_split and is_vague:
            return ~inner, x, True
    return far, e, False


def _patterns(x: Array, y: Array, measured_y: Array) -> Iterator[Outcome]:
    """Test for a bend, then test what it leaves, while there is scatter to test."""
    if len(x) < 5 or not np.ptp(x) or not (e := residuals(x, y)).any():
        return
    if len(np.unique(x)) > 2:
        p, bend = checks.curvature(x, measured_y, e)
        is_slight = bend.var() < 0.1 * min(e.var(), y.var() - e.var())
        finding = "slight curvature" if is_slight else "curvature"
        yield "curvature (best added curve)", p, finding if p < CHANCE else ""
        if p < CHANCE and not (e := residuals(x, y - bend)).any():
            return
    p = checks.breusch_pagan(x, e)
    yield "unequal variance (Breusch–Pagan)", p, "unequal variance" if p < 0.05 else ""
    yield from _dependence(x, y, e)


def _dependence(x: Array, y: Array, e: Array) -> Iterator[Outcome]:
    """Test neighbouring rows, allowing for what sorting a file does by itself."""
    n, tied = len(x), np.diff(x) == 0
    if _is_monotonic(np.diff(y)) and not _is_monotonic(np.diff(x)):
        # Beside a sorted y, x scatters. Beside a running total, it wanders.
        e = residuals(rows := np.arange(n), rankdata(x))
        p, _, inflation = checks.autocorrelation(rows, e, lags=1)
        wanders = n < 30 or p < 2 * CHANCE and inflation > 1.2
        yield "autocorrelation (Durbin–Watson on x)", p, "order of y" if wanders else ""
        return
    if is_sorted := _is_monotonic(np.diff(y)[tied]):  # by y, within each x: shuffle
        groups = np.cumsum(np.append(True, ~tied))
        e = e[np.lexsort((np.random.default_rng(0).random(n), groups))]
    lags = max(int(4 * (n / 100) ** (2 / 9)), n // 200)
    *p_values, inflation = checks.autocorrelation(x, e, lags)
    finding = "autocorrelation" if inflation > 1.2 else "tolerable autocorrelation"
    for test, p in zip(["Durbin–Watson", "Ljung–Box"], p_values, strict=True):
        # Rows that were mostly shuffled can fail a test, but cannot pass one.
        if p < CHANCE or not (is_sorted and tied.mean() > 1 / 3):
            yield f"autocorrelation ({test})", p, finding if p < CHANCE else ""


def _is_monotonic(steps: Array) -> bool:
    return bool((steps >= 0).all() or (steps <= 0).all())


def _from_middle(values: ArrayLike) -> Array:
    """Subtract the middle value before converting, so long integers keep digits."""
    wide = np.ravel(values) + np.int64(0)
    return np.asarray(wide - np.sort(wide)[len(wide) // 2], dtype=float)
