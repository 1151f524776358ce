"""Keeps the places in an attack, opposed roll or called roll current, and says who may answer."""

from dataclasses import replace
from functools import partial

from bot.access import Arguments, Who
from bot.scenes.record import ended_since
from bot.store.records import Record
from bot.table import Table
from bot.turns import places
from cogs.rundown.records import SHEET, Call, Contest
from rules.text import say, sentences

_ONLY = say("Only their player or a GM can answer for someone.")
OPPONENT = places.answerer(
    say("the target's player, or a GM"), "at", sentences(say("That is not aimed at you."), _ONLY)
)
_ASKED = places.answerer(
    say("whoever is called on, or a GM"), "at", sentences(say("That is not asked of you."), _ONLY)
)

refresh_call = partial(places.refresh, sheets=SHEET)


async def refresh_contest(table: Table, record: Record[Contest]) -> Record[Contest]:
    """Skips opponents who fell or left. Once its scene has ended, nothing more is rolled."""
    over = await ended_since(table, record.channel, record.action)
    contest = (await places.refresh(table, record, sheets=SHEET, lapsed=over)).value
    contest = replace(contest, kept=True) if over else contest
    for at, place in enumerate(contest.places):
        target = await table.get(SHEET, place.character)
        left, fell = place.gone or over, target and target.value.broken and not place.broken
        if place.state in ("waiting", "ready") and (left or fell):
            why = say("No longer in the fight.") if left else say("Broken before it landed.")
            why = why if contest.attack else say("Never rolled.")
            contest = contest.with_place(at, replace(place, state="skipped", lines=(why,)))
    if all(place.state == "skipped" for place in contest.places):  # A push could only cost.
        contest = replace(contest, kept=True)
    return replace(record, value=contest)


async def _check_called(table: Table, record: Record[Call], arguments: Arguments) -> None:
    if arguments["at"] is not None or not record.value.open_to_all:
        await _ASKED.check(table, record, arguments)


CALLED = Who(_ASKED.words, _check_called)
