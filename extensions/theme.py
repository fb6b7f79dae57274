"""Dress the book theme, and stop the build if a theme update undoes a change."""

import re
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ThemeError

from extensions.built import built_pages, site_was_built

HERE = Path(__file__).parent
# Our styles reach into the theme through names that start like this.
THEME_NAMES = r"(?<=--)pst-[\w-]+|(?<=[.#])(?:bd|pst|sbt|prev-next|navbar)-[\w-]+"
UNWANTED = {
    r"<(script|link|img)\b[^>]*(src|href)=\"(https?:)?//": "loads from another site",
    r"fontawesome\.js": "loads the 540 kB icon script",
    r"bootstrap\.js": "loads Bootstrap's script",
    r"searchindex\.js": "loads Sphinx's search index",
    r"(?s)primary-toggle.*primary-toggle": "has a second menu button, so neither works",
    r"jb-print-toc": "repeats its title and contents for printing",
    r"getItem\(\"mode\"\) \|\| \"\"": "has no default colour mode",
}

NEEDED = {
    'class="page-actions"': "has lost its Binder and download buttons",
    '<dialog id="pst-primary-sidebar-modal"': "has no menu for frame.js to close",
    'class="bd-footer-content"': "has no footer, so frame.css never shows its text",
    "_static/frame.js": "does not load frame.js",
}


def setup(app: Sphinx) -> None:
    app.add_css_file("frame.css", priority=900)
    app.add_css_file("text.css", priority=900)
    app.add_js_file("frame.js", loading_method="defer")
    app.connect("config-inited", _add_folders)
    app.connect("builder-inited", _add_filter)
    app.connect("build-finished", _check_overrides)


def without_scripts(markup: str, *names: str) -> str:
    """Remove scripts, or their preloading, from markup that must have had them."""
    for name in names:
        pattern = rf"<(script|link)[^>]*\b{re.escape(name)}[^>]*>(</script>)?"
        markup, removed = re.subn(pattern, "", markup)
        if not removed:
            raise ThemeError(
                f"The theme no longer loads {name} as layout.html expects."
            )
    return markup


def undone_overrides(pages: dict[str, str], theme_styles: str) -> list[str]:
    """List the changes to the theme that have stopped working."""
    problems = [
        f"{name} {problem}"
        for name, page in pages.items()
        for pattern, problem in UNWANTED.items()
        if re.search(pattern, page)
    ]
    problems += [
        f"{name} {problem}"
        for name, page in pages.items()
        for markup, problem in NEEDED.items()
        if markup not in page
    ]
    known = set(re.findall(r"\w[\w-]*", theme_styles + "".join(pages.values())))
    for sheet in sorted(HERE.glob("static/*.css")):
        names = set(re.findall(THEME_NAMES, sheet.read_text("utf-8")))
        problems += [f"{sheet.name} styles {name}, now gone" for name in names - known]
    return problems


def _add_folders(app: Sphinx, config: Config) -> None:
    config.templates_path.insert(0, str(HERE / "templates"))
    config.html_static_path.append(str(HERE / "static"))


def _add_filter(app: Sphinx) -> None:
    if app.builder.format == "html":
        app.builder.templates.environment.filters["without_scripts"] = without_scripts


def _check_overrides(app: Sphinx, error: Exception | None) -> None:
    if not site_was_built(app, error):
        return
    sheets = Path(app.outdir, "_static", "styles").glob("*.css")
    styles = "".join(sheet.read_text("utf-8") for sheet in sheets)
    if problems := undone_overrides(built_pages(app), styles):
        raise ThemeError("\n".join(["See docs/site.md, 'Theme overrides':", *problems]))
