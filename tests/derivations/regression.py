"""Fit and score lines in symbols, and name the results as the book does."""

import sympy as sp
from derivations.algebra import expectation, mean, minimise, sum_of_products, total
from derivations.symbols import Meanings, any_a, any_b, n, x, y


def least_squares(x, y, add=total):
    return minimise(add((y - any_a - any_b * x) ** 2), any_a, any_b)


def correlation(u, v):
    return sum_of_products(u, v) / sp.sqrt(
        sum_of_products(u, u) * sum_of_products(v, v)
    )


def score(predicted):
    """R² of any predictions of y."""
    return 1 - total((y - predicted) ** 2) / sum_of_products(y, y)


def data(x, y, centre=mean):
    """The symbols that need no line."""
    u, v = x - centre(x), y - centre(y)
    s_x, s_y = (sp.sqrt(total(d**2) / (n - 1)) for d in (u, v))
    return Meanings(
        sum=total, n=n, x=x, x_i=x, y=y, y_i=y, x_bar=centre(x), y_bar=centre(y),
        u_i=u, v_i=v, S_xx=total(u * u), S_xy=total(u * v), S_yy=total(v * v),
        s_x=s_x, s_y=s_y, s_xy=total(u * v) / (n - 1), z_x_i=u / s_x, z_y_i=v / s_y,
        r=correlation(x, y), SS_tot=total(v * v),
    )  # fmt: skip


def predictions(y_hat, y=y):
    """The symbols that follow from any predictions."""
    ss_res = total((y - y_hat) ** 2)
    return dict(
        y_hat=y_hat, y_hat_i=y_hat, e_i=y - y_hat, L=ss_res, SS_res=ss_res,
        SS_reg=total((y_hat - mean(y)) ** 2),
        R=sp.sqrt(1 - ss_res / sum_of_products(y, y)),
    )  # fmt: skip


def line(a, b, y=y):
    return data(x, y).where(predictions(a + b * x, y), a=a, b=b)


def noise(moments):
    """E and Var, for the noise that `expectation` describes."""

    def average(value):
        return expectation(value, moments)

    return dict(E=average, Var=lambda value: average((value - average(value)) ** 2))
