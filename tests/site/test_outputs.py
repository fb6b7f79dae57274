"""Sentences that a cell printed may wrap, and columns may not."""

import textwrap

import pytest
from bs4 import BeautifulSoup

from extensions.outputs import fitted

MESSAGE = textwrap.fill("ValueError: " + "x and y differ in length, so " * 5, 72)


@pytest.mark.parametrize(
    ("output", "unbroken", "soft_breaks"),
    [
        ("slope 49.7 g per mm, 95% interval 46.7 to 52.7", [], 0),
        ("Two rows:\na    1.0\nbb  22.0", ["a    1.0", "bb  22.0"], 0),
        ("[[1 2]\n [3 4]]\n[1] A note.", ["[[1 2]", " [3 4]]"], 0),
        ("p = 4.4e-107 on 2024-01-31", ["4.4e-107", "2024-01-31"], 0),
        (MESSAGE, [], 2),
        (f"{[1000] * 12}\nslope 2", [], 0),
        ("\n".join([MESSAGE.splitlines()[0], "RankWarning: another"]), [], 0),
    ],
)
def test_only_columns_and_numbers_are_held_together(output, unbroken, soft_breaks):
    marked = BeautifulSoup(fitted(output), "html.parser")
    assert marked.get_text() == output + "\n"
    assert [span.get_text() for span in marked.select(".unbroken")] == unbroken
    assert len(marked.select(".soft-break")) == soft_breaks
