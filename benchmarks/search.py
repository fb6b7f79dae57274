"""Count the queries for which the built site's search puts an answer in the top 3."""

import re
import tomllib
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.pages import SITE
from extensions.browser import chromium

QUERIES = Path(__file__).with_name("search_queries.toml")


def plain(section: str) -> str:
    """Drop what differs between a heading as written and as shown."""
    return re.sub(r"Chapter \d+: |\W", "", section)


def top_three(page: Page, query: str) -> set[str]:
    page.get_by_role("searchbox", name="Search the book").fill(query)
    return {
        plain(Path(str(link.get_attribute("href"))).stem + link.inner_text())
        for link in page.locator("#search-hits a").all()[:3]
    }


def main() -> None:
    print("| Queries | Asked | Answered in the top three |\n|---|--:|--:|")
    with chromium() as browser:
        page = browser.new_page()
        page.goto((SITE / "search.html").as_uri())
        for name, queries in tomllib.loads(QUERIES.read_text("utf-8")).items():
            found = sum(
                not top_three(page, query).isdisjoint(map(plain, answers))
                for query, answers in queries.items()
            )
            share = found / len(queries)
            print(f"| {name.title()} | {len(queries)} | {found} ({share:.0%}) |")


if __name__ == "__main__":
    main()
