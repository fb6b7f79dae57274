import sympy as sp
from derivations.algebra import steps, sum_of_products, total
from derivations.meanings import FITTED
from derivations.symbols import (
    Meanings,
    PerPoint,
    Sxx,
    Sxy,
    any_a,
    any_b,
    x,
    x_bar,
    y,
    y_bar,
)

n_A, n_B = sp.symbols("n_A n_B", positive=True)
x_A, y_A, x_B, y_B = sp.symbols("x_A y_A x_B y_B", cls=PerPoint, real=True)


def sum_A(term):
    return total(term.subs({x: x_A, y: y_A}), n_A)


def sum_B(term):
    return total(term.subs({x: x_B, y: y_B}), n_B)


def summary(add, suffix=""):
    """The count, means and sums of squares of the points that `add` adds up."""
    count = add(sp.S.One)
    u, v = x - add(x) / count, y - add(y) / count
    values = dict(sum=add, n=count, x_bar=add(x) / count, y_bar=add(y) / count)
    values |= dict(S_xx=add(u * u), S_xy=add(u * v), S_yy=add(v * v))
    return Meanings({name + suffix: value for name, value in values.items()})


chunks = summary(sum_A, "_A").where(summary(sum_B, "_B"), x_i=x, y_i=y)
chunks |= summary(lambda term: sum_A(term) + sum_B(term))
d, d_y = (chunks[f"{v}_bar_B"] - chunks[f"{v}_bar_A"] for v in "xy")
chunks |= dict(d=d)
centre = sp.Symbol("centre")
any_centre = chunks.where(x_bar_A=centre, S_xx_A=sum_A((x - centre) ** 2))

PROOFS = {
    "The one-pass formula": FITTED,
    "Merge two summaries": chunks,
    "...two steps": [chunks, any_centre, chunks],
}


def test_a_shift_changes_no_sum():
    steps(sum_of_products(x - any_a, y - any_b), Sxy)


def test_sxy_merges_as_sxx_does():
    between = n_A * n_B / (n_A + n_B) * d * d_y
    steps(chunks["S_xy"], chunks["S_xy_A"] + chunks["S_xy_B"] + between)


def test_ss_res_merges_as_a_sum_of_terms_that_are_never_negative():
    def about_means(suffix):
        u, v = x - chunks[f"x_bar{suffix}"], y - chunks[f"y_bar{suffix}"]
        return chunks[f"sum{suffix}"]((v - any_b * u) ** 2)

    between = n_A * n_B / (n_A + n_B) * (d_y - any_b * d) ** 2
    steps(about_means(""), about_means("_A") + about_means("_B") + between)
    within = total((y - y_bar - any_b * (x - x_bar)) ** 2)
    steps(within, FITTED["SS_res"] + Sxx * (any_b - FITTED["b"]) ** 2)


def test_the_almost_perfect_fit_by_hand():
    dose = sp.Matrix([1, 2, 3, 4, 5])
    miss = sp.Matrix([1, -1, 0, -1, 1]) / 10**9
    steps(sum(miss), miss.dot(dose), 0)  # so y = x is the least-squares line
    steps(miss.dot(miss), sp.Rational(4, 10**18))
