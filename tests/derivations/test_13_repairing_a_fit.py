import sympy as sp
from derivations.algebra import minimise, steps, total
from derivations.library import LIBRARY, ols
from derivations.meanings import ANY_LINE, FITTED, MODEL, response
from derivations.regression import least_squares, noise
from derivations.symbols import (
    PerPoint,
    Sxx,
    Syy,
    any_a,
    any_b,
    beta,
    error,
    n,
    x,
    x_0,
    x_bar,
    y,
    y_bar,
)

size, factor = sp.symbols("size factor", positive=True)
w, sigma_i = sp.symbols("w sigma_i", cls=PerPoint, positive=True)
power_law = 10 ** (any_a + any_b * sp.log(size, 10))
unequal = MODEL.where(noise({error**2: sigma_i**2}), sigma_i=sigma_i)


def slope_through_origin(weight):
    return minimise(total(weight * (y - any_b * x) ** 2), any_b)[0]


def weighted_slope(weight, values=y):
    return least_squares(x, values, lambda term: total(weight * term))[1]


PROOFS = {
    "Take logarithms": dict(a=any_a, b=any_b, x=size, y_hat=power_law),
    "Keep the line and use HC3 standard errors": unequal,
    "...own residual": LIBRARY.where(
        c_i=ols.model.pinv_wexog[1], SE_HC3_b=ols.HC3_se[1]
    ),
    "Weight the points with WLS": ANY_LINE.where(sigma_i=sigma_i, w_i=sigma_i ** (-2)),
    "Lines through the origin": FITTED.where(b=slope_through_origin(1)),
    "Exercise 13.3": FITTED.where(w_i=1 / x, b=slope_through_origin(1 / x)),
}


def test_a_factor_in_x_becomes_a_power_of_it_in_y():
    steps(power_law.subs(size, factor * size) / power_law, factor**any_b)


def test_a_residual_s_variance_is_smaller_by_one_minus_its_leverage():
    # Var(e) = Var(error) - 2 Cov(error, line) + Var(line), at the point x_0.
    pull = 1 / n + (x_0 - x_bar) * (x - x_bar) / Sxx
    h = pull.subs(x, x_0)
    steps(MODEL["y_hat_0"], total(pull * response))
    steps(1 - 2 * h + total(pull**2), 1 - h)


def test_only_the_ratios_of_the_weights_matter():
    steps(weighted_slope(factor * w), weighted_slope(w))


def test_the_right_weights_give_the_same_slope_more_precisely():
    ordinary, weighted = MODEL["b"], weighted_slope(sigma_i**-2, response)
    variance = unequal["Var"]
    steps(unequal["E"](weighted), beta)
    steps(variance(ordinary) - variance(weighted), variance(ordinary - weighted))


def test_exercise_13_2_group_means_weighted_by_count_give_the_same_line():
    # For n points that share an x, the two losses differ by a term free of the line.
    height = sp.Symbol("height")
    steps(total((y - height) ** 2) - n * (y_bar - height) ** 2, Syy)
