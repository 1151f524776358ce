"""Cards, buttons, menus and forms: the plain values that an action replies with."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from io import BufferedIOBase, BytesIO
from typing import IO, Any, Literal, TypeAlias, cast

from bot.store.records import Record
from bot.ui.pictures import Face, Picture
from rules.errors import Refusal
from rules.messages.language import Language
from rules.text import Text

Tone = Literal["plain", "good", "bad", "waiting", "muted"]
Style = Literal["grey", "blue", "green", "red"]
# The id of a menu whose options are whole links.
PICK = "pick::0"
# How many fields a form can have, and how many characters each.
FIELD_LIMIT, FIELD_LENGTH = 5, 4000


@dataclass(slots=True)
class Button:
    """A label, and the link that a route made for it."""

    label: Text
    id: str
    style: Style = "grey"
    disabled: bool = False
    # A die to show beside the label, if there is an emoji for it.
    face: Face | None = None


@dataclass(slots=True)
class Option:
    """One entry of a menu. In a menu from `markup.menu`, its value is a route's link."""

    label: Text
    value: str
    hint: Text = ""


@dataclass(slots=True)
class Menu:
    """A row with a list to pick from. It is left out if it has no options."""

    placeholder: Text
    id: str
    options: Sequence[Option] = ()
    # A menu of the server's roles, in place of the options.
    roles: bool = False
    # How many options can be picked at once.
    most: int = 1


@dataclass(slots=True)
class File:
    """An attachment. A large one waits in a temporary file, which is closed once it is sent."""

    name: str
    data: bytes | IO[bytes]

    def stream(self) -> BufferedIOBase:
        """Returns its bytes as a stream, without reading a temporary file into memory."""
        if isinstance(self.data, bytes):
            return BytesIO(self.data)
        self.data.seek(0)
        return cast(BufferedIOBase, self.data)

    def close(self) -> None:
        """Closes its temporary file, if it has one."""
        if not isinstance(self.data, bytes):
            self.data.close()


Row: TypeAlias = Sequence[Button] | Menu


@dataclass(slots=True)
class Card:
    """What one of Discord's messages shows.

    A message, a name or a note is escaped as it is drawn. Only a plain `str` is taken for Markdown,
    in `title`, `lines`, `fields` and `text`.
    """

    title: Text = ""
    lines: Sequence[Text] = ()
    fields: Sequence[tuple[Text, Text]] = ()
    rows: Sequence[Row] = ()
    # Discord shows no Markdown in these two.
    heading: Text = ""
    footer: Text = ""
    tone: Tone = "plain"
    # Below the text, which must make sense without it.
    picture: Picture | None = None
    file: File | None = None
    private: bool = False
    # Members who are awaited. They are named above the card, and notified once.
    ping: Sequence[int] = ()
    # The member whose action drew the card, who needs no notice of it.
    drawn_for: int = 0
    # Above the card, which a notification shows. It can be all that there is.
    text: Text = ""
    # A small picture in the corner. Without one, the portrait of the character with this key.
    thumbnail: Picture | None = None
    about: str = ""
    # Its game's colour, such as `#38bdf8`, which stands for the plain tone.
    accent: str = ""
    # Whether dice are shown as emoji.
    faces: bool = True
    # Whether it takes the place of the message that was pressed.
    in_place: bool = False
    # Set as it is drawn or sent, to its table's.
    language: Language | None = None

    def spoken_in(self, language: Language) -> "Card":
        """Returns the card in that language, unless it has one."""
        return self if self.language else replace(self, language=language)

    @property
    def to_ping(self) -> list[int]:
        """The members to mention, without the one whose action drew the card."""
        return [user for user in dict.fromkeys(self.ping) if user not in (0, self.drawn_for)]


@dataclass(slots=True)
class Field:
    """One box of a form, or with `options` a list. The handler gets it under its `key`."""

    key: str
    label: Text
    value: Text = ""
    hint: Text = ""
    long: bool = False
    required: bool = False
    options: tuple[Option, ...] = ()


@dataclass(slots=True)
class Form:
    """Up to five fields, sent to the route that made its link."""

    title: Text
    id: str
    fields: tuple[Field, ...]


@dataclass(slots=True)
class Show:
    """A reply that posts a record's card. With `over`, it replaces that other record's card."""

    record: Record[Any]
    over: Record[Any] | None = None


@dataclass(slots=True)
class SlowCard:
    """A reply that is slow to make, and so is made after the server's lock is released."""

    make: Callable[[], Awaitable[Card]]


Posts: TypeAlias = Sequence[Card | Show]
Reply: TypeAlias = Card | Form | SlowCard | Show | Posts | None


class FormRefused(Refusal):
    """A refusal that offers the form again, as it was filled in."""

    def __init__(self, reason: Text, form: Form) -> None:
        super().__init__(reason)
        self.form = form


@contextmanager
def reopen_on_refusal(form: Form, typed: Mapping[str, str]) -> Iterator[None]:
    """Makes a refusal in the block offer the form again, with what was typed."""
    try:
        yield
    except Refusal as refusal:
        fields = tuple(replace(field, value=typed.get(field.key, "")) for field in form.fields)
        raise FormRefused(refusal.text, replace(form, fields=fields)) from refusal


def as_posts(reply: Card | Show | Posts | None) -> list[Card | Show]:
    """Returns what a reply posts, as a list."""
    return [reply] if isinstance(reply, Card | Show) else list(reply or ())
