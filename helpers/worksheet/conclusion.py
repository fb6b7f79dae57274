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
LIMITS = {"1.000": "above 0.999", "0.000": "below 0.001", "nan": "undefined"}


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
    return not objection(diagnosis) and "unequal variance" not in diagnosis.findings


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
    if "constant y" not in findings and "curvature" not in findings:
        paragraphs.append(SENTENCES["no_interval" if verdict else "interval"])
    paragraphs += [
        f"{name.capitalize()}. {FINDINGS[name]['text']}"
        for name in findings
        if not verdict or "verdict" in FINDINGS[name]  # no interval, so no cautions
    ]
    paragraphs += [SENTENCES[key] for key in ("tested", "untested") if facts[key]]
    wrap = textwrap.TextWrapper(68, break_long_words=False, break_on_hyphens=False)
    return Paragraphs("\n\n".join(wrap.fill(p.format_map(facts)) for p in paragraphs))


def caption(x: Variable, y: Variable, diagnosis: Diagnosis) -> str:
    """Write a figure's heading: the equation, R², and the slope or the objection."""
    fit, facts = diagnosis.fit, _facts(x, y, diagnosis)
    step = np.ptp(y.values) / 100  # enough digits to redraw the line, even far from 0
    a = format_number(fit.intercept, step)
    b = format_number(abs(fit.slope), step / abs(x.values).max())
    sign, slope = "-" if fit.slope < 0 else "+", f"Slope {facts['slope']}"
    r_squared = re.sub(r"^(?=\d)", "= ", str(facts["r_squared"]))
    first = f"y = {a} {sign} {b} x     R² {r_squared}     n = {fit.n}"
    return f"{first}\n{textwrap.fill(objection(diagnosis) or slope, 64)}"


def _facts(x: Variable, y: Variable, diagnosis: Diagnosis) -> dict[str, object]:
    """Write out everything that a sentence may mention."""

    def rate(slope: float, margin: float = 0) -> str:
        amount = format_number(slope, margin) if margin else f"{slope:z.4g}"
        return f"{y.with_unit(amount)} per {x.unit or f'unit of {x.name}'}"

    fit, far, tests = diagnosis.fit, diagnosis.outliers, diagnosis.p_values
    slope = rate(fit.slope)
    if not objection(diagnosis):
        margin = np.ptp(diagnosis.slope_interval) / 2
        ends = " to ".join(format_number(e, margin) for e in diagnosis.slope_interval)
        kind = (
            "HC3 " if {"unequal variance", "remote x"} & {*diagnosis.findings} else ""
        )
        slope = f"{rate(fit.slope, margin)} (95% {kind}confidence interval {ends})"
    points = [
        f"{x.name} = {x.show(x.values[row])}, {y.name} = {y.show(y.values[row])}"
        for row in far[:4]
    ] + [f"and {far.size - 4} more"] * (far.size > 4)
    rest = np.delete(x.values, far), np.delete(y.values, far)
    has_line = len(np.unique(rest[0])) > 1
    return {
        "x": x.name,
        "y": y.name,
        "n": fit.n,
        "first": x.show(x.values.min()),
        "last": x.show(x.values.max()),
        "rises": "rises" if fit.slope > 0 else "falls",
        "slope": slope,
        "r_squared": LIMITS.get(text := f"{fit.r_squared:.3f}", text),
        "scatter": y.with_unit(format_number(fit.residual_std, fit.residual_std)),
        "outliers": far.size,
        "points": "; ".join(points),
        "them": "that row" if far.size == 1 else "those rows",
        "without": rate(fit_line(*rest).slope) if has_line else "undefined",
        "tested": "; ".join(
            f"{test}, p {'< 0.001' if p < 0.001 else f'= {p:.2g}'}"
            for test, p in tests.items()
        ),
        "untested": ", ".join(each for each in PATTERNS if each not in str(tests)),
    }
