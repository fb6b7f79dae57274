import sympy as sp
from derivations.algebra import steps
from derivations.library import LIBRARY, xs, ys
from derivations.regression import score
from derivations.symbols import Syy, n, y
from sklearn.metrics import r2_score

guesses = 9 - 0.6 * xs
PROOFS = {
    "Measure the fit with score and r2_score": LIBRARY.where(
        y_hat_i=guesses, R=r2_score(ys, guesses) ** 0.5
    ),
}


def test_exercise_6_3_a_constant_miss_lowers_r_squared_without_limit():
    miss = sp.Symbol("miss")
    steps(score(y + miss), 1 - n * miss**2 / Syy)
