import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
import sympy as sp
from derivations.algebra import sum_of_products
from derivations.library import ON_DATA, xs, ys
from derivations.symbols import Sxy, n, x, y

row = np.arange(len(xs))
table = dict(x=xs, y=ys, g=row % 2, three=row % 3)


def fit(formula):
    return smf.ols(formula, pd.DataFrame(table)).fit()


def coefficients(result):
    named = {f"b_{place}": value for place, value in enumerate(result.params)}
    return ON_DATA.where(table, named, y_hat=result.fittedvalues)


parallel, tilted = fit("y ~ x + C(three)"), fit("y ~ x * C(three)")
test = sm.stats.anova_lm(parallel, tilted).iloc[1]
f_test = ON_DATA.where(F=test.F, q=test.df_diff, s=tilted.scale**0.5)


# Two estimates from different birds have no covariance.
def standard_error_of(estimate):
    return sp.sqrt(sum_of_products(estimate, estimate).subs(Sxy, 0) / n)


PROOFS = {
    "Parallel lines with C": coefficients(fit("y ~ x + g")),
    "Different slopes with an interaction": coefficients(fit("y ~ x * g")),
    "Test the slopes with anova_lm": f_test.where(
        SS_parallel=parallel.ssr, SS_res=tilted.ssr
    ),
    "Where it goes wrong": dict(b_A=x, b_B=y, SE=standard_error_of),
}
