"""Making messages. The English must be a literal, so that the catalogue can be collected."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol, TypeAlias

from rules.messages.language import Conjunction
from rules.messages.storage import Text
from rules.messages.values import Joined, Listing, Message, Sentence, Shortened, Value


class Described(Protocol):
    """A value that has a message of its own, such as a status or an event."""

    @property
    def text(self) -> Text: ...


Argument: TypeAlias = Message | str | float | Described


def _value(argument: Argument) -> Value:
    return getattr(argument, "text", argument)  # type: ignore[arg-type]


_constant = lru_cache(maxsize=4096)(Sentence)


def say(english: str, /, **arguments: Argument) -> Message:
    """Returns a whole sentence or label, as in `say("{who} takes {n}.", who=name, n=3)`.

    A number's slot can have a form: `{n:,}`, `{n:.1f}`, `{n:.0%}`, `{n:+}` for its sign, or `{n:-}`
    for a true minus sign.
    """
    if not arguments:
        return _constant(english)
    return Sentence(english, tuple([(name, _value(each)) for name, each in arguments.items()]))


def plural(n: float, one: str, many: str, /, **arguments: Argument) -> Message:
    """Returns a sentence that depends on a count, as in `plural(2, "{n} die", "{n} dice")`."""
    given = [(name, _value(each)) for name, each in arguments.items()]
    return Sentence(one, (("n", n), *given), many)


def join(separator: str, parts: Iterable[Argument | None]) -> Text:
    """Puts punctuation between parts that each stand alone. Empty ones are left out."""
    values = [_value(part) for part in parts if part is not None]
    kept = tuple([value for value in values if value or value == 0])
    if len(kept) == 1 and isinstance(kept[0], Message):
        return kept[0]
    return Joined(separator, kept) if kept else ""


def sentences(*parts: Argument | None) -> Text:
    """Runs whole sentences together as a paragraph. Empty ones are left out."""
    return join(" ", parts)


def listing(items: Iterable[Argument], last: Conjunction = "and") -> Text:
    """Lists items, as in “Jin, Okoro and Kade”."""
    parts = tuple(map(_value, items))
    return Listing(last, parts) if parts else ""


def shorten(text: Argument, limit: int) -> Text:
    """Returns a message that is cut to that many characters when it is put into words."""
    return Shortened(limit, value) if (value := _value(text)) != "" else ""
