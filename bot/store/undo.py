"""Undo: writing an action's earlier values back, as a new step."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import select

from bot.store import journal
from bot.store.records import Kind, Ref, Row
from bot.store.schema import journal as steps
from bot.store.unit import Unit

# How many interleaved actions are followed before the search gives up and names a blocker.
TANGLE_LIMIT = 50


class Blocked(Exception):
    def __init__(self, action: int) -> None:
        self.action = action


async def _earliest(unit: Unit, actions: Collection[int]) -> dict[Ref, tuple[int, Row]]:
    """Each record that the actions wrote, as it was before the first of their steps to do so."""
    query = select(steps.c.seq, steps.c.before).where(
        steps.c.guild == unit.actor.guild, steps.c.action.in_(actions)
    )
    found: dict[Ref, tuple[int, Row]] = {}
    # Sorted here, since ORDER BY tempts SQLite into walking the server's whole journal.
    for step in sorted(await unit.server.fetch(query), key=lambda step: int(step["seq"])):
        for image in json.loads(step["before"]):
            row = Row(**image, rev=unit.seq)
            found.setdefault(row.ref, (step["seq"], row))
    return found


async def _blockers(unit: Unit, action: int) -> set[int]:
    later: set[int] = set()
    for ref, (seq, _) in (await _earliest(unit, [action])).items():
        later.update(await journal.writers_since(unit, ref, seq))
    return later - {action}


async def tangle(unit: Unit, action: int) -> set[int]:
    """The action, with any others that can only be undone together with it.

    A follow-up press can come after a later action on the same record. Each then blocks the
    other, so they go as one. Any blocker that could be undone on its own raises `Blocked`.
    """
    blocked_by: dict[int, set[int]] = {}
    waiting = {action}
    while waiting:
        number = max(waiting)
        blocked_by[number] = await _blockers(unit, number)
        waiting = (waiting | blocked_by[number]) - blocked_by.keys()
        if number != action and (not blocked_by[number] or len(blocked_by) > TANGLE_LIMIT):
            raise Blocked(number)
    knot = {action}
    while more := {n for n, others in blocked_by.items() if others & knot} - knot:
        knot |= more
    if free := blocked_by.keys() - knot:
        raise Blocked(max(free))
    return knot


async def reverse(unit: Unit, actions: Collection[int], kinds: Mapping[str, Kind[Any]]) -> None:
    rows = [row for _, row in (await _earliest(unit, actions)).values()]
    # Deletions go first, to free the names that restored records need.
    for row in sorted(rows, key=lambda row: bool(row.name)):
        await unit.write(row, kinds.get(row.kind))
    unit.status = "undo"
    journal.restamp(unit, actions, status="undone")
