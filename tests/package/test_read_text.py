"""Text files as people save them: the right values, or a message that helps."""

import numpy as np
import pandas as pd
import pytest

from helpers import read_columns

NAN = np.nan


@pytest.fixture
def read(tmp_path):
    """Read a file written with " / " for each line break."""

    def read(text, *names, saved_as="utf-8", **options):
        path = tmp_path / "data.csv"
        path.write_bytes(text.replace(" / ", "\n").encode(saved_as))
        return read_columns(path, *(names or ("x", "y")), **options)

    return read


LAYOUTS = {
    "commas": "x,y / 1,10 / 2,20 / ",
    "semicolons": "x;y / 1;10 / 2;20",
    "tabs": "x\ty / 1\t10 / 2\t20",
    "pipes": "x|y / 1|10 / 2|20",
    "spaces": "x y / 1 10 / 2   20",
    "aligned": "  x    y /   1   10 /   2   20",
    "aligned, names with spaces": "site name  x  y / Area 51  1  10 / Dream  2  20",
    "aligned, gaps closed": "  site  x   y / Adelie 1.0  10 / Gentoo 2.0  20",
    "aligned, with # in use": "n    x  y / # 1  1  10 / # restarted / # 2  2  20",
    "savetxt": "# x y / 1.0e+00 1.0e+01 / 2.0e+00 2.0e+01",
    "savetxt with commas": "# x,y / 1,10 / 2,20",
    "case, spaces and order": " Y , X  / 10, 1 / 20, 2",
    "index column": ",x,y / 0,1,10 / 1,2,20",
    "trailing separators": "x,y / 1,10, / 2,20,",
    "one trailing separator": "x,y / 1,10, / 2,20",
    "trailing separators throughout": "x,y,, / 1,10,, / 2,20,,",
    "empty rows": " / x,y /  / 1,10 / , /    / 2,20 /  / ",
    "a line with a hard space": "x,y / 1,10 / \u00a0 / 2,20",
    "title": "Trial 4 /  / x,y / 1,10 / 2,20",
    "title with the names": "Plot of x and y / x,y / 1,10 / 2,20",
    "title listing the names": "x, y, and more / Run 4 / x;y / 1;10 / 2;20",
    "title with a stray quote": '"Trial 4 / x,y / 1,10 / 2,20',
    "preamble": "Operator,7 / Gain,1,2,3 / x,y / 1,10 / 2,20",
    "sep line": "sep=; / x;y / 1;10 / 2;20",
    "units": "x,y / (ms),(V) / 1,10 / 2,20",
    "two rows of units": "n,x,y / ,time,mass / ,s,m2 / a,1,10 / b,2,20",
    "dashes for units": "x,y / -,- / 1,10 / 2,20",
    "footnotes": "id,x,y / a,1,10 / b,2,20 / Source: survey,, / Note: rounded",
    "a row commented out": "id,x,y / a,1,10 / # b,2,99 / c,2,20",
    "a label that asks how many": "item,x,y / Staff,1,10 / # of visits,2,20",
    "hashtags and a footnote": "tag,x,y / #python,1,10 / #julia,2,20 / Source: us,,",
    "spare pipes": "x|y / 1|10| / 2|20|",
    "comment beside a margin": ",n,x,y / ,a,1,10 / ,# b,2,99 / ,c,2,20",
    "comment with a comma": "x,y / 1,10 / # recalibrated, see log / 2,20",
    "header with a hash": "#x y / 1 10 / 2 20",
    "every label with a hash": "rank,x,y / #1,1,10 / #2,2,20",
    "comment": "x,y / 1,10 / # restarted / 2,20",
    "quotes": '"x","y" / "1","10" / "2","20"',
    "quoted separator": 'site,x,y / "a, b",1,10 / c,2,20',
    "quoted line break": 'site,x,y / "a / b",1,10 / c,2,20',
    "line break mid-row": 'n,x,site,y / 7,1,"a / b",10 / 8,2,c,20',
    "line break in a name": '"site / name",x,y / a,1,10 / c,2,20',
    "inches": 'x,y,size / 1,10,5" / 2,20,6"',
    "notes left off": "x,y,note / 1,10 / 2,20,windy",
    "windows": "x,y\r\n1,10\r\n2,20\r\n",
    "old mac": "x,y\r1,10\r2,20\r",
    "mixed line ends": "x,y\r\n1,10\r2,20\n",
    "bom": "\ufeffx,y / 1,10 / 2,20",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts_read_like_the_clean_file(read, text):
    expected = pd.DataFrame({"x": [1.0, 2.0], "y": [10.0, 20.0]})
    pd.testing.assert_frame_equal(read(text), expected)


@pytest.mark.parametrize(
    ("text", "y"),
    [
        ("x;y / 1,5;2,25 / 2,5;4,75", [2.25, 4.75]),
        ("x;y / 1;3,5 / 2;2.100,5", [3.5, 2100.5]),
        ("x;y / 1;1.200 / 2;1.35", [1.2, 1.35]),
        ("x;y / 1;1.200 / 2;1.350.000", [1200, 1350000]),
        ("x;y / 1;1.200 / 2;0.350", [1.2, 0.35]),
        ("x;y / 1,5;1.200", [1200]),
        ("x,y / 1,1.200", [1.2]),
        ("x y / 1.000 1.234 / 2.000 2.456", [1.234, 2.456]),
        ("x,y / 1,5% / 2,-7.5 %", [5, -7.5]),
        ("x,y / 1,$6.00 / 2,-$7.50 / 3,", [6, -7.5, NAN]),
        ("x;y / 1;2,50 € / 2;1.200,00 €", [2.5, 1200]),
        ("id,x,y,year / a,,,2007 / b,1,2,2008", [NAN, 2]),
        ("id,x,y / a,1,2 / b,, / c,3,4 / d,NA,NA", [2, NAN, 4, NAN]),
        ('x,y / 1,"1,200.5" / 2,"12,34,567"', [1200.5, 1234567]),
        ('x,y / 1,"2,5"', [2.5]),
        ("x;y / 1;1 200,5 / 2;1\u202f300 / 3;1'400", [1200.5, 1300, 1400]),
        ("x,y / 1,−2.5 / 2,+.5 / 3,1E−3 / 4,１２", [-2.5, 0.5, 0.001, 12]),
        ("x,y / 1,0.30000000000000004 / 2,1e300", [0.1 + 0.2, 1e300]),
        ("Trial 4 /  / x,y / 1,2 / 2,*** / 3,5", [2, NAN, 5]),
        ("x,y / 1, / 2,NA / 3,n/a / 4,#N/A / 5,- / NaN,NULL", [NAN] * 6),
    ],
)
def test_numbers(read, text, y):
    np.testing.assert_array_equal(read(text)["y"], y)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x;y / 1;1.200 / 2;1.350", "lines 2, 3, column 'y': '1.200' is ambig"),
        ('x,y / 1,"1,200"', "line 2.*ambiguous.*decimal="),
        ("x;y / 1;0.512 / 2;1,034 / 3;1.545", "line 3, column 'y': '1,034' clashes"),
        ("x;y / 1;0,512 / 2;1.034 / 3;1,545", "line 3, column 'y': '1.034' clashes"),
        ('x,y,z / 1,12.345,2 / 2,980,"1,7"', "line 2.*ambiguous.*decimal="),
        ("x,y / 1,15-01-2025 / 2,3 / 3,4", "line 2, column 'y'.*not a number"),
        ("x,y / 2025M01,1", "text throughout.*date_format="),
        ("x;y / 1;1,5 / 2;2.5", "line 3, column 'y': '2.5'.*decimal mark"),
        ("x,y / 1,1,200 / 2,1,350", "lines 2, 3.*extra field"),
        ("x,y, / 1,1,200", "line 2.*extra field"),
        ("x,y,note / 1,5, / 2,1,200,", "line 3.*extra field"),
        ("x,y / 1,2 / 3", "line 3.*too few fields"),
        ("x,y,z / 1,2,3 / 4,6", "line 3.*too few fields"),
        ("x  y  z / 1  2  3 / 4     6", "line 3.*too few fields"),
        ("site      x  y / Dream     1  2 / Area 51      3", "line 3.*too few fields"),
        ("body mass x y / 1 2 3", "line 2.*too few fields"),
        ("x,y / 1,#DIV/0! / 2,3", "line 2, column 'y': '#DIV/0!' is not a number"),
        ("x,y / 1,2 / x,y / 3,4", "header comes again on line 3"),
        ('x,y / 1, -    / 2," 1,250.00 "', "line 2, column 'y'.*may be zero"),
        ("x,y / 1, $-   / 2,$5.00", "line 2, column 'y'.*may be zero"),
        ("item,a,b,c / x,1,2,3 / y,3,5,7", "sideways.*Transpose"),
        ("x,n,y / 1,5,a / 2,6,b", r"'y' holds text throughout.*\['n', 'x'\]"),
        ("x;y / 1 2 / 3 4", "separators differ"),
        ("id,x,y / a,1,2 / b;2;5 / c;3;8", "lines 3, 4.*separators differ"),
        ("id\tx\ty / a 1 2 / b\t2\t5", "line 2.*separators differ"),
        ('id,x,y / a,1,2 / "b,2,5"', "line 3.*separators differ"),
        ("x,y / -Inf,-Inf / 0,0.7", "line 2, column 'x': '-Inf' is not a number"),
        ('"x" "y" / "1" 1.2 10.4', "line 2.*extra field.*row names"),
        ('n,x,y / "1,50",1,1.200 / "2,50",2,950', "line 2.*ambiguous.*decimal="),
        ("x;y / 1;1.5 / 2;0,350", "line 3, column 'y': '0,350'.*decimal mark"),
        ('n,x,y / "a / b",1,2 /  / c,3,oops', "line 5, column 'y'"),
        ('x,y,note / 1,2,"a / 3,4,b / 5,6,c', "line 2.*stray quotation"),
        ('x,y,note / 1,2," / 3,4," / 5,6,c', "line 2.*stray quotation"),
        ("n,x,y / a,1,2 / b,3,4 / Total,4,6", r"line 4.*skip_lines=\[4\].*keep_totals"),
        ('x,y,note / NA,NA,"a / 3,4', "line 2.*stray quotation"),
        ("x,y / about 39.1,2 / 4,5", "line 2, column 'x'.*not a number"),
        ("n,x,g,y / a,1,b,2 / Total,9,c,9 / d,3,e,4", "line 3.*total"),
        ('x,y / 1,2 / 2,5"', "line 3, column 'y': '5\"' is not a number"),
        ("n,x,y / a,1,2 / 合计,1,2", "line 3.*total"),
        ("x,y / 1,2 / 2,3 / 3,5 / 4,4 / 5,9 / 15,23", "line 7.*total"),
        ("x,y / 1,0.5 / 2,9007199254740993", "line 3.*too long to store exactly"),
        ("x,y / 1,1e999", "line 2.*too long"),
        ("Trial of the day / x,mass / 1,2", "named 'y'.*'x', 'mass'"),
        ("Trial of the day / a;b / 1;2", "named 'x' or 'y'.*'a', 'b'"),
        ("x (mm), y (g) / 1, 2", r"named 'x' or 'y'.*'x \(mm\)', 'y \(g\)'"),
        ("x,y,y / 1,2,3", "'y' is there twice, as columns 2 and 3"),
        ("x,y / ", "no data below the header on line 1"),
        ("", "empty"),
        (" /   / ", "empty"),
    ],
)
def test_refusals_name_the_place_and_the_remedy(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    "cell", ["True", "inf", "5%", "$5", "<0.1", "10²", "1_0", "0x10", "1 2", "1.2.3"]
)
def test_near_numbers_are_refused(read, cell):
    with pytest.raises(ValueError, match="line 3, column 'y'.*not a number"):
        read(f"x,y / 1,2 / 2,{cell}")


@pytest.mark.parametrize(
    ("text", "options", "y"),
    [
        ("x;y / 1;1.200", {"decimal": "."}, [1.2]),
        ("x;y / 1;1.200", {"decimal": ","}, [1200]),
        ("x,y / mm,g / 1,2", {"skip_lines": [2]}, [2]),
        ('x,y,n / 1,2,"a / 3,4,b', {"skip_lines": [2]}, [4]),
        ("n,x,y / Shell,1,2 / Total,3,4", {"keep_totals": True}, [2, 4]),
        ("x,y / 1,-999.0 / 2,N.D. / 3,4", {"missing": [-999, "n.d."]}, [NAN, NAN, 4]),
        ("x,y / 1,absent / 2,5", {"missing": "absent"}, [NAN, 5]),
    ],
)
def test_options_settle_it(read, text, options, y):
    np.testing.assert_array_equal(read(text, **options)["y"], y)


def test_long_integers_keep_every_digit(read):
    y = read("x,y / 1,1700000000000000001 / 2,NA")["y"]
    assert y.tolist() == [1700000000000000001, pd.NA]


def test_case_tells_two_names_apart(read):
    assert read("t,T / 1,20", "T", "t").to_dict("list") == {"T": [20], "t": [1]}


def test_a_name_may_start_with_a_hash(read):
    assert read("# of cars,y / 3,1", "# of cars")["# of cars"].tolist() == [3]


def test_one_column_with_decimal_commas(read):
    assert read("x / 1,5 / 2,5", "x")["x"].tolist() == [1.5, 2.5]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", ("温度", "销量")),
        ("gbk", ("身高（cm）", "y")),
        ("cp1252", ("x", "°C")),
        ("utf-8", ("€", "±")),
        ("cp1252", ("Température", "Durée")),
        ("cp1252", ("°C", "µg ±")),
        ("utf-16", ("温度", "y")),
        ("utf-16", ("x", "y")),
        ("utf-8-sig", ("温度", "Größe")),
    ],
)
@pytest.mark.parametrize("rows", [1, 2000])
def test_encodings(read, encoding, names, rows):
    frame = read(",".join(names) + " / 1,2" * rows, *names, saved_as=encoding)
    assert frame.to_dict("list") == {names[0]: [1] * rows, names[1]: [2] * rows}


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1251", "рост"),
        ("cp932", "身長"),
        ("cp1252", "Größe"),
        ("gbk", "溫度"),
        ("utf-16-le", "x"),
    ],
)
def test_a_wrong_guess_names_the_right_encoding(read, encoding, name):
    with pytest.raises(ValueError, match=f'encoding=.*"{encoding}"'):
        read(f"{name},y / 1,2", name, saved_as=encoding)
    frame = read(f"{name},y / 1,2", name, saved_as=encoding, encoding=encoding)
    assert frame[name].tolist() == [1]


@pytest.mark.parametrize(
    ("text", "saved_as", "options"),
    [
        ("id|n|x|y|z / ポ|7|1|2|", "cp932", {}),
        ("x;y / 1;2 / 2;1\u00a0200", "cp1252", {"encoding": "utf-8"}),
    ],
)
def test_misread_rows_name_the_encoding_too(read, text, saved_as, options):
    with pytest.raises(ValueError, match="encoding="):
        read(text, saved_as=saved_as, **options)


def test_an_accent_cannot_swallow_a_separator(read):
    frame = read("id|x|y|z / café|1|2|9 / thé|2|3|9", saved_as="cp1252")
    assert frame.to_dict("list") == {"x": [1, 2], "y": [2, 3]}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-8"])
def test_the_byte_order_mark_may_be_named(read, encoding):
    assert len(read("x,y / 1,2", saved_as="utf-8-sig", encoding=encoding)) == 1


def dated(*cells):
    return "x;y" + "".join(f" / {cell};1" for cell in cells)


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        *(
            (cell, "2025-02-13")
            for cell in ["2025-02-13", "2025/2/13", "13.02.2025", "2/13/2025"]
            + ["2025年2月13日", "13 Feb 2025", "February 13, 2025", "13-FEB-2025"]
        ),
        ("2025-02", "2025-02-01"),
        ("2025年12月31日 9:05", "2025-12-31 09:05"),
        ("1/13/2025 10:05:07", "2025-01-13 10:05:07"),
        ("Feb 2025", "2025-02-01"),
        ("03/03/2025", "2025-03-03"),
        ("2025-02-13T09:30:01.25", "2025-02-13 09:30:01.25"),
        ("2/13/2025 1:05 PM", "2025-02-13 13:05"),
        ("2/13/2025 12:05:09 am", "2025-02-13 00:05:09"),
        ("2/13/2025 12:05PM", "2025-02-13 12:05"),
        ("2025-02-13 00:30+01:00", "2025-02-12 23:30Z"),
    ],
)
def test_date_spellings(read, cell, moment):
    assert read(dated(cell, "NA"))["x"].tolist() == [pd.Timestamp(moment), pd.NaT]


@pytest.mark.parametrize(
    ("cells", "options", "first"),
    [
        (["01.02.2025", "13.02.2025"], {}, "2025-02-01"),
        (["01/02/2025", "01/13/2025"], {}, "2025-01-02"),
        ([" 01/02/2025", "NA", " 13/02/2025 "], {}, "2025-02-01"),
        (["03/04/2026"], {"dayfirst": True}, "2026-04-03"),
        (["03/04/2026"], {"dayfirst": False}, "2026-03-04"),
        (["2/13/25 1:05 PM"], {"date_format": "%m/%d/%y %I:%M %p"}, "2025-02-13 13:05"),
        (["2/3/25 9:05"], {"date_format": "%d/%m/%y %H:%M"}, "2025-03-02 09:05"),
        (["9:05 2/3/25"], {"date_format": "%H:%M %d/%m/%y"}, "2025-03-02 09:05"),
        (
            ["2/3/25 9:05 EST"],
            {"date_format": "%d/%m/%y %H:%M EST"},
            "2025-03-02 09:05",
        ),
        (["03/04/26"], {"date_format": "%d/%m/%y"}, "2026-04-03"),
        (["20260403"], {"date_format": "%Y%m%d"}, "2026-04-03"),
    ],
)
def test_a_later_cell_or_an_option_decides_the_order(read, cells, options, first):
    assert read(dated(*cells), **options)["x"][0] == pd.Timestamp(first)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["01.02.2025", "02.02.2025"], "line 2.*'01.02.2025' is ambiguous.*dayfirst="),
        (["13/02/2025", "02/14/2025"], "line 3.*another order"),
        (["2025-02-13 10:00:00.123456789", "1500-01-01"], "line 3.*not a date"),
        (["2025-13-02"], "line 2.*not a date"),
        (["01/02/25 10:00:00.1234"], "line 2.*date_format="),
        (["13/02/25"], "line 2.*date_format="),
        (["2025-02-13", "2025-02-30"], "line 3.*not a date"),
        (["2025-02-13", "45700"], "line 3.*not a date"),
        (["2025-02-13", "2025.5"], "line 3.*not a date"),
        (["2025-02-13", "today", "2025-02-15"], "line 3.*not a date"),
        (["2009-10", "2010-11", "2011-12"], "ambiguous.*period"),
        (["2025-3", "2025-4", "2026-1"], "ambiguous.*period"),
        (["11.2025", "12.2025", "01.2026"], "ambiguous.*months"),
        (["2026-01-05 08:00-09:00"], "ambiguous.*zones"),
        (["2/13/2025 13:05 AM"], "line 2.*not a date"),
        (["2/13/2025 13:05 PM"], "line 2.*not a date"),
        (["2025-02-13 25:00"], "line 2.*not a date"),
        (["2025-02-13 10:00Z", "2025-02-13 11:00"], "line 3.*no time zone"),
    ],
)
def test_doubtful_dates_are_refused(read, cells, message):
    with pytest.raises(ValueError, match=message):
        read(dated(*cells))


@pytest.mark.parametrize(
    ("text", "spelling", "y"),
    [
        ("20250101,184312 / 20250102,191217", "%Y%m%d", [184312, 191217]),
        ("250101,1013 / 250102,1012", "%y%m%d", [1013, 1012]),
        ("250101,101325 / 250102,101210", "%y%m%d", [101325, 101210]),
        ("01.2025,1.2345 / 02.2025,2.1875", "%m.%Y", [1.2345, 2.1875]),
    ],
)
def test_a_format_leaves_numbers_that_happen_to_fit_it(read, text, spelling, y):
    frame = read(f"x,y / {text}", "y", "x", date_format=spelling)
    assert (frame["x"][0], frame["y"].tolist()) == (pd.Timestamp("2025"), y)


@pytest.mark.parametrize(
    ("spelling", "message"),
    [
        ("%Y", "fits each of.*one at a time"),
        ("%d/%M/%y", "mixes up its codes"),
        ("%d/%m/%y %H:%M %p", "mixes up its codes"),
        ("%d/%m/%y %I:%M", "mixes up its codes"),
        ("%d/%m/%y %H:%m", "cannot be used.*The codes are"),
        ("%-d/%-m/%y", "cannot be used.*The codes are"),
    ],
)
def test_a_format_that_would_mislead_is_refused(read, spelling, message):
    with pytest.raises(ValueError, match=message):
        read("x,y / 2020,1850", date_format=spelling)


def test_an_endless_line_is_refused(read):
    with pytest.raises(ValueError, match="a line runs to over 10 MB"):
        read("x,y / " + "1," * 6_000_000)


def test_a_missing_file(tmp_path):
    (tmp_path / "results.xlsx").touch()
    with pytest.raises(FileNotFoundError, match="absent.csv.*results.xlsx") as error:
        read_columns(tmp_path / "absent.csv", "x")
    assert str(tmp_path.resolve()) in str(error.value)


def test_a_file_past_the_limit_points_to_chapter_14(tmp_path):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(10**9 + 1)
    with pytest.raises(ValueError, match="chapter 14"):
        read_columns(path, "x")
    path.unlink()


@pytest.mark.parametrize(
    ("names", "options", "error", "message"),
    [
        ([["x", "y"]], {}, TypeError, "each column name as text"),
        (["x", "x"], {}, ValueError, "asked for twice"),
        (["x"], {"decimal": ";"}, ValueError, "decimal must be"),
        (["x"], {"skip_lines": 2}, TypeError, "list of line numbers"),
        (["x"], {"encoding": "klingon"}, LookupError, "unknown encoding"),
    ],
)
def test_bad_arguments(read, names, options, error, message):
    with pytest.raises(error, match=message):
        read("x,y / 1,2", *names, **options)


@pytest.mark.parametrize("saved_as", ["utf-8", "gbk"])
@pytest.mark.parametrize("label", ["Subtotal,", ", 小计"])
def test_a_subtotal_deep_in_a_long_file_is_refused(read, label, saved_as):
    rows = ["a,b,1,2"] * 200
    labelled = f"{label},200,400"
    with pytest.raises(ValueError, match="line 202.*total"):
        read(" / ".join(["site,note,x,y", *rows, labelled, *rows]), saved_as=saved_as)


@pytest.mark.parametrize("first", ["{}", "S{}", "", '""', "Summer"])
def test_any_first_column_of_a_long_file_is_searched_for_totals(read, first):
    rows = [f"{first.format(row)},1,2" for row in range(3000)]
    assert len(read(" / ".join(["id,x,y", *rows]))) == 3000
    rows[1500] = " TOTAL: ,1500,3000"
    with pytest.raises(ValueError, match="line 1502.*total"):
        read(" / ".join(["id,x,y", *rows]))
