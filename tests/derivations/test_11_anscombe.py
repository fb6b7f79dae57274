import numpy as np
import sympy as sp
from derivations.algebra import mean, steps, total
from derivations.library import LIBRARY, ols, xs, ys
from derivations.meanings import ANY_CENTRE, FITTED, a, b
from derivations.regression import least_squares
from derivations.symbols import Sxx, n, x, x_bar, y

x_i, y_i = sp.symbols("x_i y_i", real=True)


def at_i(term):
    return term.subs({x: x_i, y: y_i})


def refit(change):
    """The line, as a function of x, once point i's term in every sum is changed."""
    intercept, slope = least_squares(x, y, lambda term: total(term) + change(term))
    return intercept + slope * x


y_hat = a + b * x
raised = refit(lambda term: at_i(term.subs(y, y + 1) - term))
without_i = refit(lambda term: -at_i(term))
h_i = sp.factor(at_i(raised - y_hat))
d_i = sp.factor(at_i(y - without_i))
point_i = FITTED.where(sum_j=total, x_j=x, y_j=y, x_i=x_i, y_i=y_i, h_i=h_i, d_i=d_i)
point_i |= dict(y_hat_i=at_i(y_hat), e_i=at_i(y - y_hat))
squared_moves = total(sp.factor(y_hat - without_i) ** 2)

cook = LIBRARY.where(D_i=ols.get_influence().cooks_distance[0])
refits = [np.polyfit(np.delete(xs, i), np.delete(ys, i), 1) for i in range(len(xs))]
cook |= dict(y_hat_j_i=np.array([np.polyval(fit, xs) for fit in refits]))
cook |= dict(y_hat_j=ols.fittedvalues, sum_j=lambda terms: terms.sum(axis=1))

c, m = sp.symbols("c m", positive=True)
# m points at x = c, and the rest at 0.
two_groups = {x_bar: m * c / n, Sxx: m * c**2 - (m * c) ** 2 / n}


def in_exercise(expression):
    return expression.subs(two_groups).subs({n: 10, m: 2})


PROOFS = {
    "Leverage": point_i,
    "...makes no difference": [
        point_i.where({name: ANY_CENTRE[name] for name in ("x_bar", "y_bar", "S_xy")}),
        point_i,
    ],
    "Cook's distance": cook,
    "...does not refit": point_i.where(D_i=squared_moves / (2 * FITTED["s"] ** 2)),
    "Exercise 11.3": dict(
        c=c,
        S_xx=in_exercise(Sxx),
        h_eight=in_exercise(h_i.subs(x_i, 0)),
        h_two=in_exercise(h_i.subs(x_i, c)),
    ),
}


def test_leverage_averages_two_over_n():
    steps(mean(h_i.subs(x_i, x)), 2 / n)


def test_leverage_is_at_most_one():
    # h_i is a sum of squares that includes its own square, so h_i² ≤ h_i.
    steps(total(sp.factor(raised - y_hat) ** 2), h_i)


def test_cook_s_squared_moves_add_up_to_leverage_times_d_squared():
    steps(squared_moves, h_i * d_i**2)


def test_exercise_11_3_leverage_is_one_over_the_size_of_the_group():
    steps(h_i.subs(x_i, 0).subs(two_groups), 1 / (n - m))
    steps(h_i.subs(x_i, c).subs(two_groups), 1 / m)
