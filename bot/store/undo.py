"""Undo and redo: writing earlier values back, as a new step."""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import delete, insert, select, update

from bot.store import belongings, journal, snapshots
from bot.store.journal import Action, Step
from bot.store.records import Kinds, Ref, Row
from bot.store.schema import journal as steps
from bot.store.schema import touches
from bot.store.unit import Status, Unit

# The most actions that one undo takes, which is as many as its card can list.
TOGETHER_LIMIT = 15
# The kind of touch on a step that can be redone. Its key is the number of the undo.
UNDONE = "undone"


class Changed(Exception):
    """Raised by `restore` and `rewind` when the records have changed since."""


async def _earliest(unit: Unit, numbers: Iterable[int]) -> dict[Ref, tuple[int, Row]]:
    """Returns each record that the steps wrote, as it was before the first of them to do so."""
    query = select(steps.c.seq, steps.c.before).where(
        steps.c.guild == unit.actor.guild, steps.c.seq.in_(set(numbers))
    )
    found: dict[Ref, tuple[int, Row]] = {}
    for step in await unit.server.fetch(query.order_by(steps.c.seq)):
        for row in snapshots.unpack(step["before"]):
            row.rev = unit.seq
            found.setdefault(row.ref, (step["seq"], row))
    return found


def _incidental(refs: Collection[Ref], kinds: Kinds) -> set[Ref]:
    """Returns the bookkeeping records among those written, unless there were no others."""
    found = {ref for ref in refs if ref[0] in kinds and kinds[ref[0]].bookkeeping}
    return found if len(found) < len(refs) else set()


def _numbers(actions: Iterable[Action]) -> list[int]:
    return sorted(step.seq for action in actions for step in action.steps)


async def _at_stake(
    unit: Unit, written: dict[Ref, tuple[int, Row]], kinds: Kinds
) -> dict[Ref, int]:
    """Returns the records whose later changes an undo would lose, each with its step."""
    found = {ref: written[ref][0] for ref in written.keys() - _incidental(written, kinds)}
    for (kind, key), (seq, row) in written.items():
        if row.body is None and kind in kinds and kinds[kind].limit:
            theirs = await belongings.of(unit, kinds, key)
            found |= {each.ref: seq for each in theirs if not each.kind.bookkeeping}
    return found


async def with_dependents(unit: Unit, action: Action, kinds: Kinds) -> list[Action]:
    """Returns an action and the later ones that changed its records, which must go with it.

    Of an action that was carried on late, only the late steps go. The search stops once it has
    found more than `TOGETHER_LIMIT`.
    """
    found, waiting = {action.first.action: action}, [action]
    while waiting and len(found) <= TOGETHER_LIMIT:
        written, later = await _earliest(unit, _numbers([waiting.pop()])), dict[int, int]()
        for ref, since in (await _at_stake(unit, written, kinds)).items():
            for number, seq in (await journal.writers_since(unit, ref, since)).items():
                later[number] = min(seq, later.get(number, seq))
        new = [n for n, seq in later.items() if n not in found or seq < found[n].number]
        for whole in await journal.actions(unit, new):
            number = whole.first.action
            # One that began later goes whole, as its card would otherwise be left half played.
            since = number if number > action.number else later[number]
            found[number] = whole.standing(since)
            waiting.append(found[number])
    return sorted(found.values(), key=lambda each: each.number)


async def _write_back(unit: Unit, rows: Iterable[Row], kinds: Kinds) -> None:
    # Deletions go first, to free the names that restored records need.
    for row in sorted(rows, key=lambda row: bool(row.name)):
        await unit.write(row, kinds.get(row.kind))


def _restamp(unit: Unit, numbers: Collection[int], status: Status) -> None:
    unit.status, unit.restamped = "undo", dict.fromkeys(numbers, status)
    chosen = (steps.c.guild == unit.actor.guild, steps.c.seq.in_(numbers))
    unit.statements.append(update(steps).where(*chosen).values(status=status))


async def reverse(unit: Unit, actions: Sequence[Action], kinds: Kinds) -> None:
    """Undoes actions by writing their earlier values back. Later bookkeeping stays."""
    numbers = _numbers(actions)
    written = await _earliest(unit, numbers)
    for ref in _incidental(written, kinds):
        later = await journal.writers_since(unit, ref, written[ref][0])
        if set(later.values()).difference(numbers):
            del written[ref]
    await _write_back(unit, (row for _, row in written.values()), kinds)
    _restamp(unit, numbers, "undone")
    mark = {"guild": unit.actor.guild, "kind": UNDONE, "key": str(unit.seq), "wrote": False}
    unit.statements.append(insert(touches).values([mark | {"seq": seq} for seq in numbers]))


async def rewind(unit: Unit, numbers: Sequence[int], kinds: Kinds, but: str) -> set[Ref]:
    """Puts records back as they were before those steps, for this one to play them out afresh.

    Those of the kind `but` are left. Returns the rest. Raises `Changed` if a later step has written
    to any, or if the steps can no longer be undone.
    """
    written = {ref: was for ref, was in (await _earliest(unit, numbers)).items() if ref[0] != but}
    found = [await journal.step_where(unit, seq=number) for number in numbers]
    if not (written and all(step and step.status == "stands" for step in found)):
        raise Changed
    for ref in written:
        if await journal.writers_since(unit, ref, max(numbers)):
            raise Changed
    await _write_back(unit, (row for _, row in written.values()), kinds)
    return set(written)


async def restore(unit: Unit, undo: Step, kinds: Kinds) -> list[Action]:
    """Redoes what an undo reversed, and returns it. Raises `Changed` if anything has moved on."""
    guild, key = unit.actor.guild, str(undo.seq)
    marks = (touches.c.guild == guild, touches.c.kind == UNDONE, touches.c.key == key)
    query = select(steps.c.seq, steps.c.action).select_from(journal.TOUCHED).where(*marks)
    undone = {row["seq"]: row["action"] for row in await unit.server.fetch(query)}
    left, taken = await _earliest(unit, undone), await _earliest(unit, [undo.seq])
    incidental = _incidental(left, kinds)
    if not undone or not left.keys() - incidental <= taken.keys():
        raise Changed
    if [ref for ref in taken.keys() - left.keys() if (await unit.row(ref)).rev != undo.seq]:
        raise Changed
    for ref, (seq, row) in left.items():
        same = (await unit.row(ref)).image() | {"campaign": 0} == row.image() | {"campaign": 0}
        if not same or await journal.writers_since(unit, ref, seq):
            if ref not in incidental:
                raise Changed
            taken.pop(ref, None)
    await _write_back(unit, (row for _, row in taken.values()), kinds)
    if not unit.changes.keys() <= taken.keys():  # A character would take new belongings along.
        raise Changed
    _restamp(unit, undone, "stands")
    unit.statements.append(delete(touches).where(*marks))
    wholes = await journal.actions(unit, undone.values())
    return [whole.only(step for step in whole.steps if step.seq in undone) for whole in wholes]


def hide_like(unit: Unit, actions: Sequence[Action]) -> None:
    """Makes an undo or a redo as hidden as the actions that it acts on."""
    if hidden := [action.first for action in actions if action.first.visibility != "public"]:
        unit.visibility = "secret" if len(actions) > 1 else hidden[0].visibility
        unit.owner = hidden[0].owner
