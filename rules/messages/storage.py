"""Messages as JSON, and the types of the fields that store them.

A stored sentence holds its own English, so it still reads after the code's has been reworded.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

from rules.messages.references import Attributed, Name, Typed
from rules.messages.values import (
    Joined,
    Listing,
    Message,
    Notation,
    Sentence,
    Shortened,
    Slot,
    Term,
    Value,
    parse,
)

NAME, TYPED, WHOSE = "@name", "@typed", "whose"
# A file could otherwise hold a few nested sentences whose words would fill the memory.
_DEEPEST, _LONGEST = 24, 200_000
_UNREADABLE = "That is not a stored message."


def dump(value: Value) -> Any:
    """Returns a message, or anything that one holds, as a JSON value."""
    if not isinstance(value, Message):
        if isinstance(value, Attributed) and value.whose:
            return {NAME if isinstance(value, Name) else TYPED: str(value), WHOSE: value.whose}
        return value
    match value:
        case Sentence():
            said = {"@say": value.english} | ({"@many": value.many} if value.many else {})
            return said | {name: dump(argument) for name, argument in value.arguments}
        case Term():
            return {"@term": str(value.english)}
        case Notation():
            return {"@dice": value.english}
        case Joined():
            return {"@join": value.separator, "parts": list(map(dump, value.parts))}
        case Listing():
            return {"@list": value.conjunction, "parts": list(map(dump, value.parts))}
        case Shortened():
            return {"@clip": value.limit, "whole": dump(value.whole)}
    raise TypeError(f"A {type(value).__name__} is only for cards, and cannot be stored.")


def load(data: Any) -> Message | str:
    """Reads what `dump` made of a message. Raises `ValueError` for anything else.

    Nothing that was stored is Markdown, so a plain string comes back as a `Typed` of nobody's.
    """
    if isinstance(data, str):
        return Typed(data)
    value, length = _load(data, _DEEPEST)
    if length > _LONGEST or not isinstance(value, Message | str):
        raise ValueError(_UNREADABLE)
    return value


def _load(data: Any, depth: int) -> tuple[Value, int]:
    """Returns a value, and about how long its words are."""
    if type(data) is str:
        return data, len(data) + 1
    if type(data) in (int, float) and abs(data) < 2**63:
        return data, 20
    match data if depth else None:
        case {"@say": str(english), **given} if isinstance(many := given.pop("@many", ""), str):
            read = {str(name): _load(each, depth - 1) for name, each in given.items()}
            slots = [p.name for p in (*parse(english), *parse(many)) if isinstance(p, Slot)]
            length = len(english + many) + sum(read[name][1] for name in slots if name in read)
            return Sentence(english, tuple((name, read[name][0]) for name in read), many), length
        case {"@name": str(text), "whose": str(whose)}:
            return Name(text, whose), len(text) + 1
        case {"@term": str(english)}:
            return Term(english), len(english) + 1
        case {"@dice": str(english)}:
            return Notation(english), len(english) + 1
        case {"@typed": str(text), "whose": str(whose)}:
            return Typed(text, whose), len(text) + 1
        case {"@join": str(separator), "parts": list(listed)}:
            parts, length = _load_all(listed, depth - 1)
            return Joined(separator, parts), length + len(separator) * len(parts)
        case {"@list": "and" | "or" as conjunction, "parts": list(listed)}:
            parts, length = _load_all(listed, depth - 1)
            return Listing(conjunction, parts), length
        case {"@clip": int(limit), "whole": inner}:
            whole, length = _load(inner, depth - 1)
            return Shortened(limit, whole), length
    raise ValueError(_UNREADABLE)


def _load_all(listed: list[Any], depth: int) -> tuple[tuple[Value, ...], int]:
    read = [_load(each, depth) for each in listed]
    return tuple(value for value, _ in read), 1 + sum(length for _, length in read)


def _load_reference(data: Any) -> str:
    if not isinstance(value := load(data), str):
        raise ValueError(_UNREADABLE)
    return value


@dataclass(frozen=True)
class StoredAs:
    """Tells pydantic how a field is stored. Its hooks take plain dicts, so rules need no import."""

    read: Callable[[Any], object]

    def __get_pydantic_core_schema__(self, _type: object, _handler: object) -> dict[str, Any]:
        return {
            "type": "function-plain",
            "function": {"type": "no-info", "function": self.read},
            "serialization": {"type": "function-plain", "function": dump},
        }

    def __get_pydantic_json_schema__(self, _schema: object, _handler: object) -> dict[str, Any]:
        return {"format": "message"}


# Anything that a person reads. A plain `str` is shown as it is, in every language.
Text: TypeAlias = Annotated[Message | str, StoredAs(load)]
# A name or a note: a string that is stored with whose it is.
Reference: TypeAlias = Annotated[str, StoredAs(_load_reference)]
