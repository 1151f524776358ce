"""The language that is being typed in, and how its words are compared with a game's terms."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from contextvars import ContextVar
from functools import lru_cache

from rules.context import set_for_block
from rules.messages.language import ENGLISH, Language
from rules.messages.storage import Text
from rules.messages.values import words
from rules.text.letters import fold, unaccented

# A word, a number, or a mark other than those that people put in a name or leave out.
TOKEN = re.compile(r"[^\W\d_]+|\d+|[^\w \u00a0\u202f.'’\\-]|_")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_language: ContextVar[Language] = ContextVar("typed language", default=ENGLISH)


def typed_in(language: Language) -> AbstractContextManager[None]:
    """Has every reader in the block take that language, as well as English."""
    return set_for_block(_language, language)


def typed_language() -> Language:
    return _language.get()


@lru_cache(maxsize=2048)
def spelling(text: str) -> tuple[str, ...]:
    """Returns text as terms are compared: word by word, without case or accents."""
    return tuple(TOKEN.findall(unaccented(text)))


@lru_cache(maxsize=4096)
def spellings(term: Text, language: Language) -> frozenset[tuple[str, ...]]:
    """Returns the ways to type a term in a language, as `Stärke` and `Staerke` both are."""
    said = fold(words(term, language))
    return frozenset([spelling(said), spelling(said.translate(_UMLAUTS))])


def in_english(typed: str, labels: Mapping[str, Text]) -> str:
    """Returns the name whose label was typed in the table's language, or else what was typed.

    A label that is a plain string is a user's own name, and comes first.
    """
    language = typed_language()
    if language is ENGLISH or any(
        isinstance(n, str) and fold(n) == fold(typed) for n in labels.values()
    ):
        return typed
    wanted = spelling(typed[:400])
    terms = ((name, label) for name, label in labels.items() if not isinstance(label, str))
    return next((name for name, label in terms if wanted in spellings(label, language)), typed)


def to_type(label: Text, english: str = "") -> str:
    """Returns a label as this table would type it, where in English that may be another word."""
    language = typed_language()
    return english if english and language is ENGLISH else words(label, language)


def english_dice(text: str) -> str:
    """Writes `2W6` as `2d6`, at a table whose language has that letter."""
    if (letter := typed_language().die) == ENGLISH.die:
        return text
    return re.sub(rf"(?i)(?:(?<![^\W\d])|(?<=[0-9]x)){letter}(?=[0-9%(]|f\b)", ENGLISH.die, text)
