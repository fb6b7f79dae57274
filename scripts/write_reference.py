"""Fill the reference page from the docstrings: `make reference`.

The page chooses what is shown. Each `### name` heading names something in
`helpers`, and the text from there to the next heading is rewritten. The result is
plain Markdown, so JupyterLab shows it as well as the site does.
"""

import inspect
import pkgutil
import re
import textwrap
from collections.abc import Callable
from pathlib import Path

PAGE = Path(__file__).parent.parent / "chapters" / "reference.md"
ENTRY = re.compile(r"^### (\S+)\n.*?(?=^###? |\Z)", flags=re.M | re.S)
SECTION = re.compile(r"^(\w+):\n((?:    .*\n?)+)", flags=re.M)  # such as "Args:"


def filled(page: str) -> str:
    """Return the page with every entry brought up to date."""
    return ENTRY.sub(lambda match: entry(match[1]), page).rstrip() + "\n"


def entry(name: str) -> str:
    """Write one object's heading, signature and docstring."""
    subject = pkgutil.resolve_name(f"helpers.{name}")
    parts = [f"### {name}", f'<div id="helpers.{name}"></div>']
    if inspect.isroutine(subject):
        parts.append(f"```python\n{_signature(name, subject)}\n```")
    parts.append(SECTION.sub(_as_list, inspect.cleandoc(subject.__doc__)).rstrip())
    return "\n\n".join(parts) + "\n\n"


def _signature(name: str, function: Callable[..., object]) -> str:
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name not in ("self", "cls")
    ]
    call = f"{name}{inspect.Signature(parameters)}"
    return textwrap.fill(call, width=64, subsequent_indent="    ")


def _as_list(section: re.Match[str]) -> str:
    """Turn a docstring's indented `name: meaning` lines into a list."""
    items = re.sub(r"(?m)^    (\S+):", r"- `\1`:", section[2])
    return f"**{section[1]}**\n\n{re.sub(r'(?m)^ +', '  ', items)}"


if __name__ == "__main__":
    PAGE.write_text(filled(PAGE.read_text("utf-8")), "utf-8")
