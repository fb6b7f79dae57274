"""Chapters 20 and 21 print the reference values for the penguins and Longley's data."""

import pytest
from book import CHAPTERS, cells, output_text


@pytest.mark.parametrize(
    ("chapter", "line"),
    [
        ("20-groups", "flipper 32.832"),
        ("20-groups", "flipper:C(species)[T.Chinstrap] 1.742"),
        ("20-groups", "flipper:C(species)[T.Gentoo] 21.791"),
        ("20-groups", "by hand: F = 5.532"),
        ("20-groups", "anova_lm: F = 5.532, p = 0.0043"),
        ("20-groups", "on 2 and 336 degrees of freedom"),
        ("21-many-predictors", "GNP VIF 1788.5"),
        ("21-many-predictors", "ARMED VIF 3.6"),
    ],
)
def test_chapter_prints_the_reference_value(chapter, line):
    printed = "\n".join(map(output_text, cells(CHAPTERS / f"{chapter}.ipynb", "code")))
    assert line.split() in [row.split() for row in printed.splitlines()]
