"""Records, and the kinds that say how each type of value is stored."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial
from typing import Any, Generic, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from bot.store.upgrades import upgrader
from rules.errors import Refusal
from rules.text import Name, Text, fold, plural

T = TypeVar("T")

# `secret` is not a roll's choice: it marks NPC sheets and the like, which only GMs know of.
Visibility = Literal["public", "private", "gm", "blind", "secret"]
Ref = tuple[str, str]
# A record's kind and key, and the member whom it waits for.
WaitKey = tuple[str, str, int]
# A key from `Unit.new_key`, by which one record refers to another.
GENERATED_KEY = re.compile(r"[0-9a-f]{17}")
# How the name of every game's kind of character ends, whether or not the game is loaded.
SHEET_SUFFIX = ".sheet"
# What every record is stamped with. A type's own upgrades need no new stamp.
RECORD_VERSION = 1


def _records(n: int) -> Text:
    return plural(n, "record", "records")


@dataclass(frozen=True, eq=False)
class Kind(Generic[T]):
    """A type of record, with the name that it is stored under. The name never changes."""

    name: str
    type: type[T]
    _: KW_ONLY
    # What forget-me does: `erase`, `share`, `keep`, or a function that takes a member out of the
    # value, and returns None to delete it. The store then blanks their id and references.
    forget: Callable[[T, int], T | None]
    # A kind with a limit has names, each used once in a campaign, and can be listed.
    limit: int = 0
    # What so many of them are called.
    noun: Callable[[int], Text] = _records
    # Only GMs know of these records, or of the steps that write them.
    secret: bool = False
    # Its plain `str` fields of free text, at any depth, which forget-me takes as it does a `Typed`.
    typed: tuple[str, ...] = ("note",)
    # Written as a side effect, as a member's active character is, so it blocks no action's undo.
    bookkeeping: bool = False
    # The same in every campaign, as a member's preferences are, so it must name nothing of one.
    everywhere: bool = False
    # A GM's preparation, such as a template, which /npc export moves. It must hold no record's key.
    prepared: bool = False

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.type)

    @cached_property
    def _upgrade(self) -> Callable[[Any], Any] | None:
        return upgrader(self.type)

    @cached_property
    def has_plain_strings(self) -> bool:
        """Whether it has no `Text` or `Reference` field, so that any string could be a name."""
        return '"format": "message"' not in json.dumps(self._adapter.json_schema())

    def dump(self, value: T) -> str:
        """Returns a value as JSON."""
        return self._adapter.dump_json(value).decode()

    def load(self, body: str) -> T:
        """Parses JSON that this release or any earlier one stored."""
        validate = partial(self._adapter.validate_json, strict=True, extra="forbid")
        try:
            return validate(body)
        except ValidationError:  # As for any retired field, so today's values skip the upgrades.
            if self._upgrade is None:
                raise
        return validate(json.dumps(self._upgrade(json.loads(body))))


# How a game declares one: `ROLL = stored("knack.roll", Roll, forget=erase)`.
stored = Kind
# By name.
Kinds = Mapping[str, Kind[Any]]


def erase(_value: object, _member: int) -> None:
    """The `forget` of a card: it is deleted with its owner, and else loses the member's names."""


def share(value: T, _member: int) -> T:
    """The `forget` of a record that outlives even its owner, and only loses their names and id."""
    return value


def keep(value: T, _member: int) -> T:
    """The `forget` of a sheet or the like: it is deleted with its owner, and else left alone."""
    return value


def require_known_version(version: int) -> None:
    """Refuses a record, from a file, that a later release has stamped."""
    if version > RECORD_VERSION:
        raise Refusal("That comes from a newer version of Tablerunner. Upgrade the bot first.")


@dataclass(frozen=True, slots=True)
class Record(Generic[T]):
    """A stored value with its owner and channel. `rev` is the last step to write it."""

    kind: Kind[T]
    key: str
    value: T
    owner: int = 0
    channel: int = 0
    name: str = ""
    visibility: Visibility = "public"
    rev: int = 0
    action: int = 0

    def __post_init__(self) -> None:
        # Its name is a reference to it, wherever that is put in a message.
        if self.name and (type(self.name) is not Name or self.name.whose != self.key):
            object.__setattr__(self, "name", Name(self.name, self.key))

    @property
    def ref(self) -> Ref:
        """Its kind's name and its key, which together identify it on a server."""
        return self.kind.name, self.key

    @property
    def hidden(self) -> bool:
        """Whether anyone is kept from seeing it."""
        return self.visibility != "public"


@dataclass(slots=True)
class Row:
    """A record as the database holds it, with its value as JSON. The store works on these."""

    kind: str
    key: str
    rev: int = 0
    action: int = 0
    owner: int = 0
    channel: int = 0
    name: str = ""
    visibility: Visibility = "public"
    version: int = RECORD_VERSION
    body: str | None = None
    # Where its card is posted. Moving a card is not an action, so this is never journalled.
    message: int = field(default=0, compare=False)
    _record: Record[Any] | None = field(default=None, compare=False, repr=False)
    campaign: int = 0

    @classmethod
    def of(cls, record: Record[Any], campaign: int = 0) -> "Row":
        kind = record.kind
        envelope = (record.rev, record.action, record.owner, record.channel, record.name)
        stamped = (record.visibility, RECORD_VERSION, kind.dump(record.value))
        return cls(kind.name, record.key, *envelope, *stamped, 0, record, campaign)

    @property
    def ref(self) -> Ref:
        return self.kind, self.key

    def read(self, kind: Kind[T]) -> Record[T] | None:
        if self._record is None and self.body is not None:
            value = kind.load(self.body)
            envelope = (self.owner, self.channel, self.name, self.visibility, self.rev, self.action)
            self._record = Record(kind, self.key, value, *envelope)
        return self._record

    def image(self) -> dict[str, Any]:
        """Returns the columns that the journal keeps for undo."""
        return {column: getattr(self, column) for column in IMAGE}

    def columns(self, guild: int) -> dict[str, Any]:
        name_key = fold(self.name) if self.name else None
        extra = {"guild": guild, "rev": self.rev, "name_key": name_key, "message": self.message}
        return self.image() | extra


IMAGE = (
    *("kind", "key", "action", "owner", "channel", "name", "visibility", "version", "body"),
    "campaign",
)
