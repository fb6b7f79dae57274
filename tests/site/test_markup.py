"""What the built files say, read without a browser."""

import re
from functools import cache
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from book import NOTEBOOKS, PAGES, cells, tags
from bs4 import BeautifulSoup
from PIL import Image

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
each_page = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)


@cache
def parse(file):
    markup = re.sub(r"(<svg[^>]*>).*?(?=</svg>)", r"\1", file.read_text("utf-8"))
    return BeautifulSoup(markup, "html.parser")


@pytest.fixture
def file(site, path):
    return site / "chapters" / f"{path.stem}.html"


@each_page
def test_maths_is_typeset_and_readable_by_screen_readers(file):
    for formula in parse(file).select(".formula"):
        assert formula.select_one("svg[aria-hidden=true]")
        assert formula.select_one("math").get_text()
    markup = file.read_text("utf-8")
    used = set(re.findall(r'href="#(MJX-[^"]+)"', markup))
    assert used == set(re.findall(r'<path id="(MJX-[^"]+)"', markup))
    prose = [
        text
        for text in parse(file).article.strings
        if not text.find_parent(["pre", "code"])
    ]
    assert re.findall(r"\\[a-zA-Z(\[]+|\$\$|\$[^\s\d][^$]*\$", "\n".join(prose)) == []


@each_page
def test_every_link_within_the_site_arrives(file):
    for link in parse(file).select("a[href]"):
        address = urlsplit(link["href"])
        if address.scheme or address.path.endswith(".pdf"):  # test_pdf.py has that
            continue
        target = (file.parent / unquote(address.path or file.name)).resolve()
        assert target.is_file(), link
        if address.fragment:
            assert f'id="{unquote(address.fragment)}"' in target.read_text("utf-8")


@each_notebook
def test_chapter_has_its_number_and_its_buttons(site, file, path):
    number = parse(file).select_one("h1 .section-number").get_text()
    assert int(number) == int(path.stem[:2])
    binder, download = parse(file).select(".page-actions a")
    assert binder["href"] == (
        "https://mybinder.org/v2/gh/owner/book/trunk"
        f"?urlpath=lab%2Ftree%2Fchapters%2F{path.name}"
    )
    downloaded = nbformat.read(file.parent / download["href"], as_version=4)
    nbformat.validate(downloaded)
    _, install, *chapter = downloaded.cells
    assert '"git+https://github.com/owner/book@trunk"' in install.source
    assert chapter == cells(path)


def test_every_page_names_its_icon_so_that_no_browser_guesses(site):
    for file in [*site.glob("*.html"), *site.glob("chapters/*.html")]:
        icon = parse(file).select_one("link[rel=icon]")
        assert (file.parent / icon["href"]).is_file()


def test_each_page_has_a_description_of_its_own(site):
    pages = [parse(site / "chapters" / f"{path.stem}.html") for path in PAGES]
    texts = {page.select_one("meta[name=description]")["content"] for page in pages}
    assert len(texts) == len(PAGES)
    for text in texts:  # whole sentences, with no Markdown or TeX left in them
        assert re.fullmatch(r"[^\\$`^{]{70,320}[.?]", text)


@each_notebook
def test_every_figure_is_there_at_double_density(file, path):
    outputs = [output for cell in cells(path, "code") for output in cell.outputs]
    figures = parse(file).select("img.plot")
    assert len(figures) == sum("image/png" in out.get("data", {}) for out in outputs)
    for figure in figures:
        assert figure["alt"]
        with Image.open(file.parent / figure["src"]) as picture:
            assert picture.width >= 2 * int(figure["width"]) >= 600


@each_notebook
def test_each_solution_is_folded_once_with_its_result(file, path):
    folds = parse(file).select("details.solution:not([open])")
    assert len(folds) == sum("solution" in tags(cell) for cell in cells(path))
    for fold in folds:
        assert fold.details is None
        assert "Answer: " in fold.select_one(".cell_output").get_text()
