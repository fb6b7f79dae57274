"""The exact fit to given floats, in fractions, and a count of correct digits."""

import math
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class ExactFit(NamedTuple):
    """Square roots are good to 30 digits; the rest are exact."""

    slope: Fraction
    intercept: Fraction
    covariance: Fraction
    r: Fraction
    slope_stderr: Fraction


def exact_fit(x: ArrayLike, y: ArrayLike) -> ExactFit:
    (xs, x_unit), (ys, y_unit) = _as_whole_numbers(x), _as_whole_numbers(y)
    n = len(xs)
    sxx = _centred_sum(xs, xs) * x_unit * x_unit
    sxy = _centred_sum(xs, ys) * x_unit * y_unit
    syy = _centred_sum(ys, ys) * y_unit * y_unit
    slope = sxy / sxx
    return ExactFit(
        slope=slope,
        intercept=(sum(ys) * y_unit - slope * sum(xs) * x_unit) / n,
        covariance=sxy / (n - 1),
        r=_root(sxy * slope / syy) * (1 if sxy > 0 else -1),
        slope_stderr=_root((syy - slope * sxy) / (n - 2) / sxx),
    )


def digits(value: float, truth: Fraction) -> float:
    if not math.isfinite(value):
        return 0
    error = abs(Fraction(value) - truth)
    return -math.log10(error / abs(truth)) if error else math.inf


def fewest_digits(fit: Any, truth: ExactFit) -> float:
    """Score a fit by the worst of its slope, r and standard error."""
    fields = ("slope", "r", "slope_stderr")
    return min(digits(getattr(fit, name), getattr(truth, name)) for name in fields)


def _as_whole_numbers(values: ArrayLike) -> tuple[list[int], Fraction]:
    """Count each value in one shared unit, since integers add faster than fractions."""
    ratios = [value.as_integer_ratio() for value in np.asarray(values).tolist()]
    finest = max(bottom for _, bottom in ratios)  # all are powers of two
    return [top * (finest // bottom) for top, bottom in ratios], Fraction(1, finest)


def _centred_sum(u: list[int], v: list[int]) -> Fraction:
    products = sum(p * q for p, q in zip(u, v, strict=True))
    return products - Fraction(sum(u) * sum(v), len(u))


def _root(square: Fraction) -> Fraction:
    top, bottom = square.as_integer_ratio()
    return Fraction(math.isqrt(top * bottom * 10**60), bottom * 10**30)
