"""Write a formula as it would be typed, so that a search for R² finds $R^2$."""

from bs4 import Tag

SUPERSCRIPTS = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304"}


def as_text(mathml: Tag) -> str:
    parts = [as_text(child) for child in mathml.children if isinstance(child, Tag)]
    match mathml.name, parts:
        case "msup", [base, power] if power.lstrip("−").isdigit():
            return base + power.translate(SUPERSCRIPTS)
        case "msup", [base, power]:
            return f"{base}^{power}"
        case "msub", [base, index]:
            return f"{base}_{index}"
        case "msubsup", [base, index, power]:
            return f"{base}_{index}{power.translate(SUPERSCRIPTS)}"
        case "mover", [base, accent]:
            return base + ACCENTS.get(accent, accent)
        case "mfrac", [top, bottom]:
            return f"({top})/({bottom})"
        case "msqrt", _:
            return f"√({''.join(parts)})"
        case "mo", _ if mathml.get_text() in "=≈<>≤≥+×":
            return f" {mathml.get_text()} "
    return "".join(parts) or mathml.get_text()
