"""Dropping a server's old history: its steps, and the cards that nothing uses any more."""

from collections.abc import AsyncIterator, Callable, Collection, Sequence
from typing import Any

from sqlalchemy import Column, RowMapping, select

from bot.store.cache import ServerCache
from bot.store.jobs import batches, finish, runner, slices
from bot.store.records import GENERATED_KEY, SHEET_SUFFIX, Row
from bot.store.schema import journal, records, touches, waits
from bot.store.store import Store
from bot.store.unit import Unit
from rules.text import say


class _InUse:
    """Finds the old records that must stay, with every card that they refer to."""

    def __init__(self, unit: Unit, cut: int, cards: Collection[str]) -> None:
        self._server, self._cut, self._cards = unit.server, cut, cards
        self.keys: set[str] = set()
        # Those whose cards can still be pressed, so that the log can show what comes of that.
        self.actions: set[int] = set()
        # The steps that deleted players' characters who are still named, which say whose they were.
        self.deletions: set[int] = set()
        # By channel, the step after which all its history stays.
        self.rounds: dict[int, int] = {}

    async def find(self, running: Callable[[Row], int | None]) -> None:
        server = self._server
        waiting = select(waits.c.key).where(waits.c.guild == server.guild)
        self.keys = {row["key"] for row in await server.fetch(waiting)}

        def note_all(found: Sequence[RowMapping]) -> None:
            for row in (Row(**each) for each in found):
                card, recent = row.kind in self._cards, row.rev > self._cut
                lasting = not (card and GENERATED_KEY.search(row.key))
                since = running(row) if card and (lasting or not recent) else None
                if since:
                    self.rounds[row.channel] = since
                if lasting or recent or since is not None:
                    self._keep(row)

        async for found in slices.read_slices(server, records, records.c.body.is_not(None)):
            await slices.in_thread(note_all, found)
        await self._follow_references()
        await self._find_deletions()

    def _keep(self, row: Row) -> None:
        self.keys.update(GENERATED_KEY.findall(str(row.body)))
        if row.kind in self._cards and row.action <= self._cut:
            self.keys.update((row.key, *GENERATED_KEY.findall(row.key)))
            self.actions.update([row.action] if GENERATED_KEY.search(row.key) else ())

    async def _follow_references(self) -> None:
        """Keeps old records that kept ones refer to. A key can be another's with a prefix."""
        old = (records.c.rev <= self._cut, records.c.body.is_not(None))
        read = select(*records.c["kind", "key", "action", "body"]).where(*old)
        read, seen, before = read.where(records.c.guild == self._server.guild), set[str](), -1
        while len(self.keys) > before:
            before = len(self.keys)
            async for some in _in_chunks(self._server, slices.key_of(records), *old):
                ids = {row["key"]: [row["key"], *GENERATED_KEY.findall(row["key"])] for row in some}
                if wanted := {key for key in ids.keys() - seen if self.keys.intersection(ids[key])}:
                    seen |= wanted
                    for found in await self._server.fetch(read.where(records.c.key.in_(wanted))):
                        self._keep(Row(**found))

    async def _find_deletions(self) -> None:
        deleted = (records.c.body.is_(None), records.c.kind.endswith(SHEET_SUFFIX))
        key, more = slices.key_of(records), [records.c.rev]
        async for some in _in_chunks(self._server, key, *deleted, more=more):
            named = {row["key"]: row["rev"] for row in some if row["key"] in self.keys}
            async for seq, image in slices.read_snapshots(self._server, set(named.values())):
                if image.owner and image.key in named:
                    self.deletions.add(seq)


async def _in_chunks(
    server: ServerCache, key: list[Column[Any]], *only: Any, more: Sequence[Column[Any]] = ()
) -> AsyncIterator[list[RowMapping]]:
    query = select(*key, *more).where(key[0].table.c.guild == server.guild, *only)
    async for page in slices.read_pages(server, query, *key):
        for some in slices.chunks(page):
            yield some


async def drop_old_history(
    store: Store,
    unit: Unit,
    cut: int,
    cards: Collection[str],
    running: Callable[[Row], int | None],
) -> None:
    """Drops the steps up to `cut`, and the records of the `cards` kinds that they leave unused.

    `running` is None for a card that is over. For one that is not, it is 0, or the step after
    which its channel's history is still needed.
    """
    server, used = unit.server, _InUse(unit, cut, cards)
    await used.find(running)
    plan = await _plan_steps(server, cut, used)
    async for some in _in_chunks(server, slices.key_of(records), records.c.rev <= cut):
        keys = [row["key"] for row in some]
        spared = sorted(used.keys.intersection(keys))
        plan.append((batches.drop_old_records, keys[0], keys[-1], spared, list(cards), cut))
    async for some in _in_chunks(server, slices.key_of(touches), touches.c.seq <= cut):
        plan.append((batches.drop_old_touches, [*some[0].values()], [*some[-1].values()]))
    closing = finish.closing_step(unit.actor, unit.seq, say("Old history was dropped"))
    await runner.run(store.writer, server, plan, [closing])
    unit.rewrote = True


async def _plan_steps(server: ServerCache, cut: int, used: _InUse) -> list[runner.Task]:
    """Plans to drop old steps, and to seal those that stay, since later ones may be gone."""
    carried_on = select(journal.c.action).distinct()
    carried_on = carried_on.where(
        journal.c.guild == server.guild, journal.c.seq > cut, journal.c.action <= cut
    )
    actions = used.actions | {row["action"] for row in await server.fetch(carried_on)}
    plan: list[runner.Task] = []
    more = (journal.c.action, journal.c.channel)
    async for some in _in_chunks(server, [journal.c.seq], journal.c.seq <= cut, more=more):
        spared = {
            step["seq"]: step["action"]
            for step in some
            if step["action"] in actions
            or step["seq"] in used.deletions
            or step["seq"] > used.rounds.get(step["channel"], cut)
        }
        plan.append((batches.drop_old_steps, some[0]["seq"], some[-1]["seq"], list(spared)))
        plan.append((batches.seal, sorted(set(spared.values()))))
    return plan
