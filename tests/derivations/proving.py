"""Prove a printed formula from what its symbols mean."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

import numpy as np
import sympy as sp
from derivations.algebra import is_zero
from derivations.printed import one_line
from derivations.tex import Unreadable, chains, name_of, parse
from sympy.core.function import AppliedUndef

OPERATORS = {sp.Add: operator.add, sp.Mul: operator.mul, sp.Pow: operator.pow}


class Refuted(AssertionError):
    """Two sides of the formula were read, and they differ."""


class Edited(AssertionError):
    """A quoted formula is no longer what the book prints."""


@dataclass
class Quoted:
    """A formula that cannot be parsed, beside the function that proves it."""

    tex: str
    proof: Callable[[], None]


def is_numerical(meanings):
    return meanings.get("sum") is np.sum


def evaluate(node, meanings):
    """The value of a parsed expression, as a SymPy expression or as numbers."""

    def value(part):
        return evaluate(part, meanings)

    def meaning(name):
        if name not in meanings:
            raise Unreadable(f"{name} has no meaning: add `.where({name}=...)`")
        return meanings[name]

    if node.is_number and node.is_Atom:
        exact = sp.Rational(str(node)) if node.is_Float else node
        return float(exact) if is_numerical(meanings) else exact
    if node.is_Symbol:
        return meaning(name_of(node))
    if isinstance(node, sp.Sum):  # SymPy folds a sum of sums into one node
        sums = (meaning(name_of(index)) for index in node.variables)
        return reduce(lambda term, add: add(term), sums, value(node.function))
    if isinstance(node, sp.Derivative):
        return value(node.expr).diff(*map(value, node.variables))
    if isinstance(node, AppliedUndef):
        if all(part.is_Symbol for part in node.args):
            whole = "_".join(map(name_of, [node, *node.args]))  # SE(b) is SE_b
            if name_of(node) not in meanings or whole in meanings:
                return meaning(whole)
        return meaning(name_of(node))(*map(value, node.args))
    if node.func in OPERATORS:
        return reduce(OPERATORS[node.func], map(value, node.args))
    if not isinstance(node, sp.Function):
        raise Unreadable(f"there is no rule for {node.func.__name__}")
    if is_numerical(meanings):
        slots = sp.symbols(f"slot:{len(node.args)}")
        return sp.lambdify(slots, node.func(*slots))(*map(value, node.args))
    return node.func(*map(value, node.args))


def are_equal(left, right, meanings):
    functions = {name for name, meaning in meanings.items() if callable(meaning)}
    first, second = (evaluate(parse(s, functions), meanings) for s in (left, right))
    if is_numerical(meanings):
        return np.allclose(first, second, rtol=1e-6, atol=1e-12)
    return is_zero(sp.sympify(first - second))


def prove(tex, proof):
    """Check every `=`. A list gives each its own meanings, and its last the rest."""
    if isinstance(proof, Quoted):
        if one_line(proof.tex) != tex:
            raise Edited(f"Check the proof, then quote what is printed now: {tex}")
        return proof.proof()
    settings = proof if isinstance(proof, list) else [proof]
    pairs = [pair for sides in chains(tex) for pair in pairwise(sides)]
    if not pairs:
        raise Unreadable("the formula is empty")
    for step, (left, right) in enumerate(pairs):
        if not are_equal(left, right, settings[min(step, len(settings) - 1)]):
            raise Refuted(f"step {step + 1} does not hold: {left} = {right}")
