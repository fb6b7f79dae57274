"""The shared meanings agree with the libraries, and the tools reject what is false."""

import pytest
import sympy as sp
from derivations.algebra import mean, steps, total
from derivations.library import LIBRARY, xs, ys
from derivations.meanings import ANY_LINE, FITTED
from derivations.pages import proof_for
from derivations.printed import formulas_in
from derivations.proving import Edited, Quoted, Refuted, prove
from derivations.symbols import Sxx, Sxy, Syy, any_b, n, x, x_bar, y, y_bar
from derivations.tex import Unreadable


@pytest.mark.parametrize("name", sorted(FITTED.keys() & LIBRARY.keys() - {"sum"}))
def test_each_meaning_is_what_a_library_reports(name):
    summary = [n, x_bar, y_bar, Sxx, Sxy, Syy]
    value = sp.lambdify([x, y, *summary], FITTED[name])
    computed = value(xs, ys, *(LIBRARY[symbol.name] for symbol in summary))
    assert computed == pytest.approx(LIBRARY[name])


@pytest.mark.parametrize(
    ("tex", "meanings"),
    [
        (r"\sum x_i y_i = n \bar x \bar y", FITTED),
        (r"\sum x_i^2 = (\sum x_i)^2", FITTED),
        (r"\sum e_i = 0", ANY_LINE),  # true of the best line only
        (r"\sqrt{r^2} = r", FITTED),  # true of a rising line only
        (r"R = r", FITTED),
        (r"s^2 = \frac{SS_\text{res}}{n - 1}", LIBRARY),
        (r"\begin{aligned} b &= b \\ &= b \\ &\quad {} + 1 \end{aligned}", FITTED),
        (r"a = a, \qquad b = a", FITTED),
    ],
)
def test_a_false_formula_is_refuted(tex, meanings):
    with pytest.raises(Refuted):
        prove(tex, meanings)


@pytest.mark.parametrize("tex", ["b = b +", "b = b )", r"r \le 1", "b = q", "b =", "."])
def test_nothing_unread_passes(tex):
    with pytest.raises(Unreadable):
        prove(tex, FITTED)


def test_a_quoted_formula_fails_when_edited_or_when_its_proof_does():
    quoted = Quoted(r"r \le 1", lambda: steps(mean(x * y), mean(x) * mean(y)))
    with pytest.raises(Edited):
        prove(r"r \le 2", quoted)
    with pytest.raises(AssertionError, match="step 1"):
        prove(r"r \le 1", quoted)


def test_a_sum_never_hides_a_constant():
    with pytest.raises(ValueError, match="no constant"):
        total(1 / (x + any_b))


def test_a_new_formula_says_what_to_add(tmp_path):
    page = tmp_path / "22-new.md"
    page.write_text("## Old\n\n## New\n\n$$\nb = 1\n$$\n", "utf-8")
    (formula,) = formulas_in(page)
    with pytest.raises(AssertionError, match='test_22_new.py, add to PROOFS\n *"New"'):
        proof_for(formula, page, {"Old": FITTED})
