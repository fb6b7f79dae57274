"""The shared plots draw what they are given, and sliders keep text as text."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from pytest import approx
from scipy import stats

from helpers import plots
from helpers.dragging import draggable
from helpers.sliders import slider


@pytest.fixture
def ax():
    return Figure().subplots()


def test_fit_draws_the_points_and_the_line_over_their_range(ax):
    assert plots.fit([3, 1, 2], [5, 1, 4], lambda x: 2 * x, ax=ax) is ax
    assert ax.collections[0].get_offsets().tolist() == [[3, 5], [1, 1], [2, 4]]
    assert ax.lines[0].get_xydata()[[0, -1]].tolist() == [[1, 2], [3, 6]]


def test_a_series_name_labels_its_axis_as_plain_text(ax):
    name = r"cost $\bad_ to $"
    plots.scatter(pd.Series([1, 2], name=name), [1, 2], title=name, ax=ax)
    ax.figure.draw_without_rendering()  # as mathematics, the name would not parse
    assert (ax.get_xlabel(), ax.get_ylabel()) == (name, "y")


def test_each_square_has_the_area_of_its_squared_residual(ax):
    plots.gaps([1, 2], [3, 0], 1, squares=True, ax=ax)
    assert [abs(box.get_width() * box.get_height()) for box in ax.patches] == [4, 1]


def test_diagnostic_plots_put_the_right_thing_on_each_axis():
    left, middle, right = Figure().subplots(ncols=3)
    quantiles, errors = plots.qq([3, -1], ax=left).collections[0].get_offsets().data.T
    assert (quantiles, errors.tolist()) == (
        approx(stats.norm.ppf([0.25, 0.75])),
        [-1, 3],
    )
    assert list(plots.residuals([1], [2], ax=middle).lines[0].get_ydata()) == [0, 0]
    assert plots.influence([0.1], [2], ax=right).collections[
        0
    ].get_offsets().tolist() == [[0.1, 2]]


def test_a_slider_starts_where_asked_and_escapes_its_text():
    text = '</script><b>"$5"'

    def draw(ax, value):
        ax.plot([0, value])
        return f"{text} {value:.1f}"

    made = slider(draw, np.arange(3) / 10, start=0.19, label=text, alt=text)
    assert repr(made).splitlines() == [f"{text} 0.0", f"{text} 0.1", f"{text} 0.2"]
    assert 'value="2"' in made.markup
    assert "<b>" not in made.markup
    assert made.markup.count("</script>") == 1


def test_a_slider_refuses_what_it_cannot_show():
    with pytest.raises(ValueError, match="2 to 200 values"):
        slider(lambda ax, value: "", range(10**12), label="", alt="")
    with pytest.raises(TypeError, match="must return the text"):
        slider(lambda ax, value: None, [1, 2], label="", alt="")


FRAME = {"x": [1, 2, 3, 4], "y": [1, 3, 2, 4], "xlim": (0, 5), "ylim": (0, 5)}


@pytest.mark.parametrize("move", ["line", "points", "last"])
def test_a_figure_to_drag_has_a_still_picture_and_escapes_its_text(move):
    alt = '</script><b>"$5"'
    made = draggable(**FRAME, move=move, alt=alt)
    assert repr(made) == alt
    assert '<img src="data:image/svg+xml,%3Csvg' in made.markup.partition("<script>")[0]
    assert "<b>" not in made.markup


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"move": "all"}, "move must be"),
        ({"xlim": (2, 5)}, "within xlim and ylim"),
        ({"ylim": (5, 0)}, "within xlim and ylim"),
        ({"x": [1, 2, 3], "y": [1, 3, 2]}, "4 to 50 points"),
        ({"y": [1, 2]}, "differ in length"),
    ],
)
def test_a_figure_to_drag_refuses_what_it_cannot_show(change, message):
    with pytest.raises(ValueError, match=message):
        draggable(**(FRAME | {"move": "points"} | change), alt="")
