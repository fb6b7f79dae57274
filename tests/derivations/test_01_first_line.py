import sympy as sp
from derivations.algebra import steps
from derivations.library import LIBRARY
from derivations.meanings import a, b
from derivations.regression import least_squares
from derivations.symbols import x, y

PROOFS = {"Fit the line": LIBRARY, "A line through six points": LIBRARY}


def test_exercise_1_3_refitting_in_centimetres_keeps_the_intercept():
    steps(sp.Matrix(least_squares(x / 10, y)), sp.Matrix([a, 10 * b]))
