"""JupyterLab opens on the front page and renders the book's Markdown pages."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from book import CHAPTERS, ROOT
from playwright.sync_api import expect

PATIENCE = 60  # seconds


@pytest.fixture
def clone(tmp_path):
    for folder in (CHAPTERS, ROOT / ".jupyter"):
        shutil.copytree(folder, tmp_path / "clone" / folder.name)
    return tmp_path / "clone"


@contextmanager
def jupyterlab(clone, home, *options):
    """Serve on a free loopback port, and yield the address that a browser gets."""
    runtime = clone.parent / "runtime"
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "JUPYTER_RUNTIME_DIR": str(runtime),
    }
    server = subprocess.Popen(
        [*command, "--ip=127.0.0.1", "--port=0", *options], cwd=clone, env=environment
    )
    try:
        deadline = time.monotonic() + PATIENCE
        while not (found := [f for f in runtime.glob("*.json") if f.stat().st_size]):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        yield "{url}?token={token}".format(**json.loads(found[0].read_text("utf-8")))
    finally:
        server.terminate()
        server.wait()


@pytest.mark.parametrize("launch", ["make lab", "Binder"])
def test_the_front_page_and_reference_open_rendered(browser, clone, launch):
    home, options = clone, []  # Binder's home folder is the repository
    if launch == "make lab":
        home = clone.parent / "home"
        home.mkdir()
        options = re.search(r"jupyter lab (.+)", (ROOT / "Makefile").read_text())[1]
        options = options.split()
    with jupyterlab(clone, home, *options) as address, browser.new_page() as page:
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(address)
        shown = page.locator(".jp-MarkdownViewer:visible")
        shown.get_by_role("heading", name="Fitting Lines").wait_for()
        page.locator(".jp-DirListing-item", has_text="reference.md").dblclick()
        shown.get_by_role("heading", name="fit_line").wait_for()
        expect(shown).to_contain_text("by least squares")
    if home != clone:
        assert list(home.glob(".jupyter/**/*.*")) == []
