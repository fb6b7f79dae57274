"""Prepare the book's TeX for SymPy's parser, and give its symbols plain names."""

import re
from functools import cache

from sympy.parsing.latex import LaTeXParsingError, parse_latex

# Applied in order, these leave one chain of equal sides on each line.
LAYOUT = {
    r"\\(begin|end)\{(aligned|gathered)\}|&|\{\}": " ",
    r"\\boxed\{(.*)\}": r"\1",
    r",\s*\\q?quad|\\\\": "\n",
    r"\\(q?quad|left|right|[bB]igg?[lr]?)(?![a-zA-Z])|\\[,;! ]": " ",
    r"\n\s*(?=[-+=]|\\times|\\cdot)": " ",  # a row that carries on the one above
    r"(?m)[ .,;]+$": "",
    r"(\\text\{[^}]*):\s*\}": r"\1} =",  # a label names what follows it
}
NOTATION = {
    r"\\sum_\{i ?= ?1\}\^(n|\{n\})": r"\\sum ",
    r"\\operatorname\{artanh\}": r"\\artanh ",
    r"\\[dt]frac": r"\\frac",
    r"\^(\d)(_(\\text\{[^}]*\}|\{[^}]*\}|\\?[a-zA-Z]+))": r"\2^\1",  # R^2_\text{adj}
    r"\^(\d)": r"^{\1}",
    r"(?<!\\sqrt)\[": "(",
    r"\](?!\{)": ")",
    r"\\pm": r"+ \\pm ",  # a factor, whose meaning is both -1 and 1
}

WORD = r"\\(?:text|mathrm|operatorname)\{[^}]*\}"
COMMAND = r"\\(?:frac|sqrt|cdot|times|partial|exp|ln|log|(?:ar)?tanh)(?![a-zA-Z])"
LETTER = rf"{WORD}|\\[a-zA-Z]+|SS|[a-zA-Z]"
SYMBOL = re.compile(
    rf"""{COMMAND} |
    (?:\\(?P<accent>bar|hat|tilde|mathbf)\s*)?
    (?P<letter>{LETTER}|(?(accent)\{{(?:{LETTER})\}}|(?!)))
    (?P<marks>(?: _(?:{LETTER}|\d|\{{(?:[^{{}}]|\{{[^}}]*\}})*\}})
                | \^(?:[A-Z*]|\\top) | ' )*)
    (?P<bracket>\s*\()?""",
    flags=re.X,
)
# The parser's names are letters only, so each name travels as its bytes in letters.
HEX, LETTERS = "0123456789abcdef", "ABCDEFGHIJKLMNOP"


class Unreadable(Exception):
    """The formula could be neither proved nor refuted."""


def rewrite(tex, rules):
    for pattern, replacement in rules.items():
        tex = re.sub(pattern, replacement, tex)
    return tex


def chains(tex):
    """Each statement as a list of equal sides. A lone side is equal to `value`."""
    lines = rewrite(rewrite(tex, LAYOUT), NOTATION).splitlines()
    split = [[side.strip() for side in line.split("=")] for line in lines if line]
    return [sides if sides[1:] else [r"\text{value}", *sides] for sides in split]


def plain_name(symbol):
    r"""\hat y_i is y_hat_i, SS_\text{res} is SS_res and t^* is t_star."""
    spelt = f"{symbol['letter']} {symbol['accent'] or ''} {symbol['marks']}"
    words = {r"\\(text|mathrm|operatorname)": " ", r"\*": " star", "'": " prime"}
    return "_".join(re.findall("[a-zA-Z0-9]+", rewrite(spelt, words)))


def encode(name):
    return "\\" + name.encode().hex().translate(str.maketrans(HEX, LETTERS))


def name_of(parsed):
    return bytes.fromhex(parsed.name.translate(str.maketrans(LETTERS, HEX))).decode()


def parse(side, functions):
    """A bracket multiplies, unless it follows an operator or one of `functions`."""

    def for_parser(symbol):
        if not symbol["letter"]:
            return symbol[0]
        name, bracket = plain_name(symbol), symbol["bracket"] or ""
        if symbol["letter"] == r"\sum":
            return rf"\sum_{{{encode(name)}=1}}^{{1}} {bracket}"
        if bracket and name not in functions and "operatorname" not in symbol[0]:
            return f"{{{encode(name)}}}("
        return f"{encode(name)} {bracket}"

    try:
        return parse_once(SYMBOL.sub(for_parser, side))
    except LaTeXParsingError:
        raise Unreadable(f"SymPy cannot parse {side}") from None


@cache
def parse_once(tex):
    return parse_latex(tex, strict=True)
