"""A bounded cache of one server's committed records."""

import asyncio
from collections import OrderedDict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any, TypeVar

from sqlalchemy import Executable, RowMapping

from bot.store.busy import Job
from bot.store.play_cache import PlayCache
from bot.store.reader import Loaded, Reader
from bot.store.records import Kind, Record, Ref, Row

T = TypeVar("T")

# The key of the records that a server has one of, such as its settings.
SERVER_KEY = "server"
# How many keys are kept: of new cards, and of all else. Each record that waits adds to both.
CACHED_CARDS, CACHED_KEYS, KEYS_PER_WAIT = 12, 48, 3
# The bytes of memory for a server, for a row, and for each character of a body once it is parsed.
_SERVER_BYTES, _ROW_BYTES, _BODY_BYTES = 2000, 700, 4

# Every row that there is under one key, by kind.
_RowsByKind = dict[str, Row]


def _size(row: Row | None) -> int:
    return _ROW_BYTES + _BODY_BYTES * len(row.body or "") if row else 0


def _unnamed_size(row: Row | None) -> int:
    """Returns a row's size, or 0 for a named one, which is counted with the named rows."""
    return 0 if row and row.name else _size(row)


def in_order(kind: Kind[T], rows: Iterable[Row], campaign: int) -> list[Record[T]]:
    """Returns the named records of one kind and campaign among those rows, oldest first."""
    found = [row for row in rows if row.kind == kind.name and row.name and row.campaign == campaign]
    return [record for row in sorted(found, key=attrgetter("key")) if (record := row.read(kind))]


class ServerCache:
    """A server's lock, and its rows as of step `head`. If they are stale, the next write fails."""

    def __init__(self, guild: int, reader: Reader) -> None:
        self.guild = guild
        self.lock = asyncio.Lock()
        self.job: Job | None = None
        self.head: int | None = None
        # About how many bytes it has in the database, once that is known. See `sizes`.
        self.stored: int | None = None
        self._size = _SERVER_BYTES
        # The writer's `outside_version` from before `head` was last seen to be current.
        self.version: int | None = None
        self.play = PlayCache(guild, reader)
        self._reader = reader
        # The key that was used last comes last.
        self._recent: OrderedDict[str, _RowsByKind] = OrderedDict()
        # Those that steps have made for cards. They soon go unread, and must not push out the rest.
        self._cards: set[str] = set()
        self._named: dict[Ref, Row] | None = None
        # By kind and campaign, the named records that have been asked for, oldest first.
        self._listed: dict[tuple[str, int], list[Record[Any]]] = {}
        # The keys under which all has a name, as a character's with no portrait or macros does.
        self._alone: set[str] = set()
        # Autocomplete reads without the lock; what it read across a commit must not be kept.
        self._epoch = 0

    @property
    def size(self) -> int:
        """About how many bytes of memory it holds."""
        return self._size + self.play.size

    async def fetch(self, query: Executable) -> Sequence[RowMapping]:
        return await self._reader.fetch(query)

    async def stored_head(self) -> int:
        return (await self._reader.find(self.guild)).head

    async def load(self, keys: Collection[str]) -> None:
        """Reloads the cache in one query: every named row, and every row under those keys."""
        self.reset()
        epoch = self._epoch
        found = await self._reader.find(self.guild, keys, named=True)
        if epoch == self._epoch:
            self._keep_named(found)
            for key in keys:
                self._cache_key(key, found.keyed)
        self.head, self.stored = found.head, found.stored

    def cached(self, ref: Ref) -> Row | None:
        """Returns the row if the cache knows it or knows that it is absent, and else None."""
        if self._named and ref in self._named:
            return self._named[ref]
        kind, key = ref
        if key in self._recent:
            self._recent.move_to_end(key)
            return self._recent[key].get(kind) or Row(kind, key)
        return Row(kind, key) if key in self._alone else None

    async def row(self, ref: Ref) -> Row:
        """Returns the row, with no body if there is no such record."""
        if row := self.cached(ref):
            return row
        return next((row for row in await self._load_keys([ref[1]]) if row.ref == ref), Row(*ref))

    async def preload(self, refs: Iterable[Ref]) -> None:
        """Loads in one query those rows that the cache lacks."""
        if keys := {ref[1] for ref in refs if not self.cached(ref)}:
            await self._load_keys(keys)

    async def _load_keys(self, keys: Collection[str]) -> list[Row]:
        epoch = self._epoch
        rows = (await self._reader.find(self.guild, keys)).keyed
        for key in keys if epoch == self._epoch else ():
            self._cache_key(key, rows)
        return rows

    async def named(self) -> dict[Ref, Row]:
        if self._named is not None:
            return self._named
        epoch = self._epoch
        found = await self._reader.find(self.guild, named=True)
        if epoch == self._epoch:
            self._keep_named(found)
        return {row.ref: row for row in found.named}

    async def listed(self, kind: Kind[T], campaign: int) -> list[Record[T]]:
        """Returns a campaign's records of a kind that has names, oldest first."""
        if (records := self._listed.get((kind.name, campaign))) is None:
            rows = await self.named()
            records = in_order(kind, rows.values(), campaign)
            if rows is self._named:  # Rows that were read across a commit are not those.
                self._listed[kind.name, campaign] = records
        return records

    def committed(self, head: int, rows: Sequence[Row], new_keys: Collection[str] = ()) -> None:
        """Updates the cache with a step's rows. Nothing else can be under its `new_keys`."""
        self.head = head
        self._epoch += 1
        named = {row.key for row in rows if row.name}
        for key in new_keys:
            self._cache_key(key, (), card=key not in named)
        for row in rows:
            ref = row.ref
            if old := self.cached(ref):
                row.message = old.message
            for each in filter(None, (old, row)):
                self._listed.pop((each.kind, each.campaign), None)
            if not (old and old.name and row.name):
                self._alone.discard(row.key)
            if (by_kind := self._recent.get(row.key)) is not None:
                self._size += _unnamed_size(row) - _unnamed_size(by_kind.get(row.kind))
                by_kind[row.kind] = row
            if self._named is not None:
                self._size -= _size(self._named.pop(ref, None))
                if row.name:
                    self._named[ref] = row
                    self._size += _size(row)

    def placed(self, ref: Ref, message: int) -> None:
        self._epoch += 1
        if row := self.cached(ref):
            row.message = message

    def reset(self) -> None:
        self.head = self.stored = self.version = self._named = None
        self.play.clear()
        self._size = _SERVER_BYTES
        self._recent.clear()
        self._cards.clear()
        self._alone.clear()
        self._listed.clear()
        self._epoch += 1

    def _cache_key(self, key: str, rows: Iterable[Row], *, card: bool = False) -> None:
        self._evict_key(key)
        by_kind = self._recent[key] = {row.kind: row for row in rows if row.key == key}
        self._size += sum(map(_unnamed_size, by_kind.values()))
        self._cards.update([key] * card)
        room = (CACHED_CARDS if card else CACHED_KEYS) + KEYS_PER_WAIT * self.play.waiting
        held = len(self._cards) if card else len(self._recent) - len(self._cards)
        alike = (each for each in self._recent if (each in self._cards) == card)
        for oldest in list(islice(alike, max(0, held - room))):
            self._evict_key(oldest)

    def _evict_key(self, key: str) -> None:
        self._cards.discard(key)
        if rows := self._recent.pop(key, {}).values():
            self._size -= sum(map(_unnamed_size, rows))
            if self._named is not None and all(row.name for row in rows):
                self._alone.add(key)

    def _keep_named(self, found: Loaded) -> None:
        if self._named is None:
            self._named = {row.ref: row for row in found.named}
            self._alone = {row.key for row in found.named} - found.accompanied
            self._size += sum(map(_size, found.named))
