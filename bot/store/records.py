"""Kinds of stored value, and the envelope that every value is kept in."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from pydantic import TypeAdapter

from rules.errors import Refusal
from rules.text import fold

T = TypeVar("T")

# `secret` is not a roll's choice: it marks NPC sheets and the like, which only GMs know of.
Visibility = Literal["public", "private", "gm", "blind", "secret"]
Ref = tuple[str, str]


@dataclass(frozen=True, eq=False)
class Kind(Generic[T]):
    """A type of record. Its name is stored, so it never changes."""

    name: str
    type: type[T]
    # One function for each past version, which turns its JSON into the next version's.
    upgrades: tuple[Callable[[Any], Any], ...] = ()
    # A kind with a limit has names, each used once on a server, and can be listed.
    limit: int = 0
    noun: str = "record"
    # Takes a member out of a value that others share. None in return erases the record.
    forget: Callable[[T, int], T | None] | None = None

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.type)

    def dump(self, value: T) -> str:
        return self._adapter.dump_json(value).decode()

    def load(self, body: str, version: int) -> T:
        if version > self.version:
            raise Refusal("That comes from a newer version of Tablerunner. Upgrade the bot first.")
        if version < self.version:
            data = json.loads(body)
            for upgrade in self.upgrades[version - 1 :]:
                data = upgrade(data)
            body = json.dumps(data)
        return self._adapter.validate_json(body, strict=True, extra="forbid")


def erase(_value: object, _member: int) -> None:
    """The `forget` of a card that is erased with anyone whom it names."""


@dataclass(frozen=True)
class Record(Generic[T]):
    """A value in its envelope. `rev` is the step that last wrote it; `action` made it."""

    kind: Kind[T]
    key: str
    value: T
    owner: int = 0
    channel: int = 0
    name: str = ""
    visibility: Visibility = "public"
    rev: int = 0
    action: int = 0

    @property
    def ref(self) -> Ref:
        return self.kind.name, self.key

    @property
    def hidden(self) -> bool:
        return self.visibility != "public"


@dataclass(slots=True)
class Row:
    """A record as stored. The store moves rows without knowing their kinds."""

    kind: str
    key: str
    rev: int = 0
    action: int = 0
    owner: int = 0
    channel: int = 0
    name: str = ""
    visibility: Visibility = "public"
    version: int = 1
    body: str | None = None
    # Where its card is posted. Moving a card is not an action, so this is never journalled.
    message: int = field(default=0, compare=False)
    _record: Record[Any] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, record: Record[Any]) -> "Row":
        kind = record.kind
        envelope = (record.rev, record.action, record.owner, record.channel, record.name)
        body = kind.dump(record.value)
        return cls(
            kind.name, record.key, *envelope, record.visibility, kind.version, body, 0, record
        )

    @property
    def ref(self) -> Ref:
        return self.kind, self.key

    def read(self, kind: Kind[T]) -> Record[T] | None:
        if self._record is None and self.body is not None:
            value = kind.load(self.body, self.version)
            envelope = (self.owner, self.channel, self.name, self.visibility, self.rev, self.action)
            self._record = Record(kind, self.key, value, *envelope)
        return self._record

    def image(self) -> dict[str, Any]:
        """What the journal keeps of a row, which is all that undo needs."""
        return {column: getattr(self, column) for column in IMAGE}

    def columns(self, guild: int) -> dict[str, Any]:
        name_key = fold(self.name) if self.name else None
        extra = {"guild": guild, "rev": self.rev, "name_key": name_key, "message": self.message}
        return self.image() | extra


IMAGE = ("kind", "key", "action", "owner", "channel", "name", "visibility", "version", "body")
