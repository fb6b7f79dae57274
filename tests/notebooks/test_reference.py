"""The reference is up to date, and shows all that a chapter takes from `helpers`."""

import ast
import pkgutil
import re

import pytest
from book import NOTEBOOKS, cells

import helpers
from scripts.write_reference import ENTRY, PAGE, entry, filled

page = PAGE.read_text("utf-8")
shown = [pkgutil.resolve_name(f"helpers.{name}") for name in ENTRY.findall(page)]


def names_used(path):
    """List in full what a notebook imports from helpers or takes from plots."""
    code = "\n".join(cell.source for cell in cells(path, "code"))
    imported = [
        f"{node.module}.{alias.name}"
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("helpers")
        for alias in node.names
    ]
    return imported + [f"helpers.{name}" for name in re.findall(r"\bplots\.\w+", code)]


def is_shown(name):
    module, _, last = name.rpartition(".")
    if last.isupper():  # a constant has no docstring, so its module's describes it
        owner = pkgutil.resolve_name(module)
        return owner in shown and f"`{last}`" in owner.__doc__
    return pkgutil.resolve_name(name) in shown


def test_the_page_matches_the_docstrings():
    assert page == filled(page), "Run `make reference`."


def test_every_public_name_is_shown():
    assert [name for name in helpers.__all__ if not is_shown(f"helpers.{name}")] == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_all_that_a_chapter_imports_is_shown(path):
    missing = {name for name in names_used(path) if not is_shown(name)}
    assert not missing, "Give each a ### heading in reference.md: `make reference`."


def test_an_entry_has_its_call_and_lists_its_fields():
    assert "\nLineFit.slope_interval(confidence=0.95)\n" in entry(
        "LineFit.slope_interval"
    )
    assert "**Attributes**\n\n- `n`: The number of pairs fitted.\n" in entry("LineFit")
