"""What the book's symbols mean as numbers: the libraries' results for nine points."""

import numpy as np
import statsmodels.api as sm
from derivations.symbols import Meanings
from scipy import stats

xs = np.array([0.7, 1.9, 2.3, 3.1, 4.6, 5.2, 6.8, 7.3, 9.9])
ys = np.array([8.1, 9.4, 6.2, 7.7, 4.9, 5.8, 2.6, 4.1, 1.3])
ols = sm.OLS(ys, sm.add_constant(xs)).fit()
scipy_fit = stats.linregress(xs, ys)
ON_DATA = Meanings(sum=np.sum, pm=np.array([[-1], [1]]))
LIBRARY = ON_DATA.where(
    n=ols.nobs, x=xs, x_i=xs, y=ys, y_i=ys, x_bar=xs.mean(), y_bar=ys.mean(),
    S_xx=len(xs) * xs.var(), S_yy=len(ys) * ys.var(),
    S_xy=len(xs) * np.cov(xs, ys, ddof=0)[0, 1], s_xy=np.cov(xs, ys)[0, 1],
    s_x=stats.tstd(xs), s_y=stats.tstd(ys), r=scipy_fit.rvalue,
    z_x_i=stats.zscore(xs, ddof=1), z_y_i=stats.zscore(ys, ddof=1),
    a=scipy_fit.intercept, b=scipy_fit.slope, b_prime=stats.linregress(ys, xs).slope,
    y_hat=ols.fittedvalues, y_hat_i=ols.fittedvalues, e_i=ols.resid,
    SS_res=ols.ssr, SS_reg=ols.ess, SS_tot=ols.centered_tss, R=ols.rsquared**0.5,
    s=ols.scale**0.5, SE_a=ols.bse[0], SE_b=ols.bse[1], t=ols.tvalues[1],
    h_i=ols.get_influence().hat_matrix_diag,
    t_star=stats.t.ppf(0.975, ols.df_resid),
)  # fmt: skip
