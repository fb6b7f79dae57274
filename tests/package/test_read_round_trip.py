"""Whatever is written comes back, and long files obey the rules of short ones."""

import csv
import datetime
import io
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from helpers import read_columns
from helpers.reading import header, splitting, table

quick = settings(derandomize=True, database=None, deadline=None, max_examples=25)
floats = st.floats(allow_nan=False, allow_infinity=False)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("reading") / "data.csv"


@quick
@given(
    cells=st.lists(
        st.tuples(st.text(' ,;"\tabé'), floats, floats | st.just(np.nan)), min_size=1
    ),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252", "gbk"]),
    index=st.booleans(),
)
def test_what_pandas_writes(path, cells, quoting, line_end, encoding, index):
    frame = pd.DataFrame(cells, columns=["note", "x", "y"])
    frame.to_csv(
        path, index=index, quoting=quoting, lineterminator=line_end, encoding=encoding
    )
    found = read_columns(path, "y", "x")
    pd.testing.assert_frame_equal(found, frame[["y", "x"]], check_exact=True)


@quick
@given(
    cents=st.lists(st.integers(-(10**12), 10**12), min_size=1),
    marks=st.sampled_from([",.", ".,", " ,", "\u00a0,", "'."]),
    separator=st.sampled_from(";\t"),
)
def test_grouped_thousands(path, cents, marks, separator):
    style = str.maketrans(",.-", marks + "−")
    lines = [f"1{separator}" + f"{c / 100:,.2f}".translate(style) for c in cents]
    path.write_text("\n".join([f"x{separator}y", *lines]), "utf-8")
    assert read_columns(path, "y")["y"].tolist() == [c / 100 for c in cents]


@quick
@given(
    days=st.lists(
        st.dates(datetime.date(1700, 1, 1), datetime.date(2200, 1, 1)),
        min_size=1,
        max_size=5,
    ),
    spelling=st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d %b %Y"]),
)
def test_a_date_is_right_or_called_ambiguous(path, days, spelling):
    path.write_text("\n".join(["x", *(day.strftime(spelling) for day in days)]))
    undecided = all(d.day <= 12 for d in days) and any(d.day != d.month for d in days)
    if undecided and spelling in ("%d.%m.%Y", "%m/%d/%Y"):
        with pytest.raises(ValueError, match="ambiguous"):
            read_columns(path, "x")
    else:
        assert read_columns(path, "x")["x"].dt.date.tolist() == days


@settings(quick, max_examples=200)
@given(st.text('a,"\n', max_size=30))
def test_rows_split_as_the_csv_module_splits_them(source):
    source += "\n"
    ends = splitting.cell_ends(source.encode(), ",").tolist()
    assume(len(source) - 1 in ends)
    expected = csv.reader(io.StringIO(source))
    marks = "".join(source[end] for end in ends)
    widths = [len(commas) + 1 for commas in marks.split("\n")[:-1]]
    assert widths == [len(row) or 1 for row in expected]


def outcome(path):
    try:
        frame = read_columns(path, "x", "y")
    except ValueError as error:
        return str(error)
    return frame.dtypes.tolist(), frame.to_csv()


ODD_CELLS = [
    "",
    " ",
    "NA",
    "nan",
    "-nan",
    "inf",
    "True",
    "1.200",
    '"1,5"',
    "1,5",
    " 7 ",
]
ODD_CELLS += ['"', '"a', 'a"', '"7"', "0x10", "−1", "9007199254740993", "1e999", "# a"]
ODD_CELLS += ["2025-02-13", "2025-02-13 10", "2025-02-13T10:00Z", "2025-02-30", "\r"]


@settings(quick, max_examples=60)
@given(
    title=st.sampled_from(["", "Trial\n\n", "\r\n\r\nTrial\r"]),
    separator=st.sampled_from(",;"),
    x=st.sampled_from(["1", "1.5", "2025-01-31"]),
    odd=st.lists(
        st.lists(st.sampled_from(ODD_CELLS) | st.just("3"), min_size=2, max_size=4),
        max_size=2,
    ),
)
def test_where_blocks_end_changes_nothing(path, title, separator, x, odd):
    rows = [["x", "y", "note"], *[[x, "2", "a"]] * 9, *odd, *[[x, "2", '"a\nb"']] * 4]
    path.write_bytes((title + "\n".join(map(separator.join, rows))).encode())
    whole = outcome(path)
    with (
        mock.patch.object(table, "BLOCK", 9),
        mock.patch.object(table, "ROWS", 4),
        mock.patch.object(header, "SEARCHED_LINES", 6),
    ):
        assert outcome(path) == whole


@pytest.mark.parametrize("style", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t"}])
def test_a_long_clean_file_is_exact(path, style):
    y = np.random.default_rng(0).normal(size=20_000)
    y[5] = np.nan
    x = pd.date_range("2020", periods=len(y), freq="h", unit="us")
    frame = pd.DataFrame({"x": x, "y": y})
    frame.assign(site='a, "b"').to_csv(path, **style)
    found = read_columns(path, "x", "y")
    pd.testing.assert_frame_equal(found, frame, check_exact=True)
    found.loc[0, "y"] = 1  # the result is the caller's to change


def test_a_mark_late_in_a_long_file_decides_the_early_cells(path):
    path.write_text("x;y\n" + "1;1.200\n" * 5000 + "2;3,5\n")
    assert read_columns(path, "x", "y")["y"].tolist() == [1200] * 5000 + [3.5]


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("a,1,oops", "not a number"),
        ("a,1,2,3", "extra field"),
        ('"a,1,2\nb",3,4', "stray quotation"),
        ("Total,7,8", "total"),
        ("合计,7,8", "total"),
        (",5000,12500", "total"),
    ],
)
def test_trouble_late_in_a_long_file_is_named(path, last, message):
    path.write_text("site,x,y\n" + "a,1,2.5\n" * 5000 + last, "gbk")
    with pytest.raises(ValueError, match=f"line 5002.*{message}"):
        read_columns(path, "x", "y")
