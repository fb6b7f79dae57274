"""Each recipe runs alone, prints what the page shows, and works at any scale."""

import re

import matplotlib.pyplot as plt
import pytest
from book import CHAPTERS, markdown

PAGE = markdown(CHAPTERS / "cheat-sheet.md")
RECIPES = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.S)
NUMBER = r"(?<![\w.])\d+\.?\d*(?:e[-+]\d+)?(?![\w%])"

each_recipe = pytest.mark.parametrize(
    ("code", "shown"), RECIPES, ids=range(1, len(RECIPES) + 1)
)


@pytest.fixture
def paste(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))

    def paste(code):
        exec(code, {})
        return capsys.readouterr().out

    return paste


def test_every_recipe_shows_its_output_and_one_alone_needs_helpers():
    assert len(RECIPES) == PAGE.count("```python") > 0
    assert sum("helpers" in code for code, _ in RECIPES) == 1


@each_recipe
def test_it_prints_what_the_page_shows(paste, code, shown):
    assert paste(code) == shown


@each_recipe
@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_other_units_change_no_digit(paste, code, shown, scale):
    def digits(text):
        return [f"{float(number):e}"[:4] for number in re.findall(NUMBER, text)]

    in_units_of_y = r"(?m)^((?:y\w*|sigma|reading) = [^#\n]*?)(  #.*)?$"
    rescaled, count = re.subn(in_units_of_y, rf"\1 * {scale}", code)
    assert count
    assert digits(paste(rescaled)) == digits(shown)


@each_recipe
def test_one_point_fewer_gives_no_nan(paste, code, shown):
    shorter, count = re.subn(r"(np\.array\(\[[^]]*\]\))", r"\1[:-1]", code)
    assert count
    assert not re.search(r"\b(nan|inf)\b", paste(shorter))


def test_the_first_recipe_saves_its_figure(paste, tmp_path):
    paste(RECIPES[0][0])
    assert plt.imread(tmp_path / "line.png").std() > 0
