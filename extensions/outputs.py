"""Fit what a cell printed to a narrow screen: sentences wrap, and columns scroll."""

import html
import re
from itertools import pairwise
from typing import Any

from sphinx.application import Sphinx

from helpers.markup import WIDTH

OUTPUT = re.compile(
    r'(class="(?:output |highlight-text )[^"]*"><div class="highlight">)'
    r"<pre><span></span>(.*?)\n?</pre>",
    re.S,
)
# Padding, a rule, or a row of a matrix: a line that lines up with its neighbours.
COLUMNS = re.compile(r"  |[=-]{4}|^[ \[]\[")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _fit_page)


def fitted(output: str) -> str:
    """Mark up an output's HTML for text.css, leaving its characters as they are."""
    lines = output.split("\n")
    marked, widest = "", 0
    for line, following in pairwise([*lines, ""]):
        text = html.unescape(line)
        if len(lines) > 1 and COLUMNS.search(text):
            marked += f'<span class="unbroken">{line}</span>\n'
            widest = max(widest, len(text))
        else:
            # A browser would break 1e-09 or 2024-01-31 at the hyphen.
            marked += re.sub(
                r"\S*\w-\d\S*", r'<span class="unbroken">\g<0></span>', line
            )
            soft = _runs_on(text, html.unescape(following))
            marked += '<span class="soft-break">\n</span>' if soft else "\n"
    return f'<pre class="printed" style="--columns: {widest or 1}">{marked}</pre>'


def _runs_on(line: str, following: str) -> bool:
    """Tell whether a line ended in mid-sentence only because it was full."""
    word = following.partition(" ")[0]
    full = len(line) <= WIDTH < len(f"{line} {word}")
    finished = line.endswith((")", "]", "}"))
    starts_afresh = word.endswith(":") or line.startswith(word)
    return full and not (finished or starts_afresh or COLUMNS.search(following))


def _fit_page(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    body = OUTPUT.sub(lambda out: out[1] + fitted(out[2]), context.get("body", ""))
    context["body"] = re.sub(
        r"<table\b.*?</table>",
        r'<div class="wide"><div class="table-scroller">\g<0></div></div>',
        body,
        flags=re.S,
    )
