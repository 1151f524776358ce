"""What an action can answer with, as plain values that know nothing of Discord's classes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import IO, Any, Literal, TypeAlias

from bot.store.records import Record
from rules.errors import Refusal

Tone = Literal["plain", "good", "bad", "waiting", "muted"]
Style = Literal["grey", "blue", "green", "red"]


@dataclass(slots=True)
class Button:
    label: str
    id: str
    style: Style = "grey"
    disabled: bool = False


@dataclass(slots=True)
class Option:
    label: str
    value: str
    hint: str = ""


@dataclass(slots=True)
class Menu:
    placeholder: str
    id: str
    options: Sequence[Option] = ()
    # A menu of the server's roles, in place of the options.
    roles: bool = False


@dataclass(slots=True)
class File:
    """An attachment. A large one waits in a temporary file, which is closed once it is sent."""

    name: str
    data: bytes | IO[bytes]

    def read(self) -> bytes:
        if isinstance(self.data, bytes):
            return self.data
        self.data.seek(0)
        return self.data.read()

    def close(self) -> None:
        if not isinstance(self.data, bytes):
            self.data.close()


Row: TypeAlias = Sequence[Button] | Menu


@dataclass(slots=True)
class Card:
    """`title`, `lines` and `fields` are Markdown, so users' text goes through `plain` first."""

    title: str = ""
    lines: Sequence[str] = ()
    fields: Sequence[tuple[str, str]] = ()
    rows: Sequence[Row] = ()
    # Discord shows these two as typed.
    heading: str = ""
    footer: str = ""
    tone: Tone = "plain"
    picture: bytes | None = None
    file: File | None = None
    private: bool = False
    # Members who are awaited. They are named above the card, and notified when it is posted.
    ping: Sequence[int] = ()


@dataclass(slots=True)
class Field:
    key: str
    label: str
    value: str = ""
    hint: str = ""
    long: bool = False
    required: bool = False
    options: tuple[Option, ...] = ()


@dataclass(slots=True)
class Form:
    title: str
    id: str
    fields: tuple[Field, ...]


@dataclass(slots=True)
class Show:
    """Post a record's card. With `over`, it takes the place of that other record's card."""

    record: Record[Any]
    over: Record[Any] | None = None


Reply: TypeAlias = Card | Form | Show | Sequence[Card | Show] | None


class FormRefused(Refusal):
    """A refusal that offers the form again, as it was filled in."""

    def __init__(self, reason: str, form: Form) -> None:
        super().__init__(reason)
        self.form = form


@contextmanager
def keeping(form: Form, typed: Mapping[str, str]) -> Iterator[None]:
    """If the block refuses, what was typed into the form is not lost."""
    try:
        yield
    except Refusal as refusal:
        fields = tuple(replace(field, value=typed.get(field.key, "")) for field in form.fields)
        raise FormRefused(str(refusal), replace(form, fields=fields)) from refusal


def press(route: str, record: Record[Any] | None = None, *args: object) -> str:
    """A component's id. It holds all that its press needs, so it works after any restart."""
    key, rev = (record.key, record.rev) if record else ("", 0)
    return ":".join(map(str, (route, key, rev, *args)))
