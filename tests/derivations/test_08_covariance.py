import sympy as sp
from derivations.algebra import mean, steps, sum_of_products, total
from derivations.meanings import ANY_CENTRE, FITTED
from derivations.regression import data, noise
from derivations.symbols import Meanings, PerPoint, Sxy, free, n, x, x_bar, y, y_bar

# A population average obeys the same rules as a mean.
population = Meanings(E=mean, X=x, Y=y, mu_X=x_bar, mu_Y=y_bar, Cov_X_Y=Sxy / n)
about_any_centre = population.where(mu_X=ANY_CENTRE["x_bar"], mu_Y=ANY_CENTRE["y_bar"])
about_any_centre |= dict(Cov_X_Y=ANY_CENTRE["S_xy"] / n)


def mean_over_every_pairing(term):
    """Independent variables pair every x with every y."""
    held = sp.Symbol("held")
    return mean(mean(term.subs(y, held)).subs(held, y))


# Birds drawn independently, each measured from the population's means.
X, Y = sp.symbols("X Y", cls=PerPoint)
C = sp.Symbol("C")
sample = data(X, Y).where(noise({X * Y: C}), X_i=X, Y_i=Y, Y_j=Y, C=C)

PROOFS = {
    "The sample covariance": ANY_CENTRE,
    "...least-squares slope": FITTED,
    "The population covariance": population,
    "...average product": about_any_centre,
    "...on a sample": [ANY_CENTRE, FITTED],
    "Zero covariance is not independence": population.where(E=mean_over_every_pairing),
    "Why divide by n minus 1": sample,
    "Covariance depends on the units": FITTED.where(free("p q")),
    "Exercise 8.3": FITTED,
}


def test_a_square_has_no_covariance_with_symmetric_x():
    # Mirror images cancel in every sum of odd powers.
    steps(sum_of_products(x, x**2).subs({x_bar: 0, total(x**3): 0}), 0)
