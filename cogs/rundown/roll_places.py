"""The places in an attack, opposed roll or called roll: who is in each, and who may answer."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from bot import roster
from bot.access import Arguments, Who
from bot.scenes.record import ended_since
from bot.store.records import Record
from bot.table import Table
from cogs.rundown.records import SHEET, Call, Called, Character, Contest, Opponent
from rules.errors import Refusal, Settled

P = TypeVar("P", Opponent, Called)


async def refresh_contest(table: Table, record: Record[Contest]) -> Record[Contest]:
    """Updates the opponents. An attack lapses if its target fell or left, or its scene ended."""
    over = await ended_since(table, record.channel, record.action)

    def lapse_if_gone(opponent: Opponent, character: Character | None) -> Opponent:
        if opponent.state != "waiting" or (character and not record.value.attack):
            return opponent
        if character is None or over or character.channel != opponent.channel:
            return replace(opponent, state="lapsed", lines=("No longer in the fight.",))
        if character.value.broken and not opponent.broken:
            return replace(opponent, state="lapsed", lines=("Broken before it landed.",))
        return opponent

    opponents = await roster.as_they_stand(table, SHEET, record.value.opponents, lapse_if_gone)
    return replace(record, value=replace(record.value, opponents=opponents))


async def refresh_call(table: Table, record: Record[Call]) -> Record[Call]:
    """Updates those who are called from their characters."""
    called = await roster.as_they_stand(table, SHEET, record.value.called)
    return replace(record, value=replace(record.value, called=called))


async def yet_to_roll(table: Table, call: Call) -> dict[int, Called]:
    """Returns those who have yet to roll, by place. A deleted character is not waited for."""
    unrolled = ((at, each) for at, each in enumerate(call.called) if not each.rolled)
    return {at: c for at, c in unrolled if not call.closed and await table.get(SHEET, c.character)}


def choose_places(table: Table, able: Mapping[int, P], at: int | None, nobody: str) -> dict[int, P]:
    """Returns the places that a press could be for: the member's own or else, for a GM, any."""
    asked = {n: place for n, place in able.items() if at in (None, n)}
    own = {n: place for n, place in asked.items() if place.user == table.actor.user}
    if not (own or (asked and table.gm)):
        raise Settled(nobody)
    return own or asked


def _require_theirs(table: Table, places: tuple[P, ...], at: int | None, outsider: str) -> None:
    asked = places if at is None else places[at : at + 1]
    if not table.gm and all(place.user != table.actor.user for place in asked):
        raise Refusal(f"{outsider} Only their player or a GM can answer for someone.")


async def _check_opponent(table: Table, record: Record[Contest], arguments: Arguments) -> None:
    _require_theirs(table, record.value.opponents, arguments["at"], "That is not aimed at you.")


async def _check_called(table: Table, record: Record[Call], arguments: Arguments) -> None:
    if arguments["at"] is not None or not record.value.open_to_all:
        _require_theirs(table, record.value.called, arguments["at"], "That is not asked of you.")


OPPONENT = Who("the target's player, or a GM", _check_opponent)
CALLED = Who("whoever is called on, or a GM", _check_called)
