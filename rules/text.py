"""Reading text as people type it, and the small wordings that all games share."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from rules.errors import Refusal, Unknown

T = TypeVar("T")

NAME_LIMIT = 60
NOTE_LIMIT = 300

_LOOKALIKES = str.maketrans(
    {**dict.fromkeys("‘’ʼ′", "'"), **dict.fromkeys("“”„", '"'), **dict.fromkeys("−–—‐‑‒﹣", "-")}
    # Full-width forms only: NFKC would also read d6² as d62.
    | {chr(0xFF01 + offset): chr(0x21 + offset) for offset in range(94)}
)
_JOINERS = "\u200c\u200d"


def tidy(text: str) -> str:
    """One line, without control, direction or invisible characters."""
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
    """Tidy text with the dashes, quotes and digits of a plain keyboard."""
    return tidy(text.translate(_LOOKALIKES).replace("\u200c", "").replace("\u200d", ""))


@lru_cache(maxsize=2048)
def fold(text: str) -> str:
    """The form in which two names count as the same."""
    return straighten(text).casefold()


def bounded(what: str, text: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal(f"{what} can be {limit:,} characters at most; this one has {len(text):,}.")
    return text


def clean_name(text: str, what: str = "A name", limit: int = NAME_LIMIT) -> str:
    name = tidy(bounded(what, text.strip(), limit))
    if not fold(name):
        raise Refusal(f"{what} cannot be empty.")
    return name


def clean_note(text: str | None) -> str:
    return tidy(bounded("A note", text or "", NOTE_LIMIT))


def clip(text: str, limit: int) -> str:
    """Shorten to `limit` UTF-16 units, the strictest way of counting characters."""
    if len(text) * 2 <= limit or width(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: max(0, limit - 1) * 2]
    return kept.decode("utf-16-le", "ignore").rstrip("\\") + "…"


def width(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def quote(text: str) -> str:
    return f"“{clip(tidy(text), 80)}”"


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """Up to three names that the typist may have meant."""
    by_fold = {fold(name): name for name in names}
    wanted = fold(typed[:100])
    close = difflib.get_close_matches(wanted, by_fold, cutoff=cutoff)
    begun = [key for key in by_fold if wanted and key.startswith(wanted)]
    return [by_fold[key] for key in dict.fromkeys(begun + close)][:3]


def unknown(what: str, typed: str, names: Iterable[str], advice: str = "") -> Refusal:
    """A refusal that suggests the near match, or else gives the advice."""
    near = nearest(typed, names)
    hint = f"Did you mean {listing(near, 'or')}?" if near else advice
    return Unknown(f"There is no {what} called {quote(typed)}. {hint}".strip())


def exact(what: str, typed: str, things: Mapping[str, T], advice: str = "") -> T:
    """The thing of that name. Names that users chose are never guessed at."""
    wanted = fold(typed[:200])
    for name, thing in things.items():
        if fold(name) == wanted:
            return thing
    raise unknown(what, typed, things, advice)


def _words(name: str) -> list[str]:
    return fold(name).replace("-", " ").replace("_", " ").replace(".", " ").split()


def candidates(typed: str, terms: Mapping[str, T]) -> list[T]:
    """The book's terms that the text spells out or, failing that, begins word by word."""
    words = _words(typed[:100])
    spelled = {name: _words(name) for name in terms}
    found = [name for name, full in spelled.items() if "".join(full) == "".join(words)]
    found = found or [
        name
        for name, full in spelled.items()
        if 0 < len(words) <= len(full) and all(map(str.startswith, full, words))
    ]
    return list(dict.fromkeys(terms[name] for name in found))


def term(what: str, typed: str, terms: Mapping[str, T], advice: str = "") -> T:
    """One of the book's terms, whole or shortened."""
    found = candidates(typed, terms)
    if not found:
        raise unknown(what, typed, terms, advice)
    if len(found) > 1:
        names = [next(name for name in terms if terms[name] == thing) for thing in found]
        raise Refusal(f"{quote(typed)} could be {listing(names, 'or')}. Type a little more.")
    return found[0]


def whole_number(what: str, text: str) -> int:
    typed = straighten(text)
    if not re.fullmatch(r"[+-]? ?[0-9]{1,9}", typed):
        raise Refusal(f"{what} must be a whole number, not {quote(text)}.")
    return int(typed.replace(" ", ""))


def listing(items: Iterable[str], last: str = "and") -> str:
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{minus(number)} {noun if number == 1 else plural or noun + 's'}"


def successes(number: int) -> str:
    return count(number, "success", "successes")


def minus(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else minus(number)


def percent(chance: Fraction) -> str:
    """A chance to one decimal, which never rounds a possibility into a certainty."""
    if 0 < chance < Fraction(1, 2000):
        return "<0.1%"
    if Fraction(1999, 2000) <= chance < 1:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}%"
