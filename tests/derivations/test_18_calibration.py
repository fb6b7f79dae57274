import numpy as np
import sympy as sp
from derivations.library import LIBRARY, ON_DATA, ols, xs, ys
from derivations.meanings import FITTED, a, b
from derivations.symbols import any_a, any_b, x_0
from scipy import linalg, stats

y_0 = sp.Symbol("y_0", real=True)
(estimate,) = sp.solve(any_a + any_b * x_0 - y_0, x_0)
backwards = FITTED.where(x_0=x_0, y_0=y_0, x_hat_0=estimate.subs({any_a: a, any_b: b}))


def first_order(replicates):
    """Carry the errors of a, b and the readings through to the estimate."""
    inputs, observed = [any_a, any_b, y_0], [*ols.params, 3]
    at = sp.lambdify(inputs, estimate)(*observed)
    slopes = [estimate.diff(name) for name in inputs]
    gradient = np.array(sp.lambdify(inputs, slopes)(*observed))
    covariances = linalg.block_diag(ols.cov_params(), ols.scale / replicates)
    spread = np.sqrt(gradient @ covariances @ gradient)
    h_0 = ols.get_prediction([1, at]).var_pred_mean / ols.scale
    return LIBRARY.where(m=replicates, x_hat_0=at, h_0=h_0, SE_x_hat_0=spread)


differences = stats.norm(np.mean(ys - xs), stats.tstd(ys - xs))
tails = stats.norm.cdf(stats.norm.ppf([[0.025], [0.975]]).round(2))

PROOFS = {
    "Read the line backwards": backwards,
    "Derive the interval": backwards,
    "...divide by the size of the slope": first_order(replicates=1),
    "Take replicates": first_order(replicates=3),
    "Why not fit x on y": backwards,
    "Bias and limits of agreement": ON_DATA.where(
        d_bar=differences.mean(), s_d=differences.std(), value=differences.ppf(tails)
    ),
}
