"""The installed fonts that a figure's labels need. A saved PDF or PNG cannot lean on the browser's."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from matplotlib import font_manager

USUAL = "DejaVu Sans"


def _covered(path: str, characters: set[str]) -> set[str]:
    with suppress(RuntimeError, OSError):  # Not every font file can be read.
        font = font_manager.get_font(path)
        return {each for each in characters if font.get_char_index(ord(each))} if font.scalable else set()
    return set()


def fonts_for(labels: Iterable[str]) -> tuple[list[str], set[str]]:
    """The families to draw with, in order; and the characters that no installed font has."""
    families, missing = [USUAL], {each for label in labels for each in label if not each.isspace()}
    missing -= _covered(font_manager.findfont(USUAL), missing)

    def plainest_first(path: str) -> tuple[bool, bool, str]:
        name = Path(path).stem.lower()
        return any(style in name for style in ("bold", "italic", "light", "thin", "black")), "sans" not in name, path

    for path in sorted(font_manager.findSystemFonts(), key=plainest_first) if missing else ():
        if "lastresort" not in path.lower() and "emoji" not in path.lower() and (found := _covered(path, missing)):
            font_manager.fontManager.addfont(path)  # Matplotlib's own list may be older than the font.
            families.append(font_manager.get_font(path).family_name)
            missing -= found
        if not missing:
            break
    return families, missing
