"""Each decimal in a chapter's text is a rounding of one in the cells nearby."""

import re
from decimal import Decimal
from itertools import chain

import pytest
from book import NOTEBOOKS, cells, output_text

BEFORE, AFTER = 2, 1  # how many code cells on each side count as nearby

NUMBER = r"-?\d*\.?\d+(?:e[-+]?\d+)?"
DECIMAL = r"(?:(?<![\w)}\]])(-))?(?<![\w.])(\d+\.\d+(?:e[-+]?\d+)?)(?!\.?\d)(\\?%)?"
NOT_QUANTITIES = (
    r"\]\([^)]*\)"  # link targets
    r"|\b0\.05\b"  # the customary threshold for p
    r"|(?:[Ee]xercises?|Solution) \d+\.\d+"
    r"|(?:Python|NumPy|SciPy|pandas|statsmodels|scikit-learn|version) \d+\.\d+"
)
PROSE_IN_CODE = r'(?m)(?:^|\s)# .*|alt=(?:\s*"[^"]*")+'
NOT_EVIDENCE = rf'{PROSE_IN_CODE}|check\("[\d.]+"|\.\d+[feg%]\}}'


def prose(cell):
    if cell.cell_type == "markdown":
        return cell.source
    alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
    return "\n".join([*re.findall(PROSE_IN_CODE, cell.source), alt])


def decimals(text):
    """List each decimal as (value, whether a percentage)."""
    text = re.sub(NOT_QUANTITIES, "", text).replace("−", "-")
    text = re.sub(r"(?<=\d)(,|\{,\})(?=\d{3}\b)", "", text)
    text = re.sub(r" ?\\times 10\^\{?(-?\d+)\}?", r"e\1", text)
    return [
        (Decimal(sign + digits), bool(percent))
        for sign, digits, percent in re.findall(DECIMAL, text)
    ]


def numbers(text):
    return [Decimal(number) for number in re.findall(NUMBER, text)]


def claims(path):
    """Yield each decimal in the text with its cell's place and the numbers nearby."""
    evidence = {
        place: numbers(re.sub(NOT_EVIDENCE, "", cell.source) + "\n" + output_text(cell))
        for place, cell in enumerate(cells(path))
        if cell.cell_type == "code"
    }
    for place, cell in enumerate(cells(path)):
        before = [known for other, known in evidence.items() if other <= place]
        after = [known for other, known in evidence.items() if other > place]
        nearby = [*chain(*before[-BEFORE:], *after[:AFTER])]
        for stated, percent in decimals(prose(cell)):
            yield place, stated, percent, nearby


def last_place(stated):
    return Decimal(1).scaleb(stated.as_tuple().exponent)


def is_supported(stated, percent, known):
    if stated >= 0:
        known = [abs(value) for value in known]  # as in "falls by 0.085"
    if percent:
        known = [*known, *(value.scaleb(2) for value in known)]
    return any(rounds_to(stated, value) for value in known)


def rounds_to(stated, value):
    """Evidence has at least as many places as the claim: 2 does not support 2.0."""
    place = last_place(stated)
    return last_place(value) <= place and abs(value - stated) <= place / 2


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_decimal_in_the_prose_comes_from_a_cell_nearby(path):
    unsupported = [
        f"{stated} in cell {place}"
        for place, stated, percent, nearby in claims(path)
        if not is_supported(stated, percent, nearby)
    ]
    assert not unsupported, (
        f"Not found in the {BEFORE} code cells above or the {AFTER} below: "
        f"{', '.join(unsupported)}. Correct each, or have a cell there compute it."
    )


def test_a_wrong_last_digit_is_nearly_always_caught():
    changes = [
        (f"{path.stem}, cell {place}: {stated} as {wrong}", wrong, percent, nearby)
        for path in NOTEBOOKS
        for place, stated, percent, nearby in claims(path)
        for wrong in (stated - last_place(stated), stated + last_place(stated))
    ]
    missed = [change for change, *claim in changes if is_supported(*claim)]
    print(*missed, f"{len(missed)} of {len(changes)} changes missed", sep="\n")
    assert len(missed) <= 0.05 * len(changes), "Quote another figure of each."


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("about 49.7 g, or 49.69.", []),
        ("about 49.6 g", ["49.6"]),
        ("it is −49.69", ["-49.69"]),
        ("it falls by 0.085, as $1 - 0.085x$, or −0.085", []),
        ("75.9% of it, not 75.8%", ["75.8"]),
        (r"$2.4 \times 10^{-4}$ but not $2.4 \times 10^{-5}$", ["2.4e-5"]),
        ("Exercise 3.1 in SciPy 1.18", []),
    ],
)
def test_the_check_tells_right_from_wrong(text, wrong):
    known = numbers("49.6856 -0.08502 0.7590 2.4059e-04")
    assert [
        stated
        for stated, percent in decimals(text)
        if not is_supported(stated, percent, known)
    ] == [Decimal(number) for number in wrong]
