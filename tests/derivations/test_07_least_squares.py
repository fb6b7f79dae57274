from itertools import combinations

import numpy as np
import pytest
import sympy as sp
from derivations.algebra import minimise, steps, total
from derivations.meanings import ANY_CENTRE, ANY_LINE, FITTED, a, b
from derivations.regression import line
from derivations.symbols import Syy, any_a, any_b, x, y
from scipy.optimize import linprog


def with_gap(meanings):
    return meanings.where(d=meanings["y_bar"] - any_a - any_b * meanings["x_bar"])


(best_intercept,) = minimise(ANY_LINE["L"], any_a)
any_slope = line(best_intercept, any_b).where(m=b)
(origin_slope,) = minimise(total((y - any_b * x) ** 2), any_b)
X = sp.Matrix([[1, value] for value in sp.symbols("x:3")])
Y = sp.Matrix(sp.symbols("y:3"))
misses = Y - X * sp.Matrix([any_a, any_b])
best = sp.Matrix(minimise(misses.dot(misses), any_a, any_b))

PROOFS = {
    "Sums and deviations": ANY_CENTRE,
    "...always add up to zero": FITTED,
    "Derive the intercept": with_gap(ANY_LINE),
    "...Now square": with_gap(ANY_CENTRE),
    "...Setting $d = 0$": any_slope,
    "Derive the slope": any_slope,
    "...one best slope": FITTED,
    "...loss that remains": FITTED,
    "The normal equations": FITTED,
    "...each residual is": [
        ANY_CENTRE.where(e_i=ANY_CENTRE["v_i"] - any_b * ANY_CENTRE["u_i"]),
        FITTED,
    ],
    "A second route with calculus": FITTED,
    "...chain rule": ANY_LINE,
    "A third route by projection": dict(X=X, X_top=X.T, b_mathbf=best, y_mathbf=Y),
    "Exercise 7.3": line(0, any_b).where(m=origin_slope),
}


@pytest.mark.parametrize("seed", range(5))
def test_a_best_line_by_absolute_values_passes_through_two_points(seed):
    """The chapter quotes this without proof, so compare with a linear programme."""
    across, up = np.random.default_rng(seed).normal(size=(2, 6))
    through_pairs = min(
        abs(up - np.polyval(np.polyfit(across[[i, j]], up[[i, j]], 1), across)).sum()
        for i, j in combinations(range(6), 2)
    )
    # The unknowns are a, b, and each residual's positive and negative parts.
    optimum = linprog(
        [0] * 2 + [1] * 12,
        A_eq=np.column_stack([np.ones(6), across, np.eye(6), -np.eye(6)]),
        b_eq=up,
        bounds=[(None, None)] * 2 + [(0, None)] * 12,
    )
    assert through_pairs == pytest.approx(optimum.fun)


def test_the_matrix_equation_gives_the_same_line_for_any_data():
    row = sp.Matrix([[1, x]])
    XtX, Xty = (row.T * row).applyfunc(total), (row.T * y).applyfunc(total)
    steps(XtX.LUsolve(Xty), sp.Matrix([a, b]))


def test_every_slope_ties_when_x_is_constant():
    level = sp.Symbol("level")
    loss = total((y - any_a - any_b * level) ** 2)
    steps(loss.subs(any_a, *minimise(loss, any_a)), Syy)
