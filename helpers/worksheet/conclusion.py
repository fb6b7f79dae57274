"""Put a diagnosed fit into words, claiming no more than the data support."""

import html
import re
import textwrap
import tomllib
from pathlib import Path

import numpy as np

from helpers import fit_line
from helpers.worksheet.diagnosis import Diagnosis
from helpers.worksheet.variable import Variable, format_number

WORDS = tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))
SENTENCES, FINDINGS = WORDS["sentences"], WORDS["findings"]
PATTERNS = ["curvature", "unequal variance", "autocorrelation"]
LIMITS = {"1.000": "> 0.999", "0.000": "< 0.001", "nan": "undefined"}


class Paragraphs(str):
    """Plain text that a notebook shows as paragraphs, wrapped to fit the page."""

    __repr__ = str.__str__

    def _repr_html_(self) -> str:
        # Spans stop MathJax from taking the $ or \ in a column's name for maths.
        text = re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(self))
        paragraphs = text.replace("\n\n", "</p><p>")
        return f"<blockquote><p>{paragraphs}</p></blockquote>"


def objection(diagnosis: Diagnosis) -> str | None:
    """Return the verdict against the slope's interval, if there is one."""
    found = (FINDINGS[name] for name in FINDINGS if name in diagnosis.findings)
    return next((each["verdict"] for each in found if "verdict" in each), None)


def supports_bands(diagnosis: Diagnosis) -> bool:
    """Say whether the usual confidence and prediction bands can be defended."""
    doubts = {"unequal variance", "short series"}.intersection(diagnosis.findings)
    return not (objection(diagnosis) or doubts)


def conclude(
    x: Variable, y: Variable, diagnosis: Diagnosis, dropped: int = 0, source: str = ""
) -> str:
    """Write a conclusion from the diagnosis of y against x, to print or display.

    `dropped` is the number of rows that were left out for a missing value, and
    `source` the name of the file.
    """
    findings, verdict = diagnosis.findings, objection(diagnosis)
    facts = _facts(x, y, diagnosis)
    facts |= {"dropped": dropped, "of_source": source and f" of {source}"}
    low, high = diagnosis.slope_interval
    opening = SENTENCES["no_slope" if low <= 0 <= high else "slope"]
    opening += SENTENCES["cautions"] if findings else ""
    paragraphs = [verdict or opening, SENTENCES["rows"]]
    if {"constant y", "curvature"}.isdisjoint(findings):
        paragraphs.append(SENTENCES["no_interval" if verdict else "interval"])
    for name in findings:
        if not verdict or "verdict" in FINDINGS[name]:  # no interval, so no cautions
            paragraphs.append(f"{name.capitalize()}. {FINDINGS[name]['text']}")
    paragraphs += [SENTENCES[key] for key in ("tested", "untested") if facts[key]]
    wrap = textwrap.TextWrapper(68, break_long_words=False, break_on_hyphens=False)
    return Paragraphs("\n\n".join(wrap.fill(p.format_map(facts)) for p in paragraphs))


def caption(x: Variable, y: Variable, diagnosis: Diagnosis) -> str:
    """Write a figure's heading: the equation, R², and the slope or the objection."""
    fit, facts = diagnosis.fit, _facts(x, y, diagnosis)
    step = np.ptp(y.values) / 100  # enough digits to redraw the line, even far from 0
    a = format_number(fit.intercept, step)
    b = format_number(abs(fit.slope), step / abs(x.values).max())
    equation = f"y = {a} {'-' if fit.slope < 0 else '+'} {b} x"
    below = textwrap.fill(objection(diagnosis) or f"Slope {facts['slope']}", 64)
    return f"{equation}     R² {facts['r_squared']}     n = {fit.n}\n{below}"


def _facts(x: Variable, y: Variable, diagnosis: Diagnosis) -> dict[str, object]:
    """Write out everything that a sentence may mention."""
    fit, far, findings = diagnosis.fit, diagnosis.outliers, diagnosis.findings
    units = f"{y.with_unit('')} per {x.unit or f'unit of {x.name}'}".lstrip()
    slope = f"{fit.slope:z.4g} {units}"
    if not objection(diagnosis):
        ends = diagnosis.slope_interval
        kind = "widened 95%" if far.size or "short series" in findings else "95%"
        kind += " HC3" if "unequal variance" in findings else ""
        slope = f"{format_number(fit.slope, np.ptp(ends) / 2)} {units}"
        slope += f" ({kind} confidence interval {_span(ends)})"
    rest = np.delete(x.values, far), np.delete(y.values, far)
    has_line = len(np.unique(rest[0])) > 1
    points = [
        f"{x.name} = {x.show(x.values[row])}, {y.name} = {y.show(y.values[row])}"
        for row in far[:4]
    ]
    tested = "; ".join(f"{t}, p {_bounded(p)}" for t, p in diagnosis.p_values.items())
    return {
        "x": x.name,
        "y": y.name,
        "n": fit.n,
        "first": x.show(x.values.min()),
        "last": x.show(x.values.max()),
        "rises": "rises" if fit.slope > 0 else "falls",
        "slope": slope,
        "usual": _span(fit.slope_interval()),
        "r_squared": _bounded(fit.r_squared),
        "scatter": y.with_unit(format_number(fit.residual_std, fit.residual_std)),
        "outliers": far.size,
        "points": "; ".join(points) + ("; and more" if far.size > 4 else ""),
        "without": f"{fit_line(*rest).slope:z.4g} {units}" if has_line else "undefined",
        "tested": tested,
        "untested": ", ".join(each for each in PATTERNS if each not in tested),
    }


def _span(ends: tuple[float, float]) -> str:
    return " to ".join(format_number(end, np.ptp(ends) / 2) for end in ends)


def _bounded(share: float) -> str:
    """Write "= 0.123", but never round to exactly 0 or 1."""
    return LIMITS.get(text := f"{share:.3f}", f"= {text}")
