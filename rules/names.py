"""The games' own names. A sheet holds them in English, beside those that users make up."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rules.messages.language import Language
from rules.text import Message, Term, Text, Unfilled, as_typed, exact, typed_language
from rules.text.anglicised import is_being_read
from rules.text.spelling import spelling, spellings

T = TypeVar("T")
# Each table adds its own as it is imported, since the tables are made of what shows them.
_OWN: dict[str, Message] = {}


def own(name: Text) -> str:
    """Notes a name or a description as the game's, and returns the English that a sheet holds."""
    if english := str(name):
        _OWN[english] = name if isinstance(name, Message) else Term(name)
    return english


def all_own(*names: str) -> tuple[str, ...]:
    """Notes several names as the game's, and returns them."""
    return tuple(map(own, names))


def shown(name: str) -> Text:
    """Returns one of the game's own names as a term, and any other as it was typed."""
    return _OWN.get(name, name)


def as_name(part: str) -> str:
    """Returns typed words as a sheet holds them: the game's own in English, and others as typed."""
    if not is_being_read():
        return part
    typed = as_typed(part)
    fitting = own_names([typed]) or [typed]
    return part if part in fitting else fitting[0]


def own_names(typed: Iterable[str]) -> list[str]:
    """Returns the English of those that are the game's own names, in the table's language."""
    known = _by_spelling(typed_language(), len(_OWN))
    return [name for each in typed for name in known.get(spelling(each), ())]


@lru_cache(maxsize=16)
def _by_spelling(language: Language, _how_many: int) -> dict[tuple[str, ...], list[str]]:
    found: dict[tuple[str, ...], list[str]] = {}
    for english, term in _OWN.items():
        for each in spellings(term, language):
            found.setdefault(each, []).append(english)
    return found


def find_named(missing: Unfilled, typed: str, things: Mapping[str, T], advice: Text = "") -> T:
    """Finds a thing as `exact` does, and suggests the game's own names as terms."""
    return exact(missing, typed, things, advice, shown)
