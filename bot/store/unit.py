"""The unit of work: an action reads and writes here, and the store commits it as one step."""

import random
import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from sqlalchemy import Executable

from bot.store import snapshots, summaries
from bot.store.cache import ServerCache, in_order
from bot.store.records import Kind, Record, Ref, Row, Visibility, WaitKey
from bot.store.summaries import Fact
from bot.store.writer import Write
from rules.errors import Refusal, Settled
from rules.text import Name, Text, Typed, clean_note, fold, quote

T = TypeVar("T")

# `sealed` steps stand, but cannot be undone: an erasure has been through what they changed.
Status = Literal["stands", "undone", "undo", "sealed"]
# The kind of touch that says whom a step concerns, so that they can be forgotten.
MEMBER = "member"
# The touch of a step that showed a secret.
DISCLOSURE = ("disclosure", "")
# The kind of touch whose key is the number of a line, in its step's summary, that the recap tells.
STORY = "story"
# The touch of a step that has facts for the recap.
FACTS = (STORY, "facts")
# When a wait's timer is first due, and its deadline.
Timing = tuple[int | None, int | None]
# The columns of a wait of which nobody is yet to be told.
NO_ALERT = dict.fromkeys(("alert", "alert_due", "alert_tries"))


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
    # None where Discord has not said.
    category: int | None = 0
    # The rooms whose permissions Discord withholds from the bot.
    obfuscated: Callable[[], Collection[int]] = frozenset
    # The code of their own language in Discord, if the bot has that.
    language: str = ""

    def __post_init__(self) -> None:
        self.name = Name(self.name, self.user)

    @property
    def outside_server(self) -> bool:
        """Whether they are in a DM or the like, where their user id stands in for a server's."""
        return self.guild == self.user


class Unit:
    """One step's reads and writes, kept to its `scope`: a campaign's id, or 0 for none."""

    def __init__(self, server: ServerCache, actor: Actor) -> None:
        self.server = server
        self.actor = actor
        self.seq = self.action = (server.head or 0) + 1
        self.scope = 0
        # The ids of the server's campaigns.
        self.scopes: Collection[int] = ()
        self.status: Status = "stands"
        self.visibility: Visibility = "public"
        self.owner = actor.user
        # What this step is unique by.
        self.ticket = actor.interaction
        self.summary: list[Text] = []
        self.story: list[Fact] = []
        # The notes that were typed for this step.
        self._notes: list[str] = []
        self.faces: list[tuple[int, int]] = []
        self.card: Ref = ("", "")
        self.statements: list[Executable] = []
        self.changes: dict[Ref, tuple[Row, Row]] = {}
        # Set once an import or an erasure, which bypass the journal, has been committed.
        self.rewrote = False
        # Takes what to show the member if the answer turns out to be late.
        self.show_if_late: Callable[[Text], object] = str
        # What this step is about, besides what it writes.
        self.touched: set[Ref] = set()
        # By kind, key and member: the channel and timing of a wait that begins, or None at its end.
        self.waits: dict[WaitKey, tuple[int, Timing] | None] = {}
        # For those that begin, the columns of any alert that is to be sent later.
        self.alerts: dict[WaitKey, dict[str, Any]] = {}
        # The channels whose waits this step changed.
        self.waited: set[int] = set()
        # The status of each step that this one undoes or redoes, before the journal shows it.
        self.restamped: dict[int, Status] = {}
        # The action that it makes public, if any.
        self.revealed = 0
        self._placed: dict[Ref, int] = {}
        self.new_keys: set[str] = set()

    def new_key(self) -> str:
        """Returns a key that sorts by creation, and that no deleted or imported record has had."""
        key = f"{time.time_ns() // 1000:x}{random.getrandbits(16):04x}"
        self.new_keys.add(key)
        return key

    def scope_of(self, campaign: int) -> int:
        """Returns the scope of a campaign's id, which is 0 once the campaign is deleted."""
        return campaign if campaign in self.scopes else 0

    def holds(self, campaign: int) -> bool:
        """Whether a row or step with that campaign's id is in this unit's scope."""
        return self.scope_of(campaign) == self.scope

    def scoped(self, key: str) -> str:
        """Returns the key for a record of which each campaign, and the server, has its own."""
        return f"{key}.{self.scope}" if self.scope else key

    async def row(self, ref: Ref) -> Row:
        """Returns a row as this step has left it, of whatever campaign."""
        if ref in self.changes:
            return self.changes[ref][1]
        return Row(*ref) if ref[1] in self.new_keys else await self.server.row(ref)

    async def get(self, kind: Kind[T], key: str) -> Record[T] | None:
        """Returns a record as this step has left it, or None if there is none in scope."""
        if not key:
            return None
        ref = kind.name, key
        # An action asks some twenty times, mostly for what is cached or is not there.
        row = (ref not in self.changes and self.server.cached(ref)) or await self.row(ref)
        if row.body is None:
            return None
        return row.read(kind) if kind.everywhere or self.holds(row.campaign) else None

    async def all(self, kind: Kind[T]) -> list[Record[T]]:
        """Returns every record of a kind that has names, oldest first."""
        if any(ref[0] == kind.name for ref in self.changes):
            return in_order(kind, await self._named(kind.name), self.scope)
        return [*await self.server.listed(kind, self.scope)]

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
        """Creates a record: by default the actor's, in this channel, and as hidden as the step."""
        self._hide_if_secret(kind)
        if key and self.scopes and not kind.everywhere:
            self._require_free(await self.row((kind.name, key)))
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

    def _require_free(self, row: Row) -> None:
        """Refuses a key in use in another campaign, unless it is a channel's, like a scene's."""
        if row.body is not None and not self.holds(row.campaign) and row.key != str(row.channel):
            raise Refusal("That is in use in another part of this server, so it cannot be here.")

    async def put(self, record: Record[T], value: T) -> Record[T]:
        """Gives a record a new value, keeping this step's changes to its other fields."""
        latest = await self.get(record.kind, record.key) or record
        return (
            latest
            if latest.value == value
            else await self.save(replace(latest, value=value, rev=self.seq))
        )

    async def put_or_add(
        self,
        kind: Kind[T],
        key: str,
        value: T,
        *,
        owner: int | None = None,
        channel: int | None = None,
    ) -> Record[T]:
        """Calls `put` if that key has a record, and else `add`, with that owner and channel."""
        if record := await self.get(kind, key):
            return await self.put(record, value)
        return await self.add(kind, value, key=key, owner=owner, channel=channel)

    async def save(self, record: Record[T]) -> Record[T]:
        """Stores a record with its owner, channel and name. Another campaign's moves here."""
        self._hide_if_secret(record.kind)
        record = record if record.rev == self.seq else replace(record, rev=self.seq)
        campaign = 0 if record.kind.everywhere else self.scope
        await self.write(Row.of(record, campaign), record.kind)
        return record

    async def place_in(self, record: Record[T], channel: int) -> Record[T]:
        """Moves a record to a channel, where it stays even if this step is undone."""
        latest = await self.get(record.kind, record.key) or record
        if latest.channel == channel:
            return latest
        self._placed[record.ref] = channel
        return await self.save(replace(latest, channel=channel))

    async def delete(self, record: Record[Any]) -> None:
        """Removes a record, in a way that undo can reverse."""
        self._hide_if_secret(record.kind)
        await self.write(Row(*record.ref, rev=self.seq, campaign=self.scope), record.kind)

    async def write(self, row: Row, kind: Kind[Any] | None) -> None:
        now = await self.row(row.ref)
        row.campaign = self.scope_of(row.campaign) if row.name else row.campaign
        if row.name and (row.name, row.campaign) != (now.name, now.campaign):
            rivals = (o for o in await self._named(row.kind) if o.campaign == row.campaign)
            others = [other for other in rivals if other.key != row.key]
            if any(fold(other.name) == fold(row.name) for other in others):
                raise Refusal(
                    "The name {name} is taken here. Choose another.", name=quote(row.name)
                )
            if kind and len(others) >= kind.limit:
                raise _too_many(kind, in_campaign=bool(row.campaign))
        row.message = now.message
        self.changes[row.ref] = (self.changes.get(row.ref, (now,))[0], row)

    def follow(self, record: Record[Any]) -> None:
        """Makes this step part of the action that made the record, to be undone with it."""
        self.action, self.visibility, self.owner = record.action, record.visibility, record.owner

    async def claim(self, ticket: int, message: int) -> None:
        """Refuses this step if another has had the same ticket, for a press on that message."""
        if await self.server.play.has_ticket(ticket, message):
            raise Settled("That has been done already. To do it again, ask afresh.")
        self.ticket = ticket

    def hide_with(self, record: Record[Any]) -> None:
        """Makes this step, and what it adds from here on, as hidden as a record is."""
        self.visibility = record.visibility

    def mark_disclosure(self) -> None:
        """Marks this step as showing a secret. As with dice, only a GM can then undo it."""
        self.touch(DISCLOSURE)

    def keep_secret(self) -> None:
        """Makes this step, and what it adds from here on, known only to GMs."""
        self.visibility = "secret"

    def _hide_if_secret(self, kind: Kind[Any]) -> None:
        if kind.secret:
            self.keep_secret()

    def log(self, text: Text, *about: Record[Any] | None) -> None:
        """Adds a line to the log, in the history of those records.

        In a plain `str`, their names, the actor's and this step's notes become references.
        """
        records = [record for record in about if record]
        if type(text) is str:
            known = (*self._notes, self.actor.name, *(record.name for record in records))
            references = {each: each for each in known}
            self.summary += (summaries.with_references(it, references) for it in text.split("\n"))
        else:
            self.summary.append(text)
        for record in records:
            self.touch(record.ref)
            self.concerns(record.owner)

    def mark_for_recap(self) -> None:
        """Has /log recap tell the next line that this step logs."""
        self.touch((STORY, str(len(self.summary))))

    def narrate(self, told: Text | Fact) -> None:
        """Adds what /log recap tells, to whoever may see this step, and the log does not."""
        self.story.append(told if isinstance(told, Fact) else Fact(text=told))
        self.touch(FACTS)

    def note(self, text: str | None) -> str:
        """Returns a tidy note, which may be empty. It is the actor's, unless it is a `Typed`."""
        whose = text.whose if isinstance(text, Typed) else self.actor.user
        self._notes.append(Typed(said, whose) if (said := clean_note(text)) else "")
        return self._notes[-1]

    def touch(self, ref: Ref) -> None:
        """Puts this step in the history of something, which need not be a record."""
        self.touched.add(ref)

    def wait_on(
        self,
        ref: Ref,
        channel: int,
        begun: Iterable[int],
        ended: Iterable[int],
        timing: Timing = (None, None),
    ) -> None:
        """Notes the members that a record begins and stops waiting for. 0 stands for a GM."""
        changed = {(*ref, m): None for m in ended} | {(*ref, m): (channel, timing) for m in begun}
        self.waits |= changed
        if changed:
            self.waited.add(channel)

    def concerns(self, *members: int) -> None:
        """Notes other members whom this step names, so that forget-me can find it."""
        self.touched.update((MEMBER, str(m)) for m in members if m and m != self.actor.user)

    @property
    def acted(self) -> bool:
        """Whether this step has written or logged anything."""
        return bool(self.changes or self.summary)

    def result(self) -> Write:
        """Returns the rows that committing this step writes."""
        actor, guild = self.actor, self.actor.guild
        for before, after in self.changes.values():
            self.concerns(before.owner, after.owner)
        step = {
            "guild": guild,
            "seq": self.seq,
            "action": self.action,
            "interaction": self.ticket,
            "channel": actor.channel,
            "room": actor.room,
            "campaign": self.scope,
            "member": actor.user,
            "member_name": actor.name,
            "at": actor.at,
            "status": self.status,
            "visibility": self.visibility,
            "owner": self.owner,
            "summary": summaries.pack(self.summary, self.story),
            "dice": " ".join(f"{sides}:{face}" for sides, face in self.faces),
            "card_kind": self.card[0],
            "card_key": self.card[1],
            "before": snapshots.pack(self._image(before) for before, _ in self.changes.values()),
        }
        touched = [
            {"guild": guild, "kind": r[0], "key": r[1], "seq": self.seq, "wrote": r in self.changes}
            for r in self.touched | self.changes.keys()
        ]
        # A name is freed before it is taken again, or the unique index would object.
        rows = sorted((after for _, after in self.changes.values()), key=lambda row: bool(row.name))
        columns = [row.columns(guild) for row in rows]
        write = Write([step], columns, touched, statements=self.statements)
        for (kind, key, member), begun in self.waits.items():
            wait = {"guild": guild, "kind": kind, "key": key, "member": member}
            if begun is None:
                write.waits_ended.append(wait)
            else:
                channel, (due, deadline) = begun
                wait |= {"channel": channel, "seq": self.seq, "since": actor.at}
                wait |= self.alerts.get((kind, key, member), NO_ALERT)
                write.waits_begun.append(wait | {"due": due, "deadline": deadline})
        return write

    def _image(self, before: Row) -> Row:
        if before.body is not None and before.ref in self._placed:
            return replace(before, channel=self._placed[before.ref], _record=None)
        return before

    async def _named(self, kind: str) -> list[Row]:
        rows = await self.server.named()
        if changed := {ref: row for ref, (_, row) in self.changes.items() if ref[0] == kind}:
            rows = rows | changed
        return [r for r in rows.values() if r.kind == kind and r.name]


def _too_many(kind: Kind[Any], *, in_campaign: bool) -> Refusal:
    n, things = kind.limit, kind.noun(kind.limit)
    if in_campaign:
        return Refusal(
            "A campaign holds {n} {things} at most. Delete one first.", n=n, things=things
        )
    return Refusal("A server holds {n} {things} at most. Delete one first.", n=n, things=things)
