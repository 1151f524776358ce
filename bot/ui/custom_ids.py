"""Builds and parses links, which are Discord's custom ids: `route:key:mark:arguments`."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from inspect import Parameter, signature
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter, ValidationError

from bot.ui.card import PICK
from rules.errors import Refusal
from rules.text import say

UNKNOWN = say("This bot no longer knows that button. Run the command again.")
ID_LIMIT = 100
_DETACHED = "~"
# The private cards that come back once an answer which began on them is over.
Origin = Literal["waiting", "play"]
_ORIGINS: dict[str, Origin] = {"^": "waiting", "!": "play"}


@dataclass(frozen=True, slots=True)
class Press:
    """A parsed link, with whatever was picked or typed."""

    route: str
    key: str = ""
    # The record's revision when the card was drawn, or the question that it asked.
    mark: str = ""
    arguments: Sequence[str] = ()
    fields: Mapping[str, str] = field(default_factory=dict)
    detached: bool = False
    origin: Origin | None = None


def detached(link: str) -> str:
    """Marks a link as being on a message other than its record's card, which it must not redraw."""
    return link if link.startswith(_DETACHED) else _DETACHED + link


def returning(link: str, origin: Origin) -> str:
    """Marks the id of a button, menu or form as part of an answer that began at that command."""
    sign = next(sign for sign, each in _ORIGINS.items() if each == origin)
    return sign + link.lstrip("".join(_ORIGINS))


def checksum(text: str) -> str:
    """Returns a short hash of text that is too long for a link."""
    return f"{zlib.crc32(text.encode()):x}"


def parse(link: str, picked: Sequence[str] = (), fields: Mapping[str, str] | None = None) -> Press:
    """Parses a link. What follows `#` in its route only keeps ids unique, and is dropped."""
    if origin := _ORIGINS.get(link[:1]):
        return replace(parse(link[1:], picked, fields), origin=origin)
    parts = link.split(":")
    name, key, mark, *arguments = parts if len(parts) >= 3 else ("", "", "")
    name = name.partition("#")[0]
    if picked and f"{name}:{key}:{mark}" == PICK:
        return parse(",".join([picked[0], *(other.rpartition(":")[2] for other in picked[1:])]))
    bare = name.removeprefix(_DETACHED)
    return Press(bare, key, mark, [*arguments, *picked], fields or {}, bare != name)


def build(route: str, key: str, mark: object, arguments: Sequence[object]) -> str:
    """Builds a link. Only its last argument may hold a colon."""
    if not arguments:
        return f"{route}:{key}:{mark}"
    texts = list(map(_text, arguments))
    if ":" in "".join(texts[:-1]):
        raise ValueError(f"An argument of {route} has a colon in it.")
    return ":".join((route, key, str(mark), *texts))


def _text(argument: object) -> str:
    if isinstance(argument, tuple):
        values, defaults = list(argument), list(getattr(argument, "_field_defaults", {}).values())
        while defaults and values[-1] == defaults.pop():  # A named tuple's are filled in again.
            values.pop()
        return ",".join(map(_text, values))
    return "" if argument is None else str(int(argument) if type(argument) is bool else argument)


class ArgumentReader:
    """Converts a press's arguments to the types that a handler's parameters are annotated with."""

    def __init__(self, handler: Callable[..., Any], skipped: int) -> None:
        listed = list(signature(handler).parameters.values())[skipped:]
        self.parameters = [p for p in listed if p.kind is Parameter.POSITIONAL_OR_KEYWORD]
        hints = get_type_hints(handler)
        self.types = {p.name: hints[p.name] for p in self.parameters}
        self._needed = sum(p.default is Parameter.empty for p in self.parameters)
        self._readers = [(name, _reader(hint)) for name, hint in self.types.items()]

    def read(self, texts: Sequence[str]) -> dict[str, Any]:
        """Returns the arguments by name. An older link may leave out those that have defaults."""
        last = len(self._readers) - 1
        if len(texts) < self._needed or (texts and last < 0):
            raise Refusal(UNKNOWN)
        texts = [*texts[:last], ":".join(texts[last:])] if texts[last + 1 :] else texts
        try:
            return {
                n: reader(text) for (n, reader), text in zip(self._readers, texts, strict=False)
            }
        except ValidationError:
            raise Refusal(UNKNOWN) from None


def _reader(hint: Any) -> Callable[[str], Any]:
    if hint is str:
        return str
    validate = TypeAdapter(hint).validate_python
    if get_origin(hint) is tuple or (isinstance(hint, type) and issubclass(hint, tuple)):
        return lambda text: validate(text.split(",") if text else ())
    return (lambda text: validate(text or None)) if NoneType in get_args(hint) else validate
