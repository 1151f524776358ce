"""Normalises typed text, so that it can be shown and compared."""

import unicodedata
from functools import lru_cache

_LOOKALIKES = str.maketrans(
    {**dict.fromkeys("‘’ʼ′", "'"), **dict.fromkeys("“”„", '"'), **dict.fromkeys("−–—‐‑‒﹣", "-")}
    # Full-width forms only: NFKC would also read d6² as d62.
    | {chr(0xFF01 + offset): chr(0x21 + offset) for offset in range(94)}
)
_JOINERS = "\u200c\u200d"


def tidy(text: str) -> str:
    """Returns the text on one line, without control, direction or invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = "".join(
            letter
            for letter in unicodedata.normalize("NFC", text)
            if letter.isspace()
            or letter in _JOINERS  # Emoji and several scripts need them.
            or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
        )
    return " ".join(text.split())


def straighten(text: str) -> str:
    """Returns tidy text with the dashes, quotes and digits of a plain keyboard."""
    return tidy(text.translate(_LOOKALIKES).replace("\u200c", "").replace("\u200d", ""))


@lru_cache(maxsize=2048)
def fold(text: str) -> str:
    """Returns the straightened, case-folded form in which names are compared."""
    return straighten(text).casefold()


@lru_cache(maxsize=2048)
def unaccented(text: str) -> str:
    """Returns the folded text without its accents, in which a game's terms are compared."""
    if (folded := fold(text)).isascii():
        return folded
    parts = unicodedata.normalize("NFD", folded.replace("œ", "oe"))
    return "".join([each for each in parts if not "\u0300" <= each <= "\u036f"])
