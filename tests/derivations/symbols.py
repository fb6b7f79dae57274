"""The symbols that the proofs are written in."""

import sympy as sp


class PerPoint(sp.Symbol):
    """A quantity with its own value at each point."""


class Meanings(dict):
    """What each symbol of a formula stands for, by its plain name."""

    def where(self, *others, **changes):
        return Meanings({k: v for m in (self, *others, changes) for k, v in m.items()})


def free(names):
    """Symbols that may stand for any number."""
    return Meanings({name: sp.Dummy(name, real=True) for name in names.split()})


x, y, z, error = sp.symbols("x y z epsilon", cls=PerPoint, real=True)
n, Sxx, Syy, sigma = sp.symbols("n S_xx S_yy sigma", positive=True)
x_bar, y_bar, Sxy = sp.symbols("x_bar y_bar S_xy", real=True)
alpha, beta, x_0, any_a, any_b = sp.symbols("alpha beta x_0 a b", real=True)
