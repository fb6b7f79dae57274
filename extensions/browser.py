"""Find and start the Chromium that prints, weighs and tests the site."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
LOOPBACK_ONLY = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
MISSING = "Chromium was not found. Install it, or set CHROMIUM to its path."


def find_chromium() -> str | None:
    """Return the program that $CHROMIUM names, or else a Chromium on PATH."""
    chosen = os.environ.get("CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else NAMES)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """Run a headless Chromium."""
    program = find_chromium()
    if program is None:
        raise SystemExit(MISSING)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(
            executable_path=program,
            # The site needs no other host, and drawing is quicker with no mock GPU.
            args=[f"--host-resolver-rules={LOOPBACK_ONLY}", "--disable-gpu"],
            # Readers' browsers keep a page for Back, so the tests' must too.
            ignore_default_args=["--disable-back-forward-cache"],
        ) as browser,
    ):
        yield browser
