"""What the book's symbols mean, in the settings that several chapters share."""

import sympy as sp
from derivations.algebra import mean
from derivations.regression import data, least_squares, line, noise
from derivations.symbols import alpha, any_a, any_b, beta, error, n, sigma, x, x_0, y

# The least-squares line through a true line plus errors of equal spread.
response = alpha + beta * x + error
MODEL = line(*least_squares(x, response), response).where(noise({error**2: sigma**2}))
MODEL |= dict(alpha=alpha, beta=beta, sigma=sigma, x_0=x_0, varepsilon_i=error)
MODEL |= dict(varepsilon_bar=mean(error), y_hat_0=MODEL["a"] + MODEL["b"] * x_0)
MODEL |= dict(c_i=MODEL["u_i"] / MODEL["S_xx"])

# The least-squares line through any data.
a, b = least_squares(x, y)
FITTED = line(a, b).where(b_prime=least_squares(y, x)[1])
s = sp.sqrt(FITTED["SS_res"] / (n - 2))


def standard_error(estimate):
    """The spread of an estimate under the model, with s in place of σ."""
    return s * sp.sqrt(MODEL["Var"](estimate) / sigma**2)


FITTED |= dict(s=s, SE_a=standard_error(MODEL["a"]), SE_b=standard_error(MODEL["b"]))
FITTED |= dict(t=b / FITTED["SE_b"])

# Any line at all.
ANY_LINE = line(any_a, any_b)

# Deviations from any centre. They need not add up to zero, so a slip shows even
# in a term that vanishes about the mean.
ANY_CENTRE = ANY_LINE.where(data(x, y, lambda v: sp.Symbol(f"{v}_centre", real=True)))
