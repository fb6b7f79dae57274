"""Sums and averages over any number of points.

A `PerPoint` symbol stands for one point's value. `total` adds an expression up
over all n points using only linearity, so what it proves holds for any data.
"""

from functools import cache
from itertools import pairwise

import sympy as sp
from derivations.symbols import PerPoint, Sxx, Sxy, Syy, n, x, x_bar, y, y_bar

# Five sums are written in the book's own terms. Any other is a new symbol.
FAMILIAR_SUMS = {
    x: n * x_bar,
    y: n * y_bar,
    x * x: Sxx + n * x_bar**2,
    x * y: Sxy + n * x_bar * y_bar,
    y * y: Syy + n * y_bar**2,
}
SUMMANDS = {}


def sum_of(product):
    if product in FAMILIAR_SUMS:
        return FAMILIAR_SUMS[product]
    if product.free_symbols != product.atoms(PerPoint):
        raise ValueError(f"no constant can be taken out of the sum of {product}")
    symbol = sp.Symbol(f"Σ[{product}]", real=True)
    SUMMANDS[symbol] = product
    return symbol


@cache
def total(term, count=n):
    top, bottom = sp.together(term).as_numer_denom()
    points = top.atoms(PerPoint) | bottom.atoms(PerPoint)
    divisor, varying = sp.factor(bottom).as_independent(*points, as_Add=False)
    parts = []
    for part in sp.Add.make_args(sp.expand(top)):
        constant, product = (part / varying).as_independent(*points, as_Add=False)
        parts.append(constant * (sum_of(product) if product.free_symbols else count))
    return sp.factor(sp.expand(sp.Add(*parts)) / divisor)


def mean(term):
    return total(term) / n


def sum_of_products(first, second):
    return total((first - mean(first)) * (second - mean(second)))


def expectation(expression, moments):
    """Average over noise that has mean zero and is independent between points.

    `moments` gives the average of each product of two noises at one point.
    """
    noises = sp.Tuple(*moments).free_symbols
    averages = dict.fromkeys(noises, 0) | moments
    sums = [s for s in expression.free_symbols if SUMMANDS.get(s, n).has(*noises)]
    if not sums:
        return expression
    if not expression.is_polynomial(*sums):
        raise ValueError("only sums and products of the noise can be averaged")
    result = 0
    for powers, coefficient in sp.Poly(expression, *sums).terms():
        # In a product of two sums, only a point paired with itself survives.
        product = sp.prod(SUMMANDS[s] ** p for s, p in zip(sums, powers, strict=True))
        fixed, noise = product.as_independent(*noises, as_Add=False)
        if noise != 1 and (noise not in averages or sum(powers) > 2):
            raise ValueError(f"the average of {noise} is not known")
        result += coefficient * (1 if noise == 1 else total(fixed * averages[noise]))
    return sp.factor(result)


def minimise(loss, *unknowns):
    """The values at which a sum of squares, quadratic in them, is least."""
    (best,) = sp.linsolve([sp.expand(loss.diff(u)) for u in unknowns], unknowns)
    return [sp.factor(value) for value in best]


def with_roots_split(expression):
    """Factorise under each root, given over two points and an imperfect fit."""
    spare, ss_res = sp.symbols("spare SS_res", positive=True)
    return expression.subs({n: 2 + spare, Syy: ss_res + Sxy**2 / Sxx}).replace(
        lambda part: part.is_Pow and not part.exp.is_Integer,
        lambda root: sp.factor(root.base) ** root.exp,
    )


def is_zero(expression):
    if isinstance(expression, sp.MatrixBase):
        return all(map(is_zero, expression))

    def cancels(form):
        return sp.expand(sp.numer(sp.together(form))) == 0

    return (
        cancels(expression)
        or cancels(with_roots_split(expression))
        or (expression.has(sp.log, sp.exp) and sp.simplify(expression) == 0)
    )


def steps(first, second, *rest):
    """Assert that each line of a derivation equals the next."""
    for number, (before, after) in enumerate(pairwise([first, second, *rest]), 1):
        assert is_zero(sp.sympify(before - after)), f"step {number} does not hold"
