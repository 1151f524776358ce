"""The games' own names. A sheet holds them in English, beside those that users make up."""

from collections.abc import Mapping
from typing import TypeVar

from rules.text import Message, Term, Text, Unfilled, exact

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


def find_named(missing: Unfilled, typed: str, things: Mapping[str, T], advice: Text = "") -> T:
    """Finds a thing as `exact` does, and suggests the game's own names as terms."""
    return exact(missing, typed, things, advice, shown)
