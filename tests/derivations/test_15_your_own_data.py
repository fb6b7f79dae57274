from derivations.library import LIBRARY, ols
from derivations.meanings import FITTED, MODEL, standard_error
from derivations.symbols import x_0

se_mean = standard_error(MODEL["y_hat_0"])
se_new = ols.get_prediction().se_obs

PROOFS = {
    "Intervals": [
        FITTED.where(x=x_0, SE_mean=se_mean),
        LIBRARY.where(SE_mean=ols.get_prediction().se_mean, SE_new=se_new),
    ],
}
