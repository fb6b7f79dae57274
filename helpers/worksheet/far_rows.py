"""Find the rows that lie far from the rest, and see what survives without them."""

import numpy as np
from statsmodels.regression.linear_model import OLS

from helpers import fit_line
from helpers.inputs import Array
from helpers.worksheet.patterns import ROUNDING, distances

CODES = [-99999, -9999, -999.9, -999, -99.9, -99, -9, -1, 0, 99, 999, 9999, 99999]


def find_far_rows(x: Array, y: Array, h: Array, worst: int) -> tuple[Array, bool]:
    """Mark the far rows, and say whether the conclusion survives without them."""
    # Set the suspects aside together, so that they cannot hide one another.
    remote_x, codes, e = remote(x), _coded(x) | _coded(y), y
    for _ in ("remote in y", "remote from the line"):
        core = ~(remote_x | remote(e) | codes)
        core[worst] &= not core.all()
        if core.sum() < 3 or not np.ptp(x[core]):
            return ~core, False
        line = fit_line(x[core], y[core])
        e = y - line.predict(x)

    # A remote x is fine if the core confirms the slope to within a twentieth.
    whole = fit_line(x, y)
    in_doubt = abs(whole.slope - line.slope) + line.slope_stderr > abs(line.slope) / 20
    codes &= in_doubt | (x != 0)  # a calibration's blank is no code
    steers = in_doubt and h[remote(x, 50)].sum() > 0.95
    levers = in_doubt & remote_x & ((h > 0.3) | steers)
    far = codes | levers | (~core & _unpredicted(x, y, core))

    rest = fit_line(x[~far], y[~far])
    margin = np.ptp(rest.slope_interval(0.99)) / 2
    smaller = min(abs(whole.slope), abs(rest.slope))
    halves_or_doubles = abs(whole.slope - rest.slope) > max(margin, smaller)
    trebles_scatter = whole.residual_std > 3 * rest.residual_std
    return far, not (codes.any() or steers or halves_or_doubles or trebles_scatter)


def remote(values: Array, times: float = 5) -> Array:
    """Mark values that lie many median distances from the median."""
    return distances(values) > times


def _unpredicted(x: Array, y: Array, core: Array) -> Array:
    """Mark rows outside the core's prediction intervals (Bonferroni, 1%)."""
    design = np.vander((x - x[core].mean()) / x[core].std(), 2)
    prediction = OLS(y[core], design[core]).fit().get_prediction(design)
    low, high = prediction.conf_int(obs=True, alpha=0.01 / len(x)).T
    step = 0 if (y % 1).any() else np.gcd.reduce(np.diff(y).astype(int))
    rounding = max(1.5 * step, ROUNDING * y.std())
    return np.asarray(abs(2 * y - low - high) > np.maximum(high - low, 2 * rounding))


def _coded(values: Array) -> Array:
    """Mark a smallest or largest value that stands apart and often means "missing"."""
    ends = [end for end in (values.min(), values.max()) if end in CODES]
    return np.isin(values, ends) & remote(values, 4)
