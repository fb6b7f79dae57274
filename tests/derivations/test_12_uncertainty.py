import numpy as np
from derivations.algebra import mean, steps, sum_of_products, total
from derivations.library import LIBRARY, ON_DATA, ols
from derivations.meanings import ANY_CENTRE, FITTED, MODEL, response
from derivations.regression import least_squares
from derivations.symbols import alpha, beta, error, n, x, x_0, x_bar, y, z
from scipy import optimize, stats


def covariance(u, v):
    return sum_of_products(u, v) / n


def pairs_needed(rho):
    """Search for the size at which Fisher's z is significant as often as planned."""

    def spare_power(size):
        fisher_z = stats.norm(np.arctanh(rho), (size - 3) ** -0.5)
        return fisher_z.sf(1.96 * fisher_z.std()) - stats.norm.cdf(0.842)

    return optimize.brentq(spare_power, 4, 10_000)


# Any weights, whose sums do not vanish or come to one.
any_weights = MODEL.where(c_i=z)
any_weights |= dict(y_hat_0=mean(response) + total(z * response) * (x_0 - x_bar))
any_centre = ANY_CENTRE.where(c_i=ANY_CENTRE["u_i"] / ANY_CENTRE["S_xx"])
tested = ols.t_test(([0, 1], 0.3))
new = ols.get_prediction([1, 8.5])
intervals = LIBRARY.where(y_hat_0=new.predicted_mean, h_0=new.var_pred_mean / ols.scale)

PROOFS = {
    "A world where we know the truth": MODEL,
    "Derive the standard errors": dict(
        U=x, V=y, Cov=covariance, Var=lambda u: covariance(u, u)
    ),
    "The slope": MODEL,
    "...true line plus its error": [MODEL, any_weights, MODEL],
    "...lets us subtract": [MODEL, any_centre],
    "The height of the line": [any_weights, MODEL],
    "The size of the errors": MODEL,
    "...square roots": FITTED,
    "A confidence interval for the slope": LIBRARY.where(
        beta=0.3, t=tested.tvalue, value=ols.conf_int()[[1]].T
    ),
    "Power and sample size": ON_DATA.where(rho=0.3, n=pairs_needed(0.3)),
    "Two intervals from get_prediction": intervals.where(
        mean=new.conf_int().T, new_point=new.conf_int(obs=True).T
    ),
}


def test_the_slope_and_the_height_of_the_line_are_unbiased():
    steps(MODEL["E"](MODEL["b"]), beta)
    steps(MODEL["E"](MODEL["y_hat_0"]), alpha + beta * x_0)


def test_subtracting_the_true_line_changes_no_residual():
    intercept, slope = least_squares(x, error)
    steps(error - intercept - slope * x, MODEL["e_i"])
