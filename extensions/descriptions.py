"""Describe each page to search engines, in the words of its own opening."""

import html
import re
from itertools import accumulate, dropwhile
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

PROMISE = re.compile(r"\b(you will|this chapter)\b", re.I)
ENOUGH = 120  # characters; a search result shows about 160


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _describe_page)


def description(title: str, opening: list[str]) -> str:
    """Return the title, then the sentences that say what the reader will learn.

    Where the opening paragraphs make no such promise, their first sentences serve.
    """
    paragraph = next(filter(PROMISE.search, reversed(opening)), opening[0])
    sentences = re.split(r"(?<=[.?!]) (?=[A-Z])", " ".join(paragraph.split()))
    promised = list(dropwhile(lambda one: not PROMISE.search(one), sentences))
    heading = title if title.endswith("?") else f"{title}."
    starts = list(accumulate([heading, *(promised or sentences)], "{} {}".format))
    return next((start for start in starts if len(start) >= ENOUGH), starts[-1])


def _describe_page(
    app: Sphinx,
    name: str,
    template: str,
    context: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    paragraphs = list(doctree.findall(nodes.paragraph)) if doctree else []
    if not paragraphs:  # as on the search page
        return
    opening = [one.astext() for one in paragraphs if one.parent is paragraphs[0].parent]
    text = description(app.env.titles[name].astext(), opening).replace("^2", "²")
    context["metatags"] += f'<meta name="description" content="{html.escape(text)}">'
