"""Make a downloaded chapter run anywhere, by giving it a cell that installs helpers.

The package is not on PyPI. It comes from the book's repository or, when that has
no address, from a wheel that is published with the site.
"""

import json
import tomllib
from contextlib import chdir
from pathlib import Path

from hatchling.build import build_wheel
from sphinx.application import Sphinx

from extensions.built import site_was_built
from extensions.repository import Repository

PYPROJECT = Path(__file__).parent.parent / "pyproject.toml"
FROM_REPOSITORY = """\
This chapter needs the book's `helpers` package. If that is missing, the next cell \
installs it from <{url}>, with the libraries that the book uses. It needs Python \
{python} or later, and git. Without git, {get_wheel}. Then write `./{wheel}` in \
place of the address that starts `git+`."""
FROM_WHEEL = """\
This chapter needs the book's `helpers` package, and Python {python} or later. If \
the package is missing, {get_wheel}. The next cell then installs it, with the \
libraries that the book uses."""
GET_WHEEL = """\
choose **Download helpers** at the foot of the site's list of chapters, and put \
that file beside this notebook (in Colab, upload it)"""
INSTALL = """\
from importlib.util import find_spec

if find_spec("helpers") is None:
    %pip install --quiet {requirements}"""


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _publish_wheel)
    app.connect("build-finished", _write_downloads)


def with_installer(chapter: Path, wheel: str, repository: Repository | None) -> str:
    """Return a chapter's notebook, opened by two more cells: words, then code."""
    project = tomllib.loads(PYPROJECT.read_text("utf-8"))["project"]
    words = (FROM_REPOSITORY if repository else FROM_WHEEL).format(
        url=repository and repository.url,
        python=project["requires-python"].removeprefix(">="),
        get_wheel=GET_WHEEL,
        wheel=wheel,
    )
    requirements = [repository.pip_address() if repository else f"./{wheel}"]
    requirements += [
        library
        for library in project["optional-dependencies"]["notebooks"]
        if not library.startswith("jupyterlab")  # the reader has a Jupyter running
    ]
    code = INSTALL.format(requirements=" ".join(f'"{one}"' for one in requirements))
    notebook = json.loads(chapter.read_text("utf-8"))
    notebook["cells"][:0] = [
        {"cell_type": "markdown", "id": "to-install", "metadata": {}, "source": words},
        {"cell_type": "code", "id": "install", "metadata": {}, "source": code}
        | {"execution_count": None, "outputs": []},
    ]
    return json.dumps(notebook, indent=1, ensure_ascii=False)


def _publish_wheel(app: Sphinx) -> None:
    if app.builder.name == "html":
        with chdir(PYPROJECT.parent):
            app.config.html_context["wheel"] = build_wheel(str(app.outdir))


def _write_downloads(app: Sphinx, error: Exception | None) -> None:
    if not site_was_built(app, error):
        return
    known = app.config.html_context
    for name in app.env.found_docs:
        source = Path(app.env.doc2path(name))
        if source.suffix == ".ipynb":
            text = with_installer(source, known["wheel"], known["repository"])
            download = Path(app.outdir, "_sources", f"{name}.ipynb")
            download.write_text(text, "utf-8")
            # A page opened from disk may run a script, but not read or save a file.
            script = f"saveNotebook({json.dumps(source.name)}, {json.dumps(text)});"
            download.with_suffix(".ipynb.js").write_text(script, "utf-8")
