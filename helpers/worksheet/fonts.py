"""Find fonts for labels that Matplotlib's own font cannot draw, such as Chinese."""

import contextlib
import warnings

import matplotlib as mpl
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

# Tried first. Many fonts have Chinese characters, but some in Japanese forms.
PREFERRED = ["Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB"]


def use_fonts_for(*labels: str) -> None:
    """Add installed fonts to Matplotlib's list until the labels can be drawn.

    If some character is in none of them, print one note in place of a warning
    from every plot.
    """
    families = list(mpl.rcParams["font.family"])
    upright = {
        font.name: font.fname
        for font in fontManager.ttflist
        if font.style == "normal" and font.weight in (400, "normal")
        if "LastResort" not in font.name.replace(" ", "")  # which draws only boxes
    }
    others = sorted(upright.items(), key=lambda font: (font[0] not in PREFERRED, font))
    current = [(name, findfont(FontProperties(family=[name]))) for name in families]
    lacking = {char for char in "".join(labels) if not char.isspace()}
    for family, path in current + others:
        with contextlib.suppress(OSError, RuntimeError):  # removed or damaged
            if drawn := {c for c in lacking if get_font(path).get_char_index(ord(c))}:
                families.append(family)
                lacking -= drawn
    mpl.rcParams["font.family"] = list(dict.fromkeys(families))
    for char in lacking:
        warnings.filterwarnings("ignore", f"Glyph {ord(char)} ")
    if lacking:
        print(
            f"Matplotlib knows no font with {''.join(sorted(lacking))}, so plots will "
            "show boxes instead. Install one (Noto Sans CJK for Chinese), delete the "
            "folder named by matplotlib.get_cachedir() and restart the kernel."
        )
