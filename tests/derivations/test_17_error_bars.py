import statsmodels.api as sm
import sympy as sp
from derivations.algebra import mean, minimise, sum_of_products, total
from derivations.library import LIBRARY, ols, xs, ys
from derivations.meanings import ANY_LINE, MODEL, b, response
from derivations.regression import least_squares, noise
from derivations.symbols import Meanings, PerPoint, any_a, any_b, error, n, x, x_0, y, z

sigma_i, sigma_x, sigma_y = sp.symbols(
    "sigma_i sigma_x sigma_y", cls=PerPoint, positive=True
)
w = sigma_i**-2
intercept, slope = least_squares(x, response, lambda term: total(w * term))
weighted = MODEL.where(noise({error**2: sigma_i**2}), a=intercept, b=slope)
weighted |= dict(sigma_i=sigma_i, w_i=w, x_bar_w=total(w * x) / total(w))
weighted |= dict(S_w=1 / weighted["Var"](slope))
weighted |= dict(chi=sp.sqrt(total(w * (response - intercept - slope * x) ** 2)))
wls = sm.WLS(ys, ols.model.exog, weights=xs**-2).fit()


def covariance(u, v):
    """The population's, where z is noise that is unrelated to x and y."""
    unrelated = {total(z * value): total(z) * mean(value) for value in (x, y)}
    return sum_of_products(u, v).subs(unrelated) / n


noisy_x = Meanings(
    X=x, U=z, Y=y, beta=b, Cov=covariance, Var=lambda u: covariance(u, u)
)
noisy_x |= dict(sigma_X=sp.sqrt(covariance(x, x)), sigma_U=sp.sqrt(covariance(z, z)))

# Each term is a point's squared distance, in error bars, from the nearest point of
# the line. Such a sum does not split, so add up n copies of any one point.
distance = ((x - x_0) / sigma_x) ** 2 + ((y - any_a - any_b * x_0) / sigma_y) ** 2
nearest = sp.sqrt(n * distance.subs(x_0, *minimise(distance, x_0)))
copies = ANY_LINE.where(sum=lambda term: n * term, sigma_x_i=sigma_x, sigma_y_i=sigma_y)

PROOFS = {
    "Fit a line with known errors": weighted,
    "...**chi-squared**": LIBRARY.where(
        a=wls.params[0], b=wls.params[1], sigma_i=xs, chi=wls.ssr**0.5
    ),
    "Judge the fit with chi squared": weighted,
    "Noise in x flattens the slope": noisy_x,
    "Errors in both x and y": copies.where(chi=nearest),
}
