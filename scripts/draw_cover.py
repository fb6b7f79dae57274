"""Redraw the front page's picture: `python scripts/draw_cover.py`."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import statsmodels.api as sm

from helpers import fit_line, load_dataset, plots

penguins = load_dataset("penguins").dropna(subset="body_mass_g")
x, y = penguins["flipper_length_mm"].to_numpy(), penguins["body_mass_g"].to_numpy()
fit = fit_line(x, y)

plots.use_book_style()
figure, ax = plt.subplots(figsize=(6.4, 4.1))
grid = np.linspace(x.min(), x.max(), 100)
bands = sm.OLS(y, sm.add_constant(x)).fit().get_prediction(sm.add_constant(grid))
for for_one_bird, alpha in [(True, 0.09), (False, 0.35)]:
    low, high = bands.conf_int(obs=for_one_bird).T
    ax.fill_between(grid, low, high, color=plots.FIT, alpha=alpha, linewidth=0)
plots.fit(x, y, fit.predict, ax=ax)
ax.set(xlabel="Penguin flipper length (mm)", ylabel="Body mass (g)", ylim=(1850, 6800))

worst = np.argmax(y - fit.predict(x))
plots.gaps(x[[worst]], y[[worst]], fit.predict(x[[worst]]), color="#333", ax=ax)

slope = f"Which line? {fit.slope:.1f} g per mm\nSlope: chapters 1 to 7"
for text, target, place in [
    ("How far off?\nResiduals: chapters 1, 11", (x[worst], y[worst]), (171, 5200)),
    (slope, (226, fit.predict(226)), (207, 3150)),
    ("How sure?\nIntervals: chapter 12", (190, fit.predict(190) - 700), (194, 2150)),
]:
    ax.annotate(text, target, place, arrowprops={"arrowstyle": "-", "color": "grey"})
closeness = f"How close? $r$ = {fit.r:.2f}, $R^2$ = {fit.r_squared:.2f}"
ax.text(184, 6200, f"{closeness}\nCorrelation: chapters 8 to 10")
figure.savefig(Path(__file__).parent.parent / "chapters" / "cover.png", dpi=200)
