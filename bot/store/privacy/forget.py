"""Forget-me: erases one member, and leaves everyone else's part in what they shared.

`search` reads the `trail` of history where they may appear into a `scratch` database, `traces`
finds what there is theirs, and `values` and `steps` decide what becomes of each record and step.
This module runs the outcome as a job.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from bot.store import drafts
from bot.store.jobs import batches, finish, runner
from bot.store.jobs.slices import by_kind, chunks
from bot.store.privacy import delete_server, scratch, steps, values
from bot.store.privacy.mask import SOMEONE
from bot.store.privacy.search import find_trail
from bot.store.privacy.traces import Traces
from bot.store.privacy.trail import Trail
from bot.store.records import Kinds, Row
from bot.store.store import Store
from bot.store.undo import UNDONE
from bot.store.unit import MEMBER, Unit

_REWRITTEN = 50
_NAMELESS = {"member": 0, "member_name": SOMEONE, "interaction": None, "dice": ""}
_LEFT = "SELECT seq FROM steps WHERE seq NOT IN erased"
_STRAYS = """
SELECT DISTINCT kind, key FROM erased CROSS JOIN touches USING (seq)
WHERE seq BETWEEN ? AND ? ORDER BY kind, key
"""
# What the steps that stay must no longer point at.
_DANGLING = """
SELECT kind, key FROM gone g WHERE EXISTS (
    SELECT 1 FROM touches t CROSS JOIN steps USING (seq)
    WHERE t.kind = g.kind AND t.key = g.key AND seq NOT IN erased
) ORDER BY kind, key
"""
# The undos that can no longer be redone, since the erasure has been through them or their steps.
_SPOILT = """
SELECT DISTINCT kind, key FROM touches CROSS JOIN outline USING (seq) WHERE kind = ?
AND (action IN sealed OR seq IN erased OR key + 0 IN sealed OR key + 0 IN erased)
"""


async def forget_member(store: Store, unit: Unit, kinds: Kinds, sheets: Collection[str]) -> None:
    """Erases the actor's data. `sheets` names the kinds that characters are stored as."""
    actor = unit.actor
    async with scratch.opened() as working:
        trail = await find_trail(unit.server, actor.user, working)
        # An import that is waiting holds them too.
        opening = [drafts.drop_own(actor), drafts.drop_imports(actor.guild)]
        if not trail.empty:
            # If another process has written since the reading, this collides.
            nobody = replace(actor, user=0, name="", channel=0, room=0)
            opening.append(finish.closing_step(nobody, unit.seq, "A member's data was erased"))
        await runner.run(
            store.writer, unit.server, _plan(trail, actor.name, kinds, sheets), opening
        )
    unit.rewrote = True


def _plan(trail: Trail, name: str, kinds: Kinds, sheets: Collection[str]) -> Iterator[runner.Task]:
    """Yields the job's tasks. It is a generator, which the job runs off the event loop."""
    traces, gone = Traces(trail, name, kinds, sheets), scratch.Refs(trail.scratch, "gone")
    yield from delete_server.CLEAR_IMPORT
    yield batches.drop_waits, trail.member
    yield from _rewrite_records(values.changed(traces, gone))
    for some in chunks(steps.changed(traces, gone), _REWRITTEN):
        yield batches.rewrite_steps, [step._asdict() for step in some]
    yield from _for_steps(trail)
    for kind, keys in by_kind(gone):
        yield batches.drop_records, kind, keys
    for kind, keys in by_kind(trail.scratch.run(_DANGLING)):
        yield batches.drop_touches, kind, keys
    for kind, keys in by_kind(trail.scratch.run(_SPOILT, UNDONE)):
        yield batches.drop_touches, kind, keys
    yield batches.drop_touches, MEMBER, [str(trail.member)]


def _rewrite_records(rows: Iterable[Row]) -> Iterator[runner.Task]:
    columns = ("key", "owner", "body")
    for kind, alike in groupby(rows, attrgetter("kind")):
        for some in chunks(alike, _REWRITTEN):
            yield batches.rewrite_records, kind, [{c: getattr(r, c) for c in columns} for r in some]


def _for_steps(trail: Trail) -> Iterator[runner.Task]:
    column = trail.scratch.column
    for some in chunks(column("SELECT seq FROM erased ORDER BY seq")):
        yield batches.drop_steps, some
        for kind, keys in by_kind(trail.scratch.run(_STRAYS, some[0], some[-1])):
            yield batches.drop_strays, kind, keys, some[0], some[-1]
    for some in chunks(column("SELECT action FROM sealed WHERE action NOT IN erased")):
        yield batches.seal, some
    for some in chunks(column(f"{_LEFT} AND member = ?", trail.member)):
        yield batches.stamp_steps, some, _NAMELESS
    for some in chunks(column(f"{_LEFT} AND owner = ?", trail.member)):
        yield batches.stamp_steps, some, {"owner": 0}
