import statsmodels.api as sm
import sympy as sp
from derivations.algebra import minimise, steps, total
from derivations.library import LIBRARY, xs, ys
from derivations.meanings import FITTED
from derivations.regression import least_squares
from derivations.symbols import any_a, any_b, x, y, z

in_centimetres = sm.OLS(ys, sm.add_constant(xs / 10)).fit()

PROOFS = {
    "The design matrix and add_constant": LIBRARY,
    "How well does it fit?": LIBRARY,
    "Exercise 4.3": [LIBRARY.where(t=in_centimetres.tvalues[1]), FITTED],
}


def test_f_is_t_squared_for_one_predictor():
    steps(FITTED["SS_reg"] / FITTED["s"] ** 2, FITTED["t"] ** 2)


def test_a_second_predictor_s_coefficient_is_the_slope_between_residuals():
    def left_by_x(values):
        intercept, slope = least_squares(x, values)
        return values - intercept - slope * x

    c = sp.Symbol("c")
    *_, best = minimise(total((y - any_a - any_b * x - c * z) ** 2), any_a, any_b, c)
    steps(best, total(left_by_x(z) * left_by_x(y)) / total(left_by_x(z) ** 2))
