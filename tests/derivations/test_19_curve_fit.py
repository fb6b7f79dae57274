import numpy as np
import sympy as sp
from derivations.library import LIBRARY, xs, ys
from derivations.symbols import Meanings
from scipy.optimize import curve_fit

A, B, T, t, rate = sp.symbols("A B T t rate", positive=True)


def approach(start, end, rate):
    """The curve that closes on `end` at a speed proportional to the gap."""
    curve = sp.Function("curve")
    law = curve(t).diff(t) - rate * (end - curve(t))
    return sp.dsolve(law, ics={curve(0): start}).rhs


def decay(time, amount, half_life):
    return amount * 0.5 ** (time / half_life)


best, _, details, *_ = curve_fit(decay, xs, ys, [9, 4], sigma=xs, full_output=True)
halving = Meanings(A=A, B=B, T=T, t=t, y_hat=approach(A + B, B, sp.log(2) / T))

PROOFS = {
    "Write the model as a function": halving,
    "Search for the best curve": LIBRARY.where(
        y_hat_i=decay(xs, *best), sigma_i=xs, chi=np.linalg.norm(details["fvec"])
    ),
    "A curve that levels off": dict(b_1=A, b_2=rate, x=t, y_hat=approach(0, A, rate)),
    "Where it goes wrong": halving,
}
