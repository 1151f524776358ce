"""The unit of work: an action reads and writes here, and the store commits it as one step."""

import random
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from pydantic_core import to_json
from sqlalchemy import Executable

from bot.store.records import Kind, Record, Ref, Row, Visibility
from bot.store.server import Server
from bot.store.writer import Write
from rules.errors import Refusal
from rules.text import fold, quote

T = TypeVar("T")

# `sealed` steps stand, but their earlier values are erased, so they cannot be undone.
Status = Literal["stands", "undone", "undo", "sealed"]
# The kind of touch that says whom a step concerns, so that they can be forgotten.
MEMBER = "member"


@dataclass(slots=True)
class Actor:
    """Who is acting, and where, as plain ids."""

    guild: int
    channel: int
    user: int
    name: str = ""
    parent: int = 0
    roles: frozenset[int] = frozenset()
    manager: bool = False
    interaction: int | None = None
    at: int = 0
    file_limit: int = 8 * 1024 * 1024
    room: int = 0
    # The rooms that they may read, worked out only when history crosses channels.
    rooms: Callable[[], Collection[int]] = frozenset


class Unit:
    def __init__(self, server: Server, actor: Actor) -> None:
        self.server = server
        self.actor = actor
        self.seq = self.action = (server.head or 0) + 1
        self.status: Status = "stands"
        self.visibility: Visibility = "public"
        self.owner = actor.user
        self.summary: list[str] = []
        self.faces: list[tuple[int, int]] = []
        self.card: Ref = ("", "")
        self.statements: list[Executable] = []
        self.changes: dict[Ref, tuple[Row, Row]] = {}
        # Set once an import or an erasure, which bypass the journal, has been committed.
        self.rewrote = False
        self._about: set[Ref] = set()
        self._new_keys: set[str] = set()

    def new_key(self) -> str:
        """A key in order of creation, which no deleted or imported record has had."""
        key = f"{time.time_ns() // 1000:x}{random.getrandbits(16):04x}"
        self._new_keys.add(key)
        return key

    async def row(self, ref: Ref) -> Row:
        if ref in self.changes:
            return self.changes[ref][1]
        return Row(*ref) if ref[1] in self._new_keys else await self.server.row(ref)

    async def get(self, kind: Kind[T], key: str) -> Record[T] | None:
        return (await self.row((kind.name, key))).read(kind) if key else None

    async def all(self, kind: Kind[T]) -> list[Record[T]]:
        """Every record of a kind that has names, oldest first."""
        rows = sorted(await self._named(kind.name), key=lambda row: row.key)
        return [record for row in rows if (record := row.read(kind))]

    async def add(
        self,
        kind: Kind[T],
        value: T,
        *,
        key: str = "",
        owner: int | None = None,
        channel: int | None = None,
        name: str = "",
    ) -> Record[T]:
        """Make a record: by default the actor's, in this channel, and as visible as this step."""
        record = Record(
            kind,
            key or self.new_key(),
            value,
            self.actor.user if owner is None else owner,
            self.actor.channel if channel is None else channel,
            name,
            self.visibility,
            self.seq,
            self.action,
        )
        return await self.save(record)

    async def put(self, record: Record[T], value: T) -> Record[T]:
        """Give a record a new value, keeping whatever this step did to its envelope."""
        latest = await self.get(record.kind, record.key) or record
        return (
            latest
            if latest.value == value
            else await self.save(replace(latest, value=value, rev=self.seq))
        )

    async def save(self, record: Record[T]) -> Record[T]:
        record = record if record.rev == self.seq else replace(record, rev=self.seq)
        await self.write(Row.of(record), record.kind)
        return record

    async def delete(self, record: Record[Any]) -> None:
        await self.write(Row(*record.ref, rev=self.seq), record.kind)

    async def write(self, row: Row, kind: Kind[Any] | None) -> None:
        now = await self.row(row.ref)
        if row.name and row.name != now.name:
            others = [other for other in await self._named(row.kind) if other.key != row.key]
            if any(fold(other.name) == fold(row.name) for other in others):
                raise Refusal(f"The name {quote(row.name)} is taken here. Choose another.")
            if kind and len(others) >= kind.limit:
                raise Refusal(
                    f"A server holds {kind.limit} {kind.noun}s at most. Delete one first."
                )
        row.message = now.message
        self.changes[row.ref] = (self.changes.get(row.ref, (now,))[0], row)

    def follow(self, record: Record[Any]) -> None:
        """Make this step part of the action that made the record, to be undone with it."""
        self.action, self.visibility, self.owner = record.action, record.visibility, record.owner

    def log(self, text: str, *about: Record[Any] | None) -> None:
        """Add a line of plain text to the log, and say whose history it belongs to."""
        self.summary.append(text)
        for record in filter(None, about):
            self._about.add(record.ref)
            self.concerns(record.owner)

    def concerns(self, *members: int) -> None:
        self._about.update((MEMBER, str(m)) for m in members if m and m != self.actor.user)

    @property
    def acted(self) -> bool:
        return bool(self.changes or self.summary)

    def result(self) -> Write:
        actor, guild = self.actor, self.actor.guild
        for before, after in self.changes.values():
            self.concerns(before.owner, after.owner)
        step = {
            "guild": guild,
            "seq": self.seq,
            "action": self.action,
            "interaction": actor.interaction,
            "channel": actor.channel,
            "room": actor.room,
            "member": actor.user,
            "member_name": actor.name,
            "at": actor.at,
            "status": self.status,
            "visibility": self.visibility,
            "owner": self.owner,
            "summary": "\n".join(self.summary),
            "dice": " ".join(f"{sides}:{face}" for sides, face in self.faces),
            "card_kind": self.card[0],
            "card_key": self.card[1],
            "before": to_json([before.image() for before, _ in self.changes.values()]).decode(),
        }
        touched = [
            {"guild": guild, "kind": r[0], "key": r[1], "seq": self.seq, "wrote": r in self.changes}
            for r in self._about | self.changes.keys()
        ]
        # A name is freed before it is taken again, or the unique index would object.
        rows = sorted((after for _, after in self.changes.values()), key=lambda row: bool(row.name))
        columns = [row.columns(guild) for row in rows]
        return Write([step], columns, touched, statements=self.statements)

    async def _named(self, kind: str) -> list[Row]:
        rows = await self.server.named()
        if self.changes:
            rows = rows | {ref: row for ref, (_, row) in self.changes.items()}
        return [row for row in rows.values() if row.kind == kind and row.name]
