"""Cut the theme's style sheets down to the rules that some page can use.

A rule stays if each name in its selector occurs somewhere in the pages or their
scripts. That errs towards keeping, and covers the classes that scripts add.
"""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tinycss2
from sphinx.application import Sphinx

from extensions.built import site_was_built

OURS = Path(__file__).parent / "static"
WORD = r"[\w-]+"


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _prune_sheets, priority=600)  # after search's index


def words_in(site: Path) -> set[str]:
    """Return every word in the site's pages and in the scripts that they load."""
    files = {*site.rglob("*.html"), *_linked(site, "js")}
    texts = (file.read_text("utf-8") for file in files)
    return {word for text in texts for word in re.findall(WORD, text)}


def pruned(sheet: str, words: set[str]) -> str:
    """Return the sheet without the selectors that need some other word."""
    rules = tinycss2.parse_stylesheet(sheet, skip_whitespace=True)
    return "".join(_pruned_rule(rule, words) for rule in rules)


def _pruned_rule(rule: Any, words: set[str]) -> str:
    if rule.type == "qualified-rule":
        kept = ",".join(
            tinycss2.serialize(selector).strip()
            for selector in _selectors(rule.prelude)
            if words.issuperset(_names(selector))
        )
        return kept and f"{kept}{{{tinycss2.serialize(rule.content)}}}"
    if rule.type == "at-rule" and rule.lower_at_keyword == "media":
        kept = pruned(tinycss2.serialize(rule.content), words)
        return kept and f"@media{tinycss2.serialize(rule.prelude)}{{{kept}}}"
    if rule.type == "comment" and not rule.value.startswith("!"):  # ! marks a licence
        return ""
    return str(rule.serialize())


def _selectors(tokens: list[Any]) -> Iterator[list[Any]]:
    commas = [place for place, token in enumerate(tokens) if token == ","]
    for start, end in zip([-1, *commas], [*commas, len(tokens)], strict=True):
        yield tokens[start + 1 : end]


def _names(selector: list[Any]) -> Iterator[str]:
    """Yield its elements, classes and ids, but nothing in brackets, like :not(.a)."""
    for before, token in zip([None, *selector], selector, strict=False):
        if token.type in ("ident", "hash") and before != ":":
            yield token.value


def _linked(site: Path, suffix: str) -> set[Path]:
    tag = rf'<(?:script|link)\b[^>]*\b(?:src|href)="([^"?]+\.{suffix})["?]'
    return {
        (page.parent / address).resolve()
        for page in site.rglob("*.html")
        for address in re.findall(tag, page.read_text("utf-8"))
    }


def _prune_sheets(app: Sphinx, error: Exception | None) -> None:
    if not site_was_built(app, error):
        return
    site = Path(app.outdir)
    words, digest = words_in(site), hashlib.sha256()
    for file in sorted(_linked(site, "css")):
        if not (OURS / file.name).exists():
            file.write_text(pruned(file.read_text("utf-8"), words), "utf-8")
        digest.update(file.read_bytes())
    # The sheets now change with the text, so a browser must not keep an older cut.
    address = r'(<link\b[^>]*\.css)[^"]*"'
    versioned = rf'\1?v={digest.hexdigest()[:8]}"'
    for page in site.rglob("*.html"):
        page.write_text(re.sub(address, versioned, page.read_text("utf-8")), "utf-8")
