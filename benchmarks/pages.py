"""Weigh each page of the built site: gzipped, on a cold cache, with every figure."""

import gzip
import statistics
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page

from extensions.browser import chromium

SITE = Path(__file__).parent.parent / "_build" / "html"
KINDS = {
    ".html": "text",
    ".webp": "figures",
    ".css": "styles",
    ".js": "scripts",
}
LOAD_EVERYTHING = """async () => {
  for (const image of document.images) image.loading = "eager";
  await Promise.all([...document.images].map((image) => image.decode()));
  await document.fonts.ready;
  return [
    location.href,
    document.querySelector("link[rel=icon]").href,
    ...performance.getEntriesByType("resource").map((entry) => entry.name),
  ];
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    """Serves files without logging each request."""

    def log_message(self, *arguments: Any) -> None:
        pass


@contextmanager
def serve(site: Path, handler: type[QuietHandler] = QuietHandler) -> Iterator[str]:
    """Serve a site on loopback, under a sub-path as GitHub Pages does."""
    from_parent = partial(handler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), from_parent) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()


def weigh(page: Page, site: Path) -> Counter[str]:
    """Return the gzipped bytes, by kind, of all that a page from `serve` loads."""
    weight: Counter[str] = Counter()
    for address in set(page.evaluate(LOAD_EVERYTHING)):
        file = site.parent / unquote(urlsplit(address).path).lstrip("/")
        packed = gzip.compress(file.read_bytes(), compresslevel=6)  # servers' default
        weight[KINDS.get(file.suffix, "other")] += len(packed)
    return weight


def _row(cells: Iterable[object]) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> None:
    files = sorted(SITE.glob("chapters/*.html"))
    if not files:
        raise SystemExit("Build the site first: make book")
    kinds = [*KINDS.values(), "other"]
    print(_row(["Page (kB, gzipped)", *kinds, "total"]))
    print(_row(["---"] + ["---:"] * (len(kinds) + 1)))
    chapters = []
    with serve(SITE) as address, chromium() as browser:
        for file in files:
            with browser.new_page() as page:
                page.goto(f"{address}chapters/{file.name}")
                weight = weigh(page, SITE)
            sizes = [*(weight[kind] for kind in kinds), weight.total()]
            print(_row([file.stem, *(round(size / 1000) for size in sizes)]))
            if file.stem[0].isdigit():
                chapters.append(weight.total() / 1000)
    median, most = statistics.median(chapters), max(chapters)
    print(f"\nChapters: median {median:.0f} kB, heaviest {most:.0f} kB.")


if __name__ == "__main__":
    main()
