"""Find the rows that lie far from the rest, and see what survives without them."""

import numpy as np
from scipy.special import stdtrit

from helpers import fit_line
from helpers.inputs import Array
from helpers.worksheet.patterns import LENIENT, ROUNDING, STRICT, residuals

REMOTE, APART = 6, 4  # median distances from the median, for a suspect and a code
CODES = [-99999, -9999, -999.9, -999, -99.9, -99, -9, -1, 0, 99, 999, 9999, 99999]
CONFIRMED = 0.05  # the share of a slope that may be in doubt without the suspects
WIDE_GAP, HUGE_GAP = 1 / 3, 0.9  # shares of x's range with no rows in them
MOST_SCATTER = 3  # outliers may not multiply the scatter by this


def find_far_rows(x: Array, y: Array, remote_x: Array) -> tuple[Array, bool]:
    """Mark the far rows, and say whether the conclusion survives without them."""
    # Set the suspects aside together, so that they cannot hide one another.
    codes, e = coded(x) | coded(y), y
    for _ in ("remote in y", "remote from the line"):
        core = ~(remote_x | remote(e) | codes)
        if core.sum() < 3 or not np.ptp(x[core]):
            return ~core, False
        line = fit_line(x[core], y[core])
        e = y - line.predict(x)
    doubt = line.slope_stderr + abs(fit_line(x, y).slope - line.slope)
    is_confirmed = doubt < CONFIRMED * abs(line.slope)
    codes &= ~(is_confirmed & (x == 0))  # a calibration's blank is no code

    # The core contradicts an outlier, and fails to confirm a lever.
    outliers = bonferroni(x, y, core) | codes
    gap = np.diff(np.unique(x)).max() / np.ptp(x)
    beyond_gap = remote_x & (abs(x - np.median(x[core])) >= gap * np.ptp(x))
    levers = beyond_gap & (gap > WIDE_GAP) & (outliers | (not is_confirmed))

    far = outliers | levers
    fatal = codes | (levers & (outliers | (gap > HUGE_GAP)))
    if fatal.any() or not np.ptp(x[~far]):
        return far, False
    return far, residuals(x, y).std() < MOST_SCATTER * residuals(x[~far], y[~far]).std()


def bonferroni(x: Array, y: Array, core: Array) -> Array:
    """Mark rows outside what the other core rows predict, as `outlier_test` does."""
    n, e = core.sum(), y - fit_line(x[core], y[core]).predict(x)
    size = fit_line(x[core], abs(e[core]))
    if size.p_value < LENIENT:  # the wide end of a funnel is not outlying
        e /= np.maximum(size.predict(x) / abs(e[core]).mean(), 1)
    h = (1 + (x - x[core].mean()) ** 2 / x[core].var()) / n
    added = e**2 / np.where(core, np.maximum(1 - h, ROUNDING), 1 + h)  # to SS_res
    variance = (e[core] @ e[core] - added * core) / np.maximum(n - 2 - core, 1)
    t_in, t_out = -stdtrit([n - 3, n - 2], STRICT / 2 / len(x))
    rounding = ROUNDING**2 * y.var() if (y % 1).any() else 1 / 12  # of whole numbers
    studentised = np.sqrt(added / np.maximum(variance, rounding))
    return np.asarray(studentised > np.where(core, t_in, t_out))


def remote(values: Array, times: float = REMOTE) -> Array:
    """Mark values many median distances from the median. Repeats count once."""
    middle = np.median(distinct := np.unique(values))
    return np.asarray(abs(values - middle) > times * np.median(abs(distinct - middle)))


def coded(values: Array) -> Array:
    """Mark a smallest or largest value that stands apart and often means "missing"."""
    ends = [end for end in (values.min(), values.max()) if end in CODES]
    return np.isin(values, ends) & remote(values, APART)
