import numpy as np
import pytest
import sympy as sp
from derivations.algebra import steps, total
from derivations.library import LIBRARY, xs, ys
from derivations.meanings import ANY_CENTRE, FITTED, a, b
from derivations.regression import correlation, least_squares
from derivations.symbols import Meanings, Sxx, Sxy, Syy, n, x, x_bar, y, y_bar

r = FITTED["r"]
# Without ties, each variable's ranks are 1 to n in some order.
i = sp.Symbol("i", integer=True)
middle = sp.summation(i, (i, 1, n)) / n
spread = sp.summation(sp.expand((i - middle) ** 2), (i, 1, n))
untied = {x_bar: middle, y_bar: middle, Sxx: spread, Syy: spread}
ranks = Meanings(n=n, d_i=y - x, sum=lambda term: total(term).subs(untied))

PROOFS = {
    "Standard units": FITTED,
    "The Pearson correlation coefficient": FITTED,
    "...population's covariance": LIBRARY.where(
        rho=np.corrcoef(xs, ys)[0, 1],
        Cov_X_Y=np.cov(xs, ys, ddof=0)[0, 1],
        sigma_X=xs.std(),
        sigma_Y=ys.std(),
    ),
    "...outside the sum": ANY_CENTRE.where(
        r=total(ANY_CENTRE["z_x_i"] * ANY_CENTRE["z_y_i"]) / (n - 1)
    ),
    "Why r lies between minus 1 and 1": FITTED,
    "Correlation and slope": FITTED,
    "Regression to the mean": FITTED,
    "Rank correlation with spearmanr": ranks.where(r_s=r.subs(Syy, Sxx).subs(untied)),
}


@pytest.mark.parametrize("sign", [1, -1])
def test_units_change_at_most_the_sign(sign):
    p, q = sp.symbols("p q", positive=True)
    steps(correlation(sign * p * x + q, y), sign * r)
    steps(correlation(x, sign * p * x + q), sign)


def test_the_mixture_has_the_correlation_asked_for():
    target = sp.Symbol("target")
    mixed = target * x + sp.sqrt(1 - target**2) * y
    steps(correlation(x, mixed).subs({Sxy: 0, Syy: Sxx}), target)


def test_exercise_9_3_a_round_trip_multiplies_the_deviation_by_r_squared():
    back_intercept, back_slope = least_squares(y, x)
    steps(back_intercept + back_slope * (a + b * x) - x_bar, r**2 * (x - x_bar))
