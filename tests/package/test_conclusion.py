"""Numbers, units and dates are written as a reader would want to quote them."""

import numpy as np
import pandas as pd
import pytest

from helpers.worksheet import Variable, caption, conclude, diagnose
from helpers.worksheet.variable import format_number


@pytest.mark.parametrize(
    ("value", "resolution", "text"),
    [
        (49.6856, 2.99, "49.7"),
        (394.3, 394.3, "390"),
        (-0.001, 0.5, "0.00"),
        (1.00084e-9, 2e-12, "1.0008e-09"),
        (6.02214e23, 3e20, "6.0221e+23"),
        (1.23456789, 0, "1.23457"),
    ],
)
def test_format_number(value, resolution, text):
    assert format_number(value, resolution) == text


@pytest.mark.parametrize(
    ("last", "unit", "chosen", "elapsed"),
    [
        ("2024-01-01", "", "year", 4),
        ("2020-03-01", "", "day", 60),
        ("2020-01-01 06:30:00", "", "hour", 6.5),
        ("2020-01-15", "weeks", "week", 2),
        ("2024-01-01", "Month", "month", 48),
    ],
)
def test_dates_become_elapsed_time(last, unit, chosen, elapsed):
    dates = pd.Series([pd.Timestamp(last), pd.Timestamp("2020")], name="when")
    variable = Variable.of(dates, unit)
    assert variable.values.tolist() == [elapsed, 0]
    assert variable.label == f"when ({chosen}s since 2020-01-01)"
    assert variable.show(elapsed) == last


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([], "no values"),
        ([1, np.nan], "missing values"),
        (pd.to_datetime(["2020", "2021"]), "holds dates.*'year'"),
    ],
)
def test_columns_that_cannot_be_fitted(values, message):
    with pytest.raises(ValueError, match=message):
        Variable.of(pd.Series(values, name="when"), "mm")


@pytest.mark.parametrize(
    ("digits", "unit", "elapsed", "label"),
    [
        ([20240131, 20240201, 20250131], "day", [0, 1, 366], "days since 2024-01-31"),
        ([20240131, 20240201, 20250131], "", [0, 1, 366], "days since 2024-01-31"),
        ([202001, 202401], "month", [0, 48], "months since 2020-01-01"),
        ([202401312330, 202402010030], "hour", [0, 1], "hours since 2024-01-31 23:30"),
        ([20240131, 20240201], "kg", [20240131, 20240201], "kg"),
        ([1700000000, 1700000060], "second", [1700000000, 1700000060], "second"),
        ([150000, 420000], "year", [150000, 420000], "year"),
        ([2023, 2024], "year", [2023, 2024], "year"),
        ([2460000, 2460001], "d", [2460000, 2460001], "d"),
    ],
)
def test_digits_are_dates_only_where_they_spell_them(digits, unit, elapsed, label):
    variable = Variable.of(pd.Series(digits, name="when", dtype=float), unit)
    assert variable.values.tolist() == elapsed
    assert variable.label.startswith(f"when ({label}")


@pytest.mark.parametrize(
    ("digits", "unit", "culprit"),
    [
        ([20240130, 20240131, 20240132], "day", 20240132),
        ([20240130, 20240131, -999], "day", -999),
        ([240130, 240131, 240201], "day", 240130),
        ([31012024, 1022024, 2022024], "day", 31012024),
        ([202401, 202402, 202403], "week", 202401),
    ],
)
def test_doubtful_dates_in_digits_are_refused(digits, unit, culprit):
    with pytest.raises(ValueError, match=f"dates written as digits, but {culprit} is"):
        Variable.of(pd.Series(digits, name="when", dtype=float), unit)


def written(x, y, write=conclude, **options):
    x, y = Variable("time", "s", np.array(x)), Variable("depth", "m", np.array(y))
    return " ".join(write(x, y, diagnose(x.values, y.values), **options).split())


def test_the_running_example_gets_an_interval_with_its_condition():
    y = -np.array([0.9, 2.3, 3.2, 3.7, 4.8, 6.5])
    text = written(range(1, 7), y, dropped=3, source="well.csv")
    assert text.startswith("The data suggest that, on average, depth falls with time.")
    assert "n = 6 rows of well.csv, with time from 1 s to 6 s" in text
    assert "dropped for a missing value: 3." in text
    assert "-1.03 m per s (95% confidence interval -1.26 to -0.80). R² = 0.975" in text
    assert "fewer than 30 points" in text
    assert "Not tested" not in text


@pytest.mark.parametrize(
    ("x", "y", "untested"),
    [
        ([1, 2, 3], [1, 3, 4], "curvature, unequal variance, autocorrelation"),
        ([0, 1] * 5, [1, 4, 3, 5, 2, 3, 0, 6, 2, 4], "curvature"),
        ([1, 1, 1, 2, 2, 2, 3, 3, 3], [1, 2, 4, 3, 4, 6, 4, 6, 7], "autocorrelation"),
    ],
)
def test_a_test_that_was_not_run_is_not_reported_as_passed(x, y, untested):
    text, _, last = written(x, y).partition("Not tested: ")
    assert last == f"{untested}."
    assert [name for name in untested.split(", ") if name in text] == []


@pytest.mark.parametrize("name", ["Year", "time_s", "t", "Days", "Fiscal Year", "年份"])
def test_a_time_is_known_by_its_name(name):
    assert Variable(name, "", np.arange(3)).is_time


@pytest.mark.parametrize("name", ["hours_studied", "temperature", "age", "T (K)"])
def test_a_duration_or_a_measurement_is_no_time(name):
    assert not Variable(name, "hour", np.arange(3)).is_time


def test_true_and_false_count_as_one_and_zero():
    assert Variable.of(pd.Series([True, False], name="treated")).show(1) == "1"


def test_names_stay_text_on_a_page():
    x = Variable("<b>$x$ {n}", r"\(", np.arange(6.0))
    y = Variable("y", "", np.array([0.9, 2.3, 3.2, 3.7, 4.8, 6.5]))
    text = conclude(x, y, diagnose(x.values, y.values))
    page = text._repr_html_()
    assert "&lt;b&gt;<span>$</span>x<span>$</span> {n}" in page.replace("\n", " ")
    assert "<b>" not in page and r"\(" not in page
    assert repr(text) == str(text)


def test_the_captions_equation_redraws_the_line_far_from_zero():
    x = np.arange(2000.0, 2020)
    y = 5 - 0.123456 * (x - 2000) + np.random.default_rng(0).normal(0, 0.1, 20)
    _, _, a, sign, b, *_ = written(x, y, caption).split()
    redrawn = float(a) + float(sign + b) * x
    np.testing.assert_allclose(redrawn, np.polyval(np.polyfit(x, y, 1), x), atol=0.005)
