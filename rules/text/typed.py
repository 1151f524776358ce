"""Validates typed names, notes and numbers."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from rules.errors import Refusal
from rules.messages.compose import say
from rules.messages.storage import Text
from rules.text.letters import fold, straighten, tidy
from rules.text.wording import quote

NAME_LIMIT = 60
NOTE_LIMIT = 300
_A_NAME = say("A name")


def bounded(what: Text, text: str, limit: int) -> str:
    """Returns the text, or refuses it if it is longer than the limit."""
    if len(text) > limit:
        raise Refusal(
            "{what} can be {limit:,} characters at most; this one has {length:,}.",
            what=what,
            limit=limit,
            length=len(text),
        )
    return text


def clean_name(text: str, what: Text = _A_NAME, limit: int = NAME_LIMIT) -> str:
    """Returns a tidy name, and refuses one that is empty or too long."""
    name = tidy(bounded(what, text.strip(), limit))
    if not fold(name):
        raise Refusal("{what} cannot be empty.", what=what)
    return name


def numbered(name: str) -> Iterator[str]:
    """Yields the name and then numbered forms of it, without end: Guard, Guard 2, Guard 3."""
    yield name
    for number in count(2):
        yield f"{name[: NAME_LIMIT - 3]} {number}"


def free_name(name: str, taken: Iterable[str]) -> str:
    """Returns the name or, if it is taken, the name with a number."""
    folded = set(map(fold, taken))
    return next(each for each in numbered(name) if fold(each) not in folded)


def clean_note(text: str | None) -> str:
    """Returns a tidy note, which may be empty."""
    return tidy(bounded(say("A note"), text or "", NOTE_LIMIT))


def whole_number(what: Text, text: str) -> int:
    """Parses a whole number, with or without a sign."""
    typed = straighten(text)
    if not re.fullmatch(r"[+-]? ?[0-9]{1,9}", typed):
        raise Refusal("{what} must be a whole number, not {typed}.", what=what, typed=quote(text))
    return int(typed.replace(" ", ""))
