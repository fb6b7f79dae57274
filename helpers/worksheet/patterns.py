"""Test a line's residuals for curvature, unequal variance and autocorrelation."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.stats import rankdata
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.tsa.stattools import acf, coint, q_stat

from helpers import fit_line
from helpers.inputs import Array

STRICT, LENIENT = 0.01, 0.05  # levels of significance
SLIGHT = 0.1  # a bend's share of a sum of squares, or a widening of the interval
ROUNDING = 1e-9  # a share so small that it counts as none
FEWEST_TO_TEST = 5  # rows

Outcome = tuple[str, float, str]  # a test, its p-value, and what it found or ""


def find_patterns(x: Array, y: Array) -> Iterator[Outcome]:
    """Test for a bend, then test what it leaves, while there is scatter to test."""
    if not can_test(x, y):
        return
    e = residuals(x, y)
    if len(np.unique(x)) > 2:
        p, bend = added_curve(x, y)
        is_slight = bend.var() < SLIGHT * min(e.var(), y.var() - e.var())
        finding = "slight curvature" if is_slight else "curvature"
        yield "curvature (best added curve)", p, finding if p < STRICT else ""
        e = residuals(x, y - bend) if p < STRICT else e
    if e.any():
        p = breusch_pagan(x, e)
        finding = "unequal variance" if p < LENIENT else ""
        yield "unequal variance (Breusch–Pagan)", p, finding
        yield from dependence(x, y, e)


def added_curve(x: Array, y: Array) -> tuple[float, Array]:
    """Add a few curves to the line in turn. Return the best t test's p and bend."""
    z, e, from_start = standard(x), residuals(x, y), x - x.min()
    curves = [z**2, z**3, np.log(from_start + np.unique(from_start)[1])]
    if (y > 0).all():
        logs = fit_line(x, np.log(y)).predict(x)  # straight for growth and decay
        curves.append(np.exp(logs - logs.max()))
        ratios = fit_line(x, x / y).predict(x)  # straight for saturation
        curves += [x / ratios] if (ratios > 0).all() else []
    best = max((standard(residuals(x, c)) for c in curves), key=lambda c: abs(c @ e))
    model = ols(e, x, best)
    p = model.pvalues[2]
    if p < STRICT and breusch_pagan(x, model.resid) < LENIENT:  # a funnel is no bend
        p = max(p, ols(e, x, best, hc3=True).pvalues[2])
    return min(1, p * len(curves)), model.fittedvalues


def breusch_pagan(x: Array, e: Array) -> float:
    """Return the p-value for scatter that changes with x and x²."""
    powers = np.vander(standard(x), min(3, len(np.unique(x))))
    return float(het_breuschpagan(standard(e), powers)[3])


def dependence(x: Array, y: Array, e: Array) -> Iterator[Outcome]:
    """Test neighbouring rows, allowing for what sorting a file does by itself."""
    is_new = np.append(True, np.diff(x) != 0)
    if in_order(np.diff(y)) and not in_order(np.diff(x)):
        # Beside a sorted y, x scatters. Beside a running total, it wanders.
        t, _, critical = coint(standard(x), standard(y), maxlag=0, autolag=None)
        rows = np.arange(len(x))
        test, p, found = ljung_box(rows, residuals(rows, rankdata(x)), lags=1)
        wanders = t > critical[1] or found == "autocorrelation"  # Engle–Granger, 5%
        yield f"{test} in the ranks of x", p, "order of y" if wanders else "sorted y"
        return
    if in_order(np.diff(y)[~is_new[1:]]):  # sorted within each x, so take the means
        group = np.cumsum(is_new) - 1
        x, e = x[is_new], np.bincount(group, e) / np.bincount(group)
    if can_test(x, e):
        for lags in sorted({1, max(int(np.log(len(e))), len(e) // 200)}):
            yield ljung_box(x, e, lags)


def ljung_box(x: Array, e: Array, lags: int) -> Outcome:
    """Test for autocorrelation, which is tolerable if it hardly affects SE(b)."""
    of_x, of_e = acf(x, nlags=lags)[1:], acf(e, nlags=lags)[1:]
    test, p = f"autocorrelation (Ljung–Box, lag {lags})", q_stat(of_e, len(e))[1][-1]
    weights = 1 - np.arange(1, lags + 1) / (lags + 1)  # Newey and West's
    variance_ratio = 1 + 2 * weights @ (of_x * of_e)
    if p < LENIENT and variance_ratio > (1 + SLIGHT) ** 2:
        return test, p, "autocorrelation"
    return test, p, "tolerable autocorrelation" if p < STRICT else ""


def in_order(steps: Array) -> bool:
    """Say whether the steps all go one way."""
    return bool((steps >= 0).all() or (steps <= 0).all())


def can_test(x: Array, y: Array) -> bool:
    """Say whether these rows give a line with scatter enough to test."""
    return bool(len(x) >= FEWEST_TO_TEST and np.ptp(x) and residuals(x, y).any())


def residuals(x: Array, y: Array) -> Array:
    """Return a line's residuals, or zeros if they are only rounding."""
    e = y - fit_line(x, y).predict(x)
    return e if e.std() > ROUNDING * y.std() else np.zeros(len(e))


def standard(values: Array) -> Array:
    """Return standard units, or zeros for a constant."""
    return np.asarray((values - values.mean()) / (values.std() or 1))


def ols(y: Array, *terms: Array, hc3: bool = False) -> Any:
    """Fit y to a constant and the terms, in standard units for statsmodels' sake."""
    design = np.column_stack([np.ones(len(y)), *map(standard, terms)])
    return OLS(y, design).fit(cov_type="HC3" if hc3 else "nonrobust", use_t=True)
