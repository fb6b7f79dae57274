import sympy as sp
from derivations.algebra import total
from derivations.meanings import FITTED, MODEL, standard_error
from derivations.regression import noise
from derivations.symbols import error, n, sigma, x_0, z

# A new point's error: independent of the sample's, and with the same variance.
new_error = total(z) / sp.sqrt(n)
variance = noise({error**2: sigma**2, z**2: sigma**2, z * error: 0})["Var"]
se_new = FITTED["s"] * sp.sqrt(variance(new_error - MODEL["y_hat_0"])) / sigma
se_mean = standard_error(MODEL["y_hat_0"])

PROOFS = {"Intervals": FITTED.where(x=x_0, SE_mean=se_mean, SE_new=se_new)}
