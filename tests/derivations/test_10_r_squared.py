import numpy as np
import statsmodels.api as sm
import sympy as sp
from derivations.algebra import mean, minimise, steps, sum_of_products, total
from derivations.library import LIBRARY, xs, ys
from derivations.meanings import ANY_LINE, FITTED, a, b
from derivations.regression import correlation, least_squares, predictions, score
from derivations.symbols import Syy, any_b, free, n, x, y, z


def spread(values):
    return sp.sqrt(sum_of_products(values, values) / (n - 1))


y_hat = a + b * x
any_predictions = FITTED.where(predictions(z))
# Any least-squares fit with an intercept: z is any curve or blend of predictors.
intercept, slope = least_squares(z, y)
any_fit = FITTED.where(predictions(intercept + slope * z), corr=correlation)
through_origin = sm.OLS(ys, xs).fit()
parabola = sm.OLS(ys, np.vander(xs, 3)).fit()
adjusted = LIBRARY.where(k=2, SS_res=parabola.ssr, R_adj=parabola.rsquared_adj**0.5)

PROOFS = {
    "Three sums of squares": any_predictions,
    "Why the sums add up": ANY_LINE,
    "...Both parts vanish": FITTED,
    "From sums of squares to R²": any_fit,
    "R² by hand and with r2_score": FITTED.where(
        s_e=spread(y - y_hat), s_hat_y=spread(y_hat)
    ),
    "Why R² equals r² for a line": FITTED,
    "Curves and several predictors": any_fit,
    "...any one column": any_predictions.where(free("q"), c_i=x),
    "...two pieces": [any_predictions.where(free("y_bar")), any_fit],
    "Uncentred R² without an intercept": LIBRARY.where(
        SS_res=through_origin.ssr, R_uncentred=through_origin.rsquared**0.5
    ),
    "Adjusted R²": [adjusted, any_predictions.where(free("k"))],
    "Exercise 10.3": FITTED,
}


def test_a_new_column_never_raises_ss_res():
    # y is the old residuals and x any new column, a higher power included.
    loss = total((y - any_b * x) ** 2)
    least = loss.subs(any_b, *minimise(loss, any_b))
    steps(total(y**2) - least, total(x * y) ** 2 / total(x**2))


def test_squared_correlation_can_only_flatter():
    # With x as the predictions, y_hat is their repair. The gap is a sum of squares.
    steps(correlation(x, y) ** 2 - score(x), total((y_hat - x) ** 2) / Syy)


def test_a_bias_lowers_r_squared_without_limit():
    bias = sp.Symbol("bias")
    steps(score(y_hat + bias), score(y_hat) - n * bias**2 / Syy)


def test_zero_is_an_easier_rival_than_the_mean():
    steps(total(y**2) - total((y - mean(y)) ** 2), n * mean(y) ** 2)


def test_dropping_the_intercept_cannot_raise_the_ordinary_score():
    steps(score(y_hat) - score(any_b * x), total((y_hat - any_b * x) ** 2) / Syy)
