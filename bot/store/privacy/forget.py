"""Forget-me: erases one member, and leaves everyone else's part in what they shared.

This module reads the server's rows and runs the job. `erasure` decides what becomes of each row,
and `blanking` takes the member out of one.
"""

from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from dataclasses import replace

from sqlalchemy import ColumnElement, or_, select

from bot.store import drafts
from bot.store.cache import ServerCache
from bot.store.jobs import batches, finish, runner, scratch
from bot.store.jobs.slices import chunks, in_thread, key_of, read_pages, read_slices, read_snapshots
from bot.store.privacy import delete_server
from bot.store.privacy.blanking import Subject
from bot.store.privacy.erasure import TABLES, Erasure
from bot.store.records import SHEET_SUFFIX, Kinds, Ref, Row
from bot.store.schema import journal, records, touches
from bot.store.store import Store
from bot.store.unit import MEMBER, Unit
from rules.text import say


async def forget_member(store: Store, unit: Unit, kinds: Kinds, sheets: Collection[str]) -> None:
    """Erases the actor's data. `sheets` names the kinds that characters are stored as."""
    actor, server = unit.actor, unit.server
    subject = Subject(actor.user, kinds)
    await _find_characters(server, subject, sheets)
    await _find_names(server, subject)
    # An import that is waiting holds them too.
    opening = [drafts.drop_own(actor), drafts.drop_imports(actor.guild)]
    if await _is_known(server, actor.user):
        # If another process has written since the reading, this collides.
        nobody = replace(actor, user=0, name="", channel=0, room=0)
        opening.append(finish.closing_step(nobody, unit.seq, say("A member's data was erased")))
    async with scratch.opened(TABLES, runner.NO_ROOM) as working:
        plan = _plan(server, actor.user, Erasure(subject, working))
        await runner.run(store.writer, server, plan, opening)
    unit.rewrote = True


async def _is_known(server: ServerCache, member: int) -> bool:
    ways = {
        journal: or_(journal.c.member == member, journal.c.owner == member),
        touches: (touches.c.kind == MEMBER) & (touches.c.key == str(member)),
        records: records.c.owner == member,
    }
    for table, theirs in ways.items():
        query = select(table.c.guild).where(table.c.guild == server.guild, theirs)
        if await server.fetch(query.limit(1)):
            return True
    return False


async def _records(
    server: ServerCache, *only: ColumnElement[bool]
) -> AsyncIterator[tuple[list[Row], dict[Ref, Row]]]:
    """Yields slices of records, with the last value that each deleted one had."""
    async for found in read_slices(server, records, *only):
        rows = [Row(**each) for each in found]
        deleted = {row.ref: row.rev for row in rows if row.body is None}
        yield (
            rows,
            {
                image.ref: image
                async for seq, image in read_snapshots(server, set(deleted.values()))
                if deleted.get(image.ref) == seq
            },
        )


async def _find_characters(server: ServerCache, subject: Subject, sheets: Collection[str]) -> None:
    """Finds the characters who are theirs, or were when they were deleted, in any game."""
    is_a_sheet = or_(records.c.kind.in_(sheets), records.c.kind.endswith(SHEET_SUFFIX))
    async for rows, deleted in _records(server, is_a_sheet):
        for row in (*rows, *deleted.values()):
            if row.owner == subject.member:
                subject.names[row.key].add(row.name)


async def _find_names(server: ServerCache, subject: Subject) -> None:
    """Finds their former names and their characters', which a record may hold as plain strings."""
    member = str(subject.member)
    theirs = (journal.c.guild == server.guild, journal.c.member == subject.member)
    called = await server.fetch(select(journal.c.member_name).where(*theirs).distinct())
    subject.names[member].update(row["member_name"] for row in called if row["member_name"])
    writes = select(*key_of(touches)).where(touches.c.guild == server.guild)
    for keys in chunks(subject.names.keys() - {member}):
        query = writes.where(touches.c.key.in_(keys), touches.c.wrote)
        async for page in read_pages(server, query, *key_of(touches)):
            async for _, image in read_snapshots(server, {row["seq"] for row in page}):
                if image.name and image.key in keys:
                    subject.names[image.key].add(image.name)


async def _plan(server: ServerCache, member: int, erasure: Erasure) -> AsyncIterator[runner.Task]:
    async for tasks in _decisions(server, member, erasure):
        # Deciding is CPU work, so it is done off the event loop, a few tasks at a time.
        few = chunks(tasks, 20)
        while some := await in_thread(next, few, None):
            for task in some:
                yield task


async def _decisions(
    server: ServerCache, member: int, erasure: Erasure
) -> AsyncIterator[Iterator[runner.Task]]:
    opening: Sequence[runner.Task] = [*delete_server.CLEAR_IMPORT, (batches.drop_waits, member)]
    yield iter(opening)
    async for rows, deleted in _records(server):
        yield erasure.records(rows, deleted)
    async for rows, _ in _records(server, records.c.owner == member):
        yield erasure.cards(rows)
    async for steps in read_slices(server, journal):
        yield erasure.steps(steps)
    yield erasure.erased_steps()
    every_touch = select(*key_of(touches)).where(touches.c.guild == server.guild)
    async for page in read_pages(server, every_touch, *key_of(touches)):
        yield erasure.touches(page)
    yield erasure.gone_records()
