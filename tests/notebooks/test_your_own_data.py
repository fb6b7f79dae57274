"""Run chapter 15 with its one cell changed, and read what it concludes."""

import warnings
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from book import CHAPTERS, cells

from helpers import load_dataset

SOURCES = [cell.source for cell in cells(CHAPTERS / "15-your-own-data.ipynb", "code")]
CONCLUDE = next(source for source in SOURCES if source.startswith("conclude("))
X, NOISE = np.random.default_rng(0).normal(size=(2, 200))


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    def show():
        plt.gcf().draw_without_rendering()
        plt.close()

    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", show)
    monkeypatch.chdir(tmp_path)
    with plt.rc_context(), warnings.catch_warnings():
        warnings.simplefilter("error")
        yield
    plt.close("all")


def run_cells(sources, last="conclude("):
    """Return the conclusion and the notebook's variables, stopping after `last`."""
    names = {}
    for source in sources:
        exec(source, names)
        if last in source:
            return " ".join(eval(CONCLUDE, names).split()), names


def run(table, x_unit="", y_unit="", **options):
    """Run the chapter on a table, with only its one cell changed."""
    table = pd.DataFrame(table)
    table.to_csv("mine.csv", index=False)
    x_name, y_name = table.columns
    mine = f"path = 'mine.csv'; options = {{}}; {x_name=}; {y_name=}; "
    mine += f"{x_unit=}; {y_unit=}"
    sources = [mine if each.startswith("path = ") else each for each in SOURCES]
    return run_cells(sources, **options)


def anscombe(number):
    return load_dataset("anscombe").query("dataset == @number")[["x", "y"]]


def test_a_sound_line_gets_its_interval_and_bands():
    text, names = run(anscombe("I"), "s", "m")
    assert text.startswith("The data suggest that, on average, y rises with x. Read")
    assert "n = 11 rows of mine.csv" in text
    assert "0.50 m per s (95% confidence interval 0.23 to 0.77). R² = 0.667" in text
    assert "from 4 s to 14 s" in text

    line = sm.OLS(anscombe("I")["y"], sm.add_constant(anscombe("I")["x"])).fit()
    bands = line.get_prediction(sm.add_constant(names["grid"])).summary_frame()
    for se, edge in [("se_mean", "mean_ci_upper"), ("se_new", "obs_ci_upper")]:
        upper = names["centre"] + names["t_star"] * names[se]
        np.testing.assert_allclose(upper, bands[edge])


OBJECTIONS = {
    "Anscombe II": (anscombe("II"), ["follow a curve", "chapters 13 and 19"]),
    "Anscombe III": (
        anscombe("III"),
        ["Do not rely", "x = 13, y = 12.74", "Without such rows the slope is 0.3454"],
    ),
    "Anscombe IV": (anscombe("IV"), ["Do not rely", "x = 19", "slope is undefined"]),
    "CO2": (
        sm.datasets.co2.load_pandas().data.rename_axis("date").reset_index()[::-1],
        ["follow a curve", "1958-03-29 to 2001-12-29", "value: 59."]
        + ["Curvature.", "Autocorrelation."],
    ),
    "codes": (
        {"x": [-999, -999, *X[:28]], "y": [-999, -999, *NOISE[:28]]},
        ["Do not rely", "x = -999, y = -999; x = -999, y = -999. Without such rows"],
    ),
    "running total": (
        {"x": X.cumsum(), "y": abs(NOISE).cumsum()},
        ["Order of y.", "running total"],
    ),
    "two rows": ({"x": [1, 2], "y": [3, 5]}, ["There are too few points"]),
    "perfect": ({"x": X, "y": 0.3 * X + 1}, ["exactly on a line", "slope is 0.3 per"]),
    "constant": ({"x": X, "y": 0.7}, ["nothing for a line to explain", "undefined"]),
}


@pytest.mark.parametrize(("table", "phrases"), OBJECTIONS.values(), ids=OBJECTIONS)
def test_an_unsound_line_gets_a_reason_and_no_interval(table, phrases):
    text, names = run(table, last="savefig")
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert "95%" not in text + names["ax"].get_title("left")
    assert "centre" not in names, "the bands were drawn"


def test_noise_is_no_evidence():
    text, _ = run({"x": X, "y": NOISE})
    assert text.startswith("These data give no clear evidence of a slope")
    assert "Nor do they rule out" in text


def test_a_funnel_gets_the_hc3_interval_and_no_bands():
    text, names = run({"x": X % 1, "y": X % 1 * (5 + NOISE) + 0.3 * NOISE})
    assert "95% HC3 confidence interval" in text
    assert "centre" not in names


@pytest.mark.parametrize("layout", ["%Y-%m-%d", "%Y%m%d"])
def test_dates_are_put_in_order_and_give_a_slope_per_unit_of_time(layout):
    days = pd.date_range("2025-01-01", periods=200).strftime(layout)
    table = pd.DataFrame({"day": days, "mass": 2 * np.arange(200) + NOISE})
    text, names = run(table.sample(frac=1, random_state=0), "week", "kg")
    assert "kg per week" in text
    assert float(text.split("The slope is ")[1].split()[0]) == pytest.approx(14, 0.01)
    assert (np.diff(names["predictor"].values) > 0).all()


def test_a_short_series_gets_a_wider_interval_and_the_usual_one():
    sales = [0.9, 2.3, 3.2, 3.7, 4.8, 6.5]
    table = pd.DataFrame({"Year": range(2020, 2026), "sales": sales})
    text, names = run(table.sample(frac=1, random_state=0))
    assert "(widened 95% confidence interval 0.40 to 1.84)" in text
    assert "the usual interval applies: 0.80 to 1.26" in text
    assert "centre" not in names


def test_changing_only_the_name_reads_that_file_and_saves_its_figure():
    load_dataset("penguins").query("species == 'Adelie'").to_csv("adelie.csv")
    sources = [
        source.replace('path = "penguins.csv"', 'path = "adelie.csv"')
        for source in SOURCES
    ]
    text, names = run_cells(sources, last="savefig")
    assert "n = 151 rows of adelie.csv" in text
    title = names["ax"].get_title("left")
    assert "y = -2536 + 32.832 x     R² = 0.219" in title
    assert "33 g per mm (95% confidence interval 23 to 43)" in title
    assert Path("adelie-fit.png").read_bytes().startswith(b"\x89PNG")


def test_a_failed_read_leaves_nothing_to_report_on():
    _, names = run({"x": X, "y": X + NOISE})
    names["path"] = "absent.csv"
    first = next(i for i, source in enumerate(SOURCES) if "read_columns(" in source)
    with pytest.raises(FileNotFoundError):
        exec(SOURCES[first], names)
    for source in SOURCES[first + 1 : -1]:  # the last cell makes its own data
        with pytest.raises((AttributeError, TypeError)):
            exec(source, names)


@pytest.mark.parametrize(
    ("x_name", "y_name"), [("cost_$ <b> $x_1", r"$\bad{a<b$"), ("温度", "销量")]
)
def test_names_stay_text(x_name, y_name):
    text, names = run({x_name: X, y_name: X + NOISE}, last="savefig")
    assert f"on average, {y_name} rises with {x_name}." in text
    assert (names["ax"].get_xlabel(), names["ax"].get_ylabel()) == (x_name, y_name)
