"""The tests behind a diagnosis. docs/diagnosis.md gives the reasons for each."""

from typing import Any

import numpy as np
from scipy import stats
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import durbin_watson
from statsmodels.tsa.stattools import acf, q_stat

from helpers import fit_line
from helpers.inputs import Array

CHANCE = 0.01  # of a false alarm, for each test that can withhold the interval
ROUNDING = 1e-9  # scatter below this share of y's spread counts as none
CODES = [-99999, -9999, -999.9, -999, -99.9, -99, -9, -1, 0, 99, 999, 9999, 99999]


def ols(y: Array, *terms: Array, cov_type: str = "nonrobust") -> Any:
    """Fit y to a constant and the terms, in standard units for statsmodels' sake."""
    design = np.column_stack([np.ones(len(y)), *map(standard, terms)])
    with np.errstate(all="ignore"):  # HC3 is undefined where a leverage is 1
        return OLS(y, design).fit(cov_type=cov_type, use_t=True)


def hc3_interval(x: Array, y: Array) -> tuple[float, float]:
    """Return the slope's 95% interval, without assuming equal scatter."""
    low, high = ols(y, x, cov_type="HC3").conf_int()[1] / x.std()
    return float(low), float(high)


def standard(values: Array) -> Array:
    """Return standard units, or zeros for a constant."""
    return np.asarray((values - values.mean()) / (values.std() or 1))


def residuals(x: Array, y: Array) -> Array:
    """Return a line's residuals, or zeros if they are only rounding."""
    e = y - fit_line(x, y).predict(x)
    return e if e.std() > ROUNDING * y.std() else np.zeros(len(e))


def remote(values: Array, times: float = 8) -> Array:
    """Mark values many median distances from the median. Repeats count once."""
    middle = np.median(distinct := np.unique(values))
    return np.asarray(abs(values - middle) > times * np.median(abs(distinct - middle)))


def coded(values: Array) -> Array:
    """Mark a smallest or largest value that stands apart and often means "missing"."""
    ends = np.intersect1d(CODES, [values.min(), values.max()])
    return np.isin(values, ends) & remote(values, 4)


def bonferroni_outliers(x: Array, y: Array, core: Array) -> Array:
    """Mark rows whose studentised residual, from the other core rows, is too large."""
    n, e = core.sum(), y - fit_line(x[core], y[core]).predict(x)
    size = fit_line(x[core], abs(e[core]))
    if size.p_value < 0.05:  # the wide end of a funnel is not outlying
        e /= np.maximum(size.predict(x) / abs(e[core]).mean(), 1)
    h = (1 + (x - x[core].mean()) ** 2 / x[core].var()) / n
    gain = e**2 / np.maximum(np.where(core, 1 - h, 1 + h), ROUNDING)
    variance = (e[core] @ e[core] - gain * core) / np.maximum(n - 2 - core, 1)
    rounding = ROUNDING**2 * y[core].var() if (y % 1).any() else 1 / 12
    t = np.where(core, *(stats.t.isf(CHANCE / 2 / len(x), n - k) for k in (3, 2)))
    return np.asarray(gain > t**2 * np.maximum(variance, rounding))


def curvature(x: Array, y: Array, e: Array) -> tuple[float, Array]:
    """Add each of a few curves to the line. Return the best one's p and its bend."""
    z, u = standard(x), x - x.min()
    steps = np.unique(u)
    curves = [z**2, z**3, np.log(u + steps[1])]
    curves += [1 / (u + half) for half in np.quantile(steps, [0.25, 0.5])]
    if (y > 0).all():
        logs = fit_line(z, np.log(y)).predict(z)
        curves.append(np.exp(logs - logs.max()))
    best = max((standard(residuals(x, c)) for c in curves), key=lambda c: abs(c @ e))
    model = ols(e, x, best)
    p = model.pvalues[2]
    if p < CHANCE and breusch_pagan(x, model.resid) < 0.05:  # a funnel is not a bend
        p = max(p, ols(e, x, best, cov_type="HC3").pvalues[2])
    return min(1, p * len(curves)), model.fittedvalues


def breusch_pagan(x: Array, e: Array) -> float:
    """Return the p-value for scatter that changes along x or towards its ends."""
    z = standard(x)
    studentised = standard(e) / np.sqrt(np.maximum(1 - (1 + z**2) / len(z), ROUNDING))
    terms = np.vander(z, min(3, len(np.unique(z))))
    return float(het_breuschpagan(studentised, terms)[3])


def autocorrelation(x: Array, e: Array, lags: int) -> tuple[float, float, float]:
    """Return Durbin–Watson's p, Ljung–Box's p, and the slope's variance inflation."""
    n = len(e)
    of_x, of_e = (acf(values, nlags=lags)[1:] for values in (x, e))
    # statsmodels has no p-value for Durbin–Watson, so approximate its distribution.
    p = stats.norm.cdf(durbin_watson(e), 2 + 2 * of_x[0] / n, 2 / np.sqrt(n + 3))
    weights = 1 - np.arange(1, lags + 1) / (lags + 1)  # Newey and West's
    return float(p), q_stat(of_e, n)[1][-1], 1 + 2 * weights @ (of_x * of_e)
