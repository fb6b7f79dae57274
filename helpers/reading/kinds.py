"""Say what kind of thing a cell is, from its shape.

The shape of "$1,234.05" is "$9,999.99": each digit becomes 9, except for a zero
that starts a run of them. A million cells have only a few shapes, so the rules can
be plain Python and still be quick.
"""

import re

BLANK, ABSENT, FIGURE, MARKED, WORDS = range(5)  # a figure is a number or a date
DASHES = re.compile(r"\s*[-–—−]{0,3}\s*")
MISSING = "na n/a n.a. #n/a <na> nan nat null none missing ? . .. ... … * ** ***"
MAY_BE_ZERO = re.compile(r" - {3,}| *([$€£¥] *-|- *[$€£¥]) *")
NO_VALUE = re.compile(r"(?i) *(#[A-Z/0]+[!?]|[-+]?inf|n\.?d\.?) *")  # as in #DIV/0!
MARKED_NUMBER = re.compile(r"[^\w#]*[O\d][O\d.,]*( \w\w?)?\W*")  # <0.5, 9 e, O.1

MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DAY = r"\d+[-/. 年]\d+[-/. 月]\d+日?|\d{4}[-/年]\d\d?月?|\d\d?[-/]\d{4}"
TIME = r"[T ,]+\d\d?:[\d:.]+( ?[ap]m)?(?P<zone> ?(Z|UTC|[-+][\d:]+))?"
DATE = re.compile(rf"(?i)\s*({DAY}|[-/.\d ]*{MONTH}[-/., \d]*\d)({TIME})?\s*")

FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
TO_ASCII = FULL_WIDTH | str.maketrans("−–‐‑’\u00a0\u202f\u2009", "----'   ")
UNIT = re.compile(r"(?:^|(?<=^[-+]))[$€£¥₹￥] *|[$€£¥₹￥%]$")
POINT = "\x01"  # in a number from a workbook, where it is certainly the decimal mark
# Thousands are grouped in threes, or as 12,34,567 in India.
WHOLE = r"\d+|[1-9]\d?\d?(?P<gap>[, '])(\d\d(?P=gap))*\d{3}((?P=gap)\d{3})*"
NUMBER = re.compile(rf"(?a)[-+]?(({WHOLE})([.{POINT}]\d*)?|\.\d+)([eE][-+]?\d+)? *")
SWAP_MARKS = str.maketrans(".,", ",.")


def of(shape: str) -> int:
    """Return the kind of a cell."""
    if MAY_BE_ZERO.fullmatch(shape) or NO_VALUE.fullmatch(shape):
        return MARKED
    if DASHES.fullmatch(shape):
        return BLANK
    if shape.strip().casefold() in MISSING.split():
        return ABSENT
    if decimal_marks(shape) or DATE.fullmatch(shape):
        return FIGURE
    return MARKED if MARKED_NUMBER.fullmatch(shape) else WORDS


def decimal_marks(shape: str) -> set[str]:
    """Return the decimal marks with which a cell is a number, if any."""
    bare = UNIT.sub("", shape.translate(TO_ASCII).strip(), count=1)
    readings = {".": bare, ",": bare.translate(SWAP_MARKS)}
    return {mark for mark, text in readings.items() if NUMBER.fullmatch(text)}
