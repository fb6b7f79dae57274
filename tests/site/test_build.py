"""A two-page book, built with the real settings, in the cases that the book is not."""

import re
import shutil
import subprocess

import nbformat
import pytest
from book import ROOT
from sphinx.errors import ThemeError

from extensions.icons import STYLES
from extensions.theme import undone_overrides, without_scripts


@pytest.fixture
def book(tmp_path):
    shutil.copy(ROOT / "_config.yml", tmp_path)
    shutil.copytree(ROOT / "extensions", tmp_path / "extensions")
    for name in ("pyproject.toml", "README.md", "helpers"):  # for the wheel
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / "_toc.yml").write_text(
        "format: jb-book\nroot: front\nchapters:\n- file: chapter\n"
    )
    (tmp_path / "front.md").write_text("# Front\n\n[On](chapter.ipynb#Read-the-fit)")
    write_chapter(tmp_path, "$x^2$")
    return tmp_path


def write_chapter(book, text):
    sources = ["# Chapter", f"## Read the fit\n\n{text}"]
    cells = list(map(nbformat.v4.new_markdown_cell, sources))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), book / "chapter.ipynb")


def read(book, page):
    return (book / "_build" / "html" / page).read_text("utf-8")


def test_links_and_styles_follow_the_book_from_build_to_build(build, book):
    old_pdf = book / "_build" / "html" / "fitting-lines.pdf"
    old_pdf.parent.mkdir(parents=True)
    old_pdf.touch()
    run = build(book, "--warningiserror")
    assert run.returncode == 0, run.stdout
    assert not old_pdf.exists()
    assert 'href="chapter.html#read-the-fit"' in read(book, "front.html")
    for page in ("front.html", "chapter.html", "search.html"):
        assert 'href="http' not in read(book, page)
        assert ".pdf" not in read(book, page)
    (wheel,) = (book / "_build" / "html").glob("*.whl")
    assert f'href="{wheel.name}"' in read(book, "chapter.html")
    assert f'--quiet \\"./{wheel.name}' in read(book, "_sources/chapter.ipynb")

    assert ".d-grid" not in read(book, STYLES)
    old_addresses = set(re.findall(r"\.css\?v=\w+", read(book, "front.html")))

    write_chapter(book, '<p class="d-grid">A class that was cut.</p>')
    remote = "https://user:hunter2@github.com/owner/book.git"
    subprocess.run(["git", "init", "--quiet", book], check=True)
    subprocess.run(["git", "-C", book, "remote", "add", "origin", remote], check=True)
    assert build(book).returncode == 0
    assert ".d-grid" in read(book, STYLES)
    assert not any(address in read(book, "front.html") for address in old_addresses)
    assert "mybinder.org/v2/gh/owner/book/HEAD?" in read(book, "chapter.html")
    files = (file for file in (book / "_build").rglob("*") if file.is_file())
    assert [file for file in files if b"hunter2" in file.read_bytes()] == []


def test_bad_tex_fails_the_build_with_its_place(build, book):
    write_chapter(book, r"The mean is $\barr x$.")
    run = build(book)
    assert run.returncode != 0
    assert r"chapter.ipynb, cell 2: Undefined control sequence \barr" in run.stdout


def test_a_script_that_the_theme_has_moved_is_reported():
    assert without_scripts('<script src="a/icons.js?v=1"></script>b', "icons.js") == "b"
    with pytest.raises(ThemeError, match=r"no longer loads icons\.js"):
        without_scripts('<script src="a/renamed.js"></script>', "icons.js")


@pytest.mark.parametrize(
    ("page", "problem"),
    [
        ('<script src="https://cdn.example/a.js">', "page loads from another site"),
        ('<script src="scripts/fontawesome.js">', "page loads the 540 kB icon script"),
        ("<a class='primary-toggle'>\n" * 2, "page has a second menu button"),
        ("", "frame.css styles pst-color-link, now gone"),
        ("<p></p>", "has lost its Binder and download buttons"),
        ("<p></p>", "has no menu for frame.js to close"),
    ],
)
def test_an_undone_override_is_reported(page, problem):
    assert problem in "\n".join(undone_overrides({"page": page}, theme_styles=""))
