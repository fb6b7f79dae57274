"""Cut the theme's 156 kB icon font down to the icons that the pages can show."""

import re
from pathlib import Path

from fontTools import subset
from sphinx.application import Sphinx

from extensions.built import site_was_built

FONT = "_static/vendor/fontawesome/webfonts/fa-solid-900"
STYLES = "_static/styles/pydata-sphinx-theme.css"


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _subset_font, priority=700)  # after styles.py


def _subset_font(app: Sphinx, error: Exception | None) -> None:
    if not site_was_built(app, error):
        return
    styles = Path(app.outdir, STYLES).read_text("utf-8")
    icons = set(re.findall("[\ue000-\uf8ff]", styles))  # Unicode's private area
    if not icons or f"{Path(FONT).name}.woff2" not in styles:
        raise ValueError("The theme has changed how it draws icons.")
    font = Path(app.outdir, FONT)
    subset.main(
        [
            f"{font}.ttf",
            f"--text={''.join(icons)}",
            "--flavor=woff2",
            f"--output-file={font}.woff2",
        ]
    )
