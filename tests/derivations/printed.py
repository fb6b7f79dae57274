"""Find the formulas that the book displays."""

import re
from dataclasses import dataclass

from book import markdown, without_code_blocks

HEADING_OR_FORMULA = re.compile(r"^#+ ([^\n]+)|\$\$(.+?)\$\$", flags=re.M | re.S)


@dataclass(frozen=True)
class Formula:
    section: str
    lead_in: str  # the text since the last heading or formula
    tex: str

    def is_at(self, address):
        """An address is a heading, or "..." and some words of the lead-in."""
        if address.startswith("..."):
            return address.removeprefix("...") in self.lead_in
        return address == self.section


def one_line(text):
    return " ".join(text.split())


def formulas_in(page):
    text = without_code_blocks(markdown(page))
    formulas, section, start = [], "", 0
    for match in HEADING_OR_FORMULA.finditer(text):
        heading, tex = match.groups()
        if heading:
            section = heading.strip()
        else:
            lead_in = one_line(text[start : match.start()])
            formulas.append(Formula(section, lead_in, one_line(tex)))
        start = match.end()
    return formulas
