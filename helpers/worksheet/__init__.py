"""What chapter 15 needs to take any two columns to a written conclusion."""

from helpers.worksheet.conclusion import caption, conclude, supports_bands
from helpers.worksheet.diagnosis import Diagnosis, diagnose
from helpers.worksheet.fonts import use_fonts_for
from helpers.worksheet.variable import Variable

__all__ = [
    "Diagnosis",
    "Variable",
    "caption",
    "conclude",
    "diagnose",
    "supports_bands",
    "use_fonts_for",
]
