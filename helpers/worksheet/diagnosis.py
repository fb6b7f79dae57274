"""Ask whether a line's conclusion survives the troubles of chapters 11 to 13."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers import LineFit, fit_line
from helpers.inputs import LARGEST_SAFE_INTEGER, Array, as_column
from helpers.offsets import subtract
from helpers.worksheet.far_rows import find_far_rows, remote
from helpers.worksheet.patterns import can_test, find_patterns, ols, residuals, standard

FEWEST_TO_TRUST = 30  # rows


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """A fit, what each point does to it, and what speaks against it.

    Attributes:
        fit: The least-squares line.
        residuals: Each y less its prediction.
        leverage: Each point's leverage, from 1/n to 1.
        cooks_distance: Each point's Cook's distance; NaN where leverage is 1.
        slope_interval: The 95% interval, from HC3 if the variance is unequal, and
            widened to hold without the `outliers`. `conclude` says whether it
            can be defended.
        outliers: The positions of outlying or remote points, worst first.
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


@np.errstate(invalid="ignore", divide="ignore")  # ties can leave a test undefined
def diagnose(x: ArrayLike, y: ArrayLike) -> Diagnosis:
    """Fit a line to complete pairs, given in the order they were collected."""
    fit = fit_line(x, y)
    x, y = _as_floats(x), _as_floats(y)
    e, h = residuals(x, y), (1 + standard(x) ** 2) / fit.n
    slack = np.where(h < 1 - 1e-12, 1 - h, np.nan)
    cooks = (e / slack / (fit.residual_std or 1)) ** 2 * h / 2
    interval = fit.slope_interval()
    if not can_test(x, y):
        reason = "too few points" if fit.n == 2 or e.any() else "exact fit"
        only = (reason if np.ptp(y) else "constant y",)
        return Diagnosis(fit, e, h, cooks, interval, np.arange(0), None, only, {})

    remote_x = remote(x) | np.isnan(slack)
    far, survives = find_far_rows(x, y, remote_x)
    rows = np.flatnonzero(far)[np.argsort(-cooks[far], kind="stable")]
    lever = int(np.argmax(h * far)) if remote_x[far].any() else None
    kept = ~far | survives
    outcomes = list(find_patterns(x[kept], y[kept]))
    p_values = {test: float(p) for test, p, _ in outcomes}
    findings = [finding for _, _, finding in outcomes if finding]
    if survives:
        interval = _interval(x, y, far, hc3="unequal variance" in findings)
    if far.any():
        in_y, in_x = ("long tails", "remote x") if survives else ("outlier", "leverage")
        findings.insert(0, in_y if lever is None else in_x)
    if fit.n < FEWEST_TO_TRUST:
        findings.append("few points")
    found = tuple(dict.fromkeys(findings))
    return Diagnosis(fit, e, h, cooks, interval, rows, lever, found, p_values)


def _interval(x: Array, y: Array, far: Array, hc3: bool) -> tuple[float, float]:
    """Span the slope's 95% intervals with and without the far rows."""
    samples = [(x, y), (x[~far], y[~far])] if far.any() else [(x, y)]
    ends = [ols(y, x, hc3=hc3).conf_int()[1] / x.std() for x, y in samples]
    return float(np.min(ends)), float(np.max(ends))


def _as_floats(data: ArrayLike) -> Array:
    """Convert, counting integers too long for a float from the smallest."""
    values = as_column(data, "data").values
    too_long = values.dtype.kind in "iu" and abs(values).min() > LARGEST_SAFE_INTEGER
    return subtract(values, values.min().item() if too_long else 0)
