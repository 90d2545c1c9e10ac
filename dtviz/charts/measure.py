"""How wide text is in the app's typeface, and where to break it."""

import re
import unicodedata
from functools import lru_cache

FONT = 15  # pixels
LEAST_FONT = 14

# Source Sans 3's advances from space to tilde, in hundredths of an em, at weights 400 and 600.
_REGULAR = (
    "20 29 43 50 50 83 61 25 31 31 42 50 25 32 25 35 50 50 50 50 50 50 50 50 50 50 25 25 50 50 "
    "50 43 85 55 59 58 62 53 50 62 66 27 48 58 49 73 65 67 57 67 57 54 54 65 52 79 52 48 54 31 "
    "35 31 50 50 55 51 56 46 56 50 30 51 55 25 25 50 26 83 55 55 56 56 35 42 34 55 47 72 45 47 "
    "43 31 25 31 50 "
)
_SEMIBOLD = (
    "20 32 49 52 52 85 64 28 33 33 44 52 28 33 28 35 52 52 52 52 52 52 52 52 52 52 28 28 52 52 "
    "52 45 88 56 60 58 63 54 51 63 67 29 50 60 51 75 66 68 59 68 60 55 55 66 54 80 55 51 54 33 "
    "35 33 52 50 55 52 57 47 57 51 32 52 56 27 27 53 28 85 56 55 57 57 38 44 37 56 50 75 49 50 "
    "45 33 26 33 52 "
)
_ASCII = [[int(width) / 100 for width in table.split()] for table in (_REGULAR, _SEMIBOLD)]

# A line may end after a space or a joining sign, or within a long run of camelCase or CJK.
# A last word stays with its number: "7 rows".
_CJK = "[\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef]"
_BREAK = re.compile(
    r"(?<= )(?![ ·])(?!(?<=\d )[^\W\d]+$)"
    r"|(?<=\w{3}[-_/])(?=\w{3})|(?<=[a-z]{4})(?=[A-Z][a-z]{3})"
    rf"|(?<={_CJK}{{2}})(?={_CJK}{{2}})"
)
# A sign stays with its value: "≤ 75".
_SIGN = re.compile(r"[≤≥<>=→±+] ")


def _char_ems(char: str, bold: bool) -> float:
    base = unicodedata.normalize("NFD", char)[0]
    if " " <= base <= "~":
        return _ASCII[bold][ord(base) - 32]
    if unicodedata.combining(char):
        return 0
    if char in "≤≥×−·":
        return 0.3 if char == "·" else 0.54
    narrow = char.isalpha() and unicodedata.east_asian_width(char) not in "WF"
    return (0.72 if char.isupper() else 0.6) if narrow else 1


@lru_cache(1 << 14)
def _ems(text: str, bold: bool) -> float:
    return sum(_char_ems(char, bold) for char in text)


def text_width(text: str, size: float = FONT, bold: bool = False) -> float:
    """The pixels that one line takes. Bold is weight 600."""
    return size * _ems(text, bold)


@lru_cache(1 << 12)
def _pieces(text: str) -> list[str]:
    """The runs that a line does not break."""
    pieces = [""]
    for piece in _BREAK.split(" ".join(text.split())):
        if _SIGN.fullmatch(pieces[-1]) or not pieces[-1]:
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return pieces


def least_width(text: str, size: float = FONT, bold: bool = False) -> float:
    """The narrowest that some text wraps to with every word whole."""
    return max(text_width(piece.strip(), size, bold) for piece in _pieces(text))


@lru_cache(1 << 14)
def wrap(text: str, width: float, size: float = FONT, bold: bool = False) -> tuple[str, ...]:
    """All of the text, in lines no wider than `width`. Only a wider word is broken."""

    def fits(line: str) -> bool:
        return text_width(line.rstrip(), size, bold) <= width

    lines = [""]
    for piece in _pieces(text):
        for part in [piece] if fits(piece) else piece:
            if lines[-1] and not fits(lines[-1] + part):
                lines.append("")
            lines[-1] += part
    return tuple(line.strip() for line in lines if line.strip())
