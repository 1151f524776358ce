"""/chase set and /chase rung, and the same corrections on buttons."""

from dataclasses import replace
from typing import Any

from bot.notices import announce
from bot.table import Table
from bot.ui.card import Reply, keeping
from cogs.rundown.actions import access
from cogs.rundown.cards import controls
from cogs.rundown.records import Running
from rules.errors import Refusal, within
from rules.rundown import corrections
from rules.rundown.chase import COLLATERAL_CAP, Chase, Participant, Role
from rules.rundown.corrections import Correction
from rules.rundown.ladder import RUNGS, Ladder, parse_ladder, parse_rung
from rules.text import listing


async def set_values(
    table: Table,
    lead: int | None,
    collateral: float | None,
    number: int | None,
    name: str | None,
    correction: Correction,
) -> Reply:
    record = await access.running(table)
    access.require_runner(table, record, "correct it")
    outcome = corrections.set_numbers(record.value, lead, collateral, number)
    about = [access.named(record.value, name)] if name else []
    if correction != Correction():
        if not about:
            raise Refusal("Name the participant that this correction is for.")
        outcome = outcome.followed_by(corrections.correct(outcome.sheet, about[0].id, correction))
    if not outcome.events:
        return controls.for_participant(record, about[0]) if about else controls.panel(record)
    await table.put(record, outcome.sheet)
    table.concerns(*(participant.user for participant in about))
    return await announce(table, f"Corrected: {listing(outcome.lines())}")


async def panel(table: Table, record: Running) -> Reply:
    access.require_runner(table, record, "correct it")
    return controls.panel(record)


async def _corrected(
    table: Table, record: Running, chase: Chase, said: tuple[str, ...], *about: Participant
) -> Running:
    await access.store(table, record, chase, f"Corrected: {listing(said)}", *about)
    return await access.running(table)


async def number(table: Table, record: Running, what: str, value: str) -> Reply:
    access.require_runner(table, record, "correct it")
    outcome = corrections.set_numbers(
        record.value,
        int(value) if what == "lead" else None,
        min(COLLATERAL_CAP, int(value) / 2) if what == "halves" else None,
        int(value) if what == "round" else None,
    )
    return controls.panel(await _corrected(table, record, outcome.sheet, outcome.lines()))


async def participant(
    table: Table, record: Running, id: str, what: str = "", value: Any = ""
) -> Reply:
    access.require_runner(table, record, "correct it")
    who = record.value.who(int(id))
    if what:
        correction = Correction(
            value if what == "fix" else None,
            int(value) if what == "bank" else None,
            Role(value) if what == "role" else None,
            int(value) if what == "successes" else None,
            value == "1" if what == "edge" else None,
        )
        outcome = corrections.correct(record.value, who.id, correction)
        record = await _corrected(table, record, outcome.sheet, outcome.lines(), who)
    return controls.for_participant(record, record.value.who(who.id))


async def _reladder(table: Table, record: Running, ladder: Ladder) -> Reply:
    # The log is public, so it does not say how.
    if ladder != record.value.ladder:
        await access.store(
            table, record, replace(record.value, ladder=ladder), "The ladder is edited"
        )
    return controls.ladder("This chase's ladder", ladder)


async def edit_rung(table: Table, number: int | None, text: str | None) -> Reply:
    record = await access.running(table)
    access.require_runner(table, record, "edit its ladder")
    if text is None:
        return controls.ladder_form(record)
    rungs = list(record.value.ladder.rungs)
    at = (
        min(max(record.value.round, 1), RUNGS)
        if number is None
        else within("A rung", number, 1, RUNGS)
    )
    rungs[at - 1] = parse_rung(text)
    return await _reladder(table, record, Ladder(tuple(rungs)))


async def edit_ladder(table: Table, record: Running, rungs: str | None = None) -> Reply:
    access.require_runner(table, record, "see or edit its ladder")
    form = controls.ladder_form(record)
    if rungs is None:
        return form
    with keeping(form, {"rungs": rungs}):
        return await _reladder(table, record, parse_ladder(rungs))
