import numpy as np
import sympy as sp
from derivations.algebra import steps
from derivations.symbols import free

x = sp.Symbol("x", real=True)
cubic = sp.Lambda(x, sp.Poly(np.poly([2, 3, 5]).astype(int), x).as_expr())
offset, scale = np.polynomial.Polynomial.fit(range(1, 7), range(6), 1).mapparms()
u = sp.nsimplify(offset) + sp.nsimplify(scale) * x
c_0, c_1 = sp.symbols("c_0 c_1")

PROOFS = {
    "From roots": dict(x=x, p=cubic),
    "Add, subtract, multiply and divide": dict(x=x, p=cubic),
    "Slopes and areas with deriv and integ": free("x h"),
    "The domain and convert": dict(x=x, u=u, c_0=c_0, c_1=c_1, y_hat=c_0 + c_1 * u),
    "Exercise 3.3": free("x"),
}


def test_a_root_moves_all_but_the_first_coefficient():
    root = sp.Symbol("root")
    coefficients = sp.Poly((x - 2) * (x - 3) * (x - root), x).all_coeffs()
    assert [c.has(root) for c in coefficients] == [False, True, True, True]


def test_a_double_root_touches_and_turns_back():
    below = sp.solveset((x - 2) * (x - 3) ** 2 < 0, x, sp.Reals)
    assert below == sp.Interval.open(-sp.oo, 2)


def test_the_slope_of_any_power():
    m, at, h = sp.symbols("m x h", positive=True)
    steps(sp.limit(((at + h) ** m - at**m) / h, h, 0), m * at ** (m - 1))


def test_the_change_in_the_integral_is_the_area_of_thin_strips():
    i, strips = sp.symbols("i strips", integer=True, positive=True)
    area = sp.summation(sp.expand(cubic(2 + i / strips) / strips), (i, 1, strips))
    integral = sp.Lambda(x, cubic(x).integrate(x))
    steps(sp.limit(area, strips, sp.oo), integral(3) - integral(2), sp.Rational(5, 12))
