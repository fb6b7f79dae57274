import numpy as np
import sympy as sp
from derivations.algebra import minimise, steps, total
from derivations.library import LIBRARY, ON_DATA, xs, ys
from derivations.symbols import any_a, y, y_bar


def polyfit(x_values, y_values, degree):
    coefficients = np.polyfit(x_values, y_values, degree)
    named = {f"b_{power}": c for power, c in enumerate(coefficients[::-1])}
    return ON_DATA.where(named, x=x_values, y_hat=np.polyval(coefficients, x_values))


quartic = polyfit(xs, ys, 4)
quartic |= dict(k=4, b_k=quartic["b_4"], dots=quartic["b_3"] * xs**3)
parabola = np.polyfit(range(1, 7), [0.9, 2.3, 3.2, 3.7, 4.8, 6.5], 2).round(4)

PROOFS = {
    "Fit a polynomial with np.polyfit": quartic,
    "...the parabola": LIBRARY.where(y_hat=np.polyval(parabola, xs)),
    "R squared for a polyfit": LIBRARY,
    "Exercise 2.3": polyfit([0, 1, -1], [1, 2, 6], 2),
}


def test_degree_zero_is_the_mean():
    steps(*minimise(total((y - any_a) ** 2), any_a), y_bar)


def test_six_coefficients_hit_any_six_points():
    # The six equations have one solution whenever this determinant is not zero.
    at = sp.symbols("x:6")
    powers = sp.Matrix(6, 6, lambda row, power: at[row] ** power).to_DM()
    differences = sp.prod(at[j] - at[i] for j in range(6) for i in range(j))
    assert powers.det() == powers.domain.from_sympy(differences)
