"""Exports and imports one campaign, and lists its rows for a move."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from dataclasses import replace
from typing import IO, Any

from sqlalchemy import ColumnElement, RowMapping, Table, and_, or_, select

from bot.store import snapshots
from bot.store.jobs import runner, slices
from bot.store.records import GENERATED_KEY, IMAGE, SHEET_SUFFIX, Kinds, Row
from bot.store.schema import journal, records, touches
from bot.store.transfer import export_files, staging
from bot.store.undo import UNDONE
from bot.store.unit import Unit
from rules.text import say

_ROWS = select(*(records.c[name] for name in IMAGE)).where(records.c.body.is_not(None))


def _exportable(unit: Unit, table: Table) -> ColumnElement[bool]:
    """Returns the condition for this campaign's rows, without other members' private rolls."""
    seen = or_(table.c.visibility != "private", table.c.owner == unit.actor.user)
    return and_(table.c.guild == unit.actor.guild, table.c.campaign == unit.scope, seen)


def _unscoped(unit: Unit, key: str) -> str:
    return key.removesuffix(unit.scoped(""))


async def _batches(unit: Unit) -> AsyncIterator[export_files.Batch]:
    """Yields the campaign's rows as a server's. Its steps cannot be undone there."""
    server, steps = unit.server, _exportable(unit, journal)
    living = and_(_exportable(unit, records), records.c.body.is_not(None))
    here = select(journal.c.seq).where(steps, journal.c.seq == records.c.rev).exists()
    deleted = and_(records.c.kind.endswith(SHEET_SUFFIX), records.c.body.is_(None), here)
    deletions, seen = set[int](), set[tuple[str, str]]()
    async for rows in slices.read_slices(server, records, or_(living, deleted)):
        deletions.update(row["rev"] for row in rows if row["body"] is None)
        seen.update((row["key"], row["name"]) for row in rows if row["name"])
        yield records.name, ({**r, "campaign": 0, "key": _unscoped(unit, r["key"])} for r in rows)

    def exported(step: RowMapping) -> dict[str, Any]:
        """Other snapshots may be another campaign's, but these tell forget-me whose a name was."""
        kept = [
            replace(image, campaign=0)
            for image in snapshots.unpack(step["before"])
            if image.kind.endswith(SHEET_SUFFIX) and image.owner and image.campaign == unit.scope
            if step["seq"] in deletions or (image.key, image.name) not in seen
        ]
        seen.update((image.key, image.name) for image in kept)
        return export_files.without_undo(step) | {"campaign": 0, "before": snapshots.pack(kept)}

    async for rows in slices.read_slices(server, journal, steps):
        yield journal.name, map(exported, rows)
    in_a_step = select(journal.c.seq).where(steps, journal.c.seq == touches.c.seq).exists()
    async for rows in slices.read_slices(server, touches, in_a_step, touches.c.kind != UNDONE):
        yield touches.name, ({**row, "key": _unscoped(unit, row["key"])} for row in rows)


async def export_campaign(unit: Unit, title: str) -> list[IO[bytes]]:
    """Writes this campaign alone, in the format of a server's export."""
    with runner.announce_job(unit, say("A campaign is being exported")):
        return await export_files.write_parts(_batches(unit), unit.actor.file_limit, campaign=title)


async def import_campaign(unit: Unit, kinds: Kinds) -> Counter[str]:
    """Adds a staged campaign's lasting records to this one, as one step. Counts them by kind.

    That is what has a name, what is kept under the key of one, and what is in no channel. All get
    new keys, since the originals may still be on this server.
    """
    named = {row.key async for row in staging.rows(unit.server) if row.name}
    keys = {key: unit.new_key() for key in sorted(named)}
    lasting = [
        row
        async for row in staging.rows(unit.server)
        if (row.key in keys or not row.channel) and not kinds[row.kind].everywhere
    ]
    for row in lasting:
        body = GENERATED_KEY.sub(lambda old: keys.get(old[0], old[0]), str(row.body))
        key = keys.get(row.key) or unit.scoped(row.key)
        made = replace(row, rev=unit.seq, action=unit.action, campaign=unit.scope, channel=0)
        name = keys.get(row.name, row.name)  # A counter is named by its key.
        await unit.write(replace(made, key=key, name=name, body=body), kinds[row.kind])
        await asyncio.sleep(0)  # Each name is compared with all before it.
    return Counter(row.kind for row in lasting)


async def rows_under_key(unit: Unit, kinds: Iterable[str], key: str) -> list[Row]:
    """Returns this campaign's rows of those kinds that have one key, such as a channel's id."""
    query = _ROWS.where(records.c.guild == unit.actor.guild, records.c.key == key)
    found = await unit.server.fetch(query.where(records.c.kind.in_(list(kinds))))
    return [Row(**each) for each in found if unit.holds(each["campaign"])]


async def unlisted_rows(unit: Unit, kinds: Kinds) -> list[Row]:
    """Returns the campaign's rows that `Unit.all` does not list, rekeyed for the server.

    That is each member's own record, and what has a name in a game that is not loaded.
    """
    members = and_(records.c.owner != 0, records.c.key.endswith(unit.scoped("")))
    unloaded = and_(records.c.name != "", records.c.kind.not_in(list(kinds)))
    query = _ROWS.where(
        records.c.guild == unit.actor.guild,
        records.c.campaign == unit.scope,
        or_(members, unloaded),
    )
    rows = (Row(**found, rev=unit.seq) for found in await unit.server.fetch(query))
    return [replace(row, key=_unscoped(unit, row.key), campaign=0) for row in rows]
