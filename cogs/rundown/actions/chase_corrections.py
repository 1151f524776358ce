"""/chase set and /chase rung, and the same corrections on buttons."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot import roster
from bot.reading import markdown
from bot.render.notices import NOTICE, announce
from bot.store import journal
from bot.table import Table
from bot.ui.card import Reply, Show, reopen_on_refusal
from cogs.rundown import chase_store, routes
from cogs.rundown.actions import chase_rounds
from cogs.rundown.cards import chase_panel, ladder_cards
from cogs.rundown.records import CHASE, SHEET, ChaseRecord
from cogs.rundown.routes import ChaseNumber, CorrectionField
from rules.errors import Refusal, within
from rules.events import Outcome
from rules.rundown import corrections, history
from rules.rundown.chase import Chase
from rules.rundown.corrections import Correction
from rules.rundown.events import PushRefunded
from rules.rundown.ladder import RUNGS, Ladder, parse_ladder, parse_rung
from rules.rundown.ladder_text import ladder_text, rung_text
from rules.rundown.participant import Participant
from rules.rundown.sheet import Reserve
from rules.text import Text, listing, say

_CORRECTION = TypeAdapter(Correction)


async def set_values(
    table: Table,
    lead: int | None,
    collateral: float | None,
    number: int | None,
    name: str | None,
    correction: Correction,
) -> Reply:
    record = await chase_store.load_running(table)
    outcome = corrections.set_numbers(record.value, lead, collateral, number)
    about = [chase_store.find_participant(record.value, name)] if name else []
    if correction != Correction():
        if not about:
            raise Refusal("Name the participant that this correction is for.")
        outcome = outcome.followed_by(
            corrections.correct_participant(outcome.sheet, about[0].id, correction)
        )
    if not outcome.events:
        return (
            chase_panel.draw_participant_panel(record, about[0])
            if about
            else chase_panel.draw_panel(record)
        )
    corrected = await announce(table, _describe_correction(outcome))
    return [corrected, *await _save_correction(table, record, outcome, *about)]


def _describe_correction(outcome: Outcome[Chase]) -> Text:
    return say("Corrected: {changes}", changes=listing(outcome.lines()))


async def _save_correction(
    table: Table, record: ChaseRecord, outcome: Outcome[Chase], *about: Participant
) -> list[Show]:
    """Saves a correction. If that leaves LEAD at 0 or 8, ends the chase and returns its cards."""
    before, after = record.value, outcome.sheet
    if (before.phase, before.round) != (after.phase, after.round):
        await _strike_out_rounds(table, record, after.round)
    for refund in outcome.of(PushRefunded):
        if character := await table.get(SHEET, refund.who.character):
            await table.put(character, character.value.plus(Reserve(refund.reserve), refund.points))
    affected = (p for p in before.participants if before.turn(p.id) != after.turn(p.id))
    table.concerns(*(participant.user for participant in (*about, *affected)))
    if after.decided and after.phase != "setup":
        return await chase_rounds.finish(table, replace(record, value=after))
    await chase_store.store(table, record, after)
    return []


async def _strike_out_rounds(table: Table, record: ChaseRecord, number: int) -> None:
    """Strikes out the log lines and cards of all that is discarded by going to that round.

    The journal says which those are, so a chase need not keep a list.
    """
    after, first = record.value, history.first_discarded(record.value, number)
    async for seq, rows in journal.earlier_values(table, record):
        was = next((row.read(CHASE) for row in rows if row.ref == record.ref), None)
        if was is None or was.value.round < first:
            return
        if history.is_discarded(was.value, after, number):
            journal.strike_out(table, seq)
            cards = [row.key for row in rows if row.kind == NOTICE.name]
            for notice in await roster.get_many(table, NOTICE, cards):
                await table.delete(notice)
        after = was.value


async def _log_and_save(
    table: Table, record: ChaseRecord, outcome: Outcome[Chase], *about: Participant
) -> list[Show]:
    """Logs and saves a correction unless it changes nothing, as on a second press."""
    if outcome.sheet == record.value:
        return []
    characters = [await table.get(SHEET, participant.character) for participant in about]
    table.log(_describe_correction(outcome), *characters)
    return await _save_correction(table, record, outcome, *about)


@routes.PANEL.handler
@routes.BACK_TO_PANEL.handler
async def show_panel(_table: Table, record: ChaseRecord) -> Reply:
    return chase_panel.draw_panel(record)


@routes.SET_NUMBER.handler
async def set_number(table: Table, record: ChaseRecord, what: ChaseNumber, value: int) -> Reply:
    outcome = corrections.set_numbers(
        record.value,
        value if what == "lead" else None,
        value / 2 if what == "halves" else None,
        value if what == "round" else None,
    )
    ending = await _log_and_save(table, record, outcome)
    return ending or chase_panel.draw_panel(await chase_store.load_running(table))


@routes.CORRECT_PARTICIPANT.handler
async def correct_participant(
    table: Table, record: ChaseRecord, id: int, what: CorrectionField | None = None, value: str = ""
) -> Reply:
    if what:
        outcome = corrections.correct_participant(
            record.value, id, _CORRECTION.validate_python({what: value})
        )
        if ending := await _log_and_save(table, record, outcome, record.value.participant(id)):
            return ending
        record = await chase_store.load_running(table)
    return chase_panel.draw_participant_panel(record, record.value.participant(id))


async def _replace_ladder(table: Table, record: ChaseRecord, ladder: Ladder) -> Reply:
    # The log is public, so it does not say what changed.
    if ladder != record.value.ladder:
        table.log(say("The ladder is edited"))
        if ending := await _save_correction(
            table, record, corrections.set_ladder(record.value, ladder)
        ):
            return ending
    return ladder_cards.draw_ladder(say("This chase's ladder"), ladder)


async def edit_rung(table: Table, number: int | None, text: str | None) -> Reply:
    record = await chase_store.load_running(table)
    form = ladder_cards.ladder_form(record)
    if text is None:
        return form
    rungs = record.value.ladder.rungs
    at = record.value.rung_number if number is None else within(say("A rung"), number, 1, RUNGS)
    above, below = rungs[: at - 1], rungs[at:]
    lines = (*map(rung_text, above), text, *map(rung_text, below))
    with reopen_on_refusal(form, {"rungs": "\n".join(map(table.words, lines))}):
        written = parse_rung(markdown.strip_rows(text))
        return await _replace_ladder(table, record, Ladder((*above, written, *below)))


@routes.EDIT_LADDER.handler
async def edit_ladder(table: Table, record: ChaseRecord, **typed: str) -> Reply:
    form = ladder_cards.ladder_form(record)
    if not typed:
        return form
    with reopen_on_refusal(form, typed):
        rungs = markdown.strip_rows(typed["rungs"], table.words(ladder_text(record.value.ladder)))
        return await _replace_ladder(table, record, parse_ladder(rungs))
