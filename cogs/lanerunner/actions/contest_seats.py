"""The seats of a contest: rolling for one's own, and a GM rolling for someone or skipping them."""

from dataclasses import replace

from bot import limits, roster
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show, reopen_on_refusal
from cogs.lanerunner import routes
from cogs.lanerunner.actions.check_lifecycle import (
    close_if_won,
    new_roll,
    require_awake,
    start_roll,
)
from cogs.lanerunner.cards.contest import ask_seat_attribute, ask_who, numbers_form
from cogs.lanerunner.records import CONTEST, SEAT_LIMIT, SHEET, Character, Contest, Seat
from rules.errors import Refusal, Settled
from rules.lanerunner.check import Circumstances
from rules.lanerunner.notation import Test
from rules.lanerunner.terms import Attribute
from rules.text import whole_number

_NO_CIRCUMSTANCES = Circumstances()


def new_called_seat(character: Character, test: Test, attempt: int = 1) -> Seat:
    """Returns a seat in a group's test, without the numbers meant for those with no sheet."""
    return new_seat(character, test.without_numbers(), attempt)


def new_seat(character: Character, test: Test, attempt: int = 1) -> Seat:
    return Seat(character.name, test, character.key, character.owner, attempt=attempt)


def enforce_seat_limit(contest: Contest) -> None:
    if len(contest.seats) > SEAT_LIMIT:
        raise Refusal(f"One check holds {SEAT_LIMIT} rolls at most. Close it, and open another.")


async def roll_seat(
    table: Table,
    record: Record[Contest],
    index: int,
    seat: Seat,
    circumstances: Circumstances = _NO_CIRCUMSTANCES,
) -> Show:
    """Rolls for a seat. An index past the end adds a new seat."""
    contest = (await table.get(CONTEST, record.key) or record).value
    character = await table.get(SHEET, seat.character)
    roll = replace(
        new_roll(table, character, seat.test),
        who=character.name if character else seat.name,
        circumstances=circumstances,
        contest=record.key,
    )
    if contest.mode == "opposed":
        roll = replace(roll, part="opposition" if index else "active")
    elif contest.mode == "collective":
        roll = replace(roll, part="contributor")
    thrown = await start_roll(table, roll, seat.user)
    seats = (*contest.seats[:index], replace(seat, roll=thrown.key), *contest.seats[index + 1 :])
    contest = replace(contest, seats=seats)
    enforce_seat_limit(contest)
    await table.put(record, contest)
    await close_if_won(table, record.key)
    return Show(thrown)


def require_open(contest: Contest) -> None:
    if contest.closed:
        raise Settled("That check is closed.")


async def _find_own_seat(table: Table, contest: Contest) -> tuple[int, Seat] | None:
    """Returns the seat that waits for the presser, or a new one if they may join."""
    user = table.actor.user
    awaited = [(at, seat) for at, seat in enumerate(contest.seats) if seat.awaited]
    for at, seat in awaited:
        if seat.user == user:
            return at, seat
    npcs = [(at, seat) for at, seat in awaited if seat.name and not seat.user]
    if table.gm and len(npcs) == 1:
        return npcs[0]
    vacant = next(((at, seat.test) for at, seat in awaited if not seat.name), None)
    if vacant is None and not contest.open_to_all:
        return None
    at, test = vacant or (len(contest.seats), contest.test)
    character = await roster.active(table, SHEET)
    seat = Seat(table.actor.name, test, "", user, attempt=contest.attempt)
    if character:
        seat = new_called_seat(character, test, contest.attempt)
    if _is_seated(contest, seat):
        return None
    theirs = sum((each.user, each.attempt) == (user, seat.attempt) for each in contest.seats)
    limits.require_share(table, theirs + 1, SEAT_LIMIT, "rolls in a check")
    return at, seat


def _is_seated(contest: Contest, seat: Seat) -> bool:
    return any(
        other.attempt == seat.attempt
        and other.character == seat.character
        and (bool(seat.character) or other.user == seat.user)
        for other in contest.seats
    )


@routes.ANSWER.handler
async def answer_contest(
    table: Table, record: Record[Contest], attribute: Attribute | None, **typed: str
) -> Reply:
    """Rolls for whoever taps the contest's card. With no sheet, a form asks for their numbers."""
    contest = record.value
    require_open(contest)
    found = await _find_own_seat(table, contest)
    if found is None and table.gm:
        return await ask_roll_for(table, record)
    if found is None:
        waiting = ", ".join(seat.name for seat in contest.seats if seat.awaited and seat.name)
        rest = f" It is waiting for {waiting}." if waiting else ""
        raise Settled(f"You have rolled already, or this check is not yours to answer.{rest}")
    index, seat = found
    test = _with_attribute(seat.test, attribute)
    if not seat.character and not test.self_contained:
        form = numbers_form(record, attribute, test)
        if not typed:
            return form
        with reopen_on_refusal(form, typed):
            dice, target = whole_number("Dice", typed["dice"]), whole_number("TN", typed["target"])
            test = replace(test, dice=dice, target=target)
    require_awake(table, await table.get(SHEET, seat.character))
    return await roll_seat(table, record, index, replace(seat, test=test))


def _with_attribute(test: Test, attribute: Attribute | None) -> Test:
    if test.has_approach:
        return test
    if not attribute:
        raise Refusal("Your test has no Attribute yet. Tap one of the six.")
    return replace(test, attribute=attribute)


@routes.ASK_ROLL_FOR.handler
async def ask_roll_for(table: Table, record: Record[Contest]) -> Reply:
    contest = record.value
    require_open(contest)
    choices = {
        routes.ROLL_FOR(record, str(at), None): s.name
        for at, s in enumerate(contest.seats)
        if s.awaited and s.name
    }
    if contest.open_to_all or any(seat.awaited and not seat.name for seat in contest.seats):
        others = await table.all(SHEET)
        others.sort(key=lambda character: character.channel != table.actor.channel)
        for other in others:
            if not _is_seated(contest, new_seat(other, contest.test, contest.attempt)):
                choices[routes.ROLL_FOR(record, f"c{other.key}", None)] = other.name
    if not choices:
        raise Settled("Everyone has rolled already.")
    return ask_who("Roll for whom?", choices)


@routes.ROLL_FOR.handler
async def roll_for(
    table: Table, record: Record[Contest], who: str, attribute: Attribute | None = None
) -> Reply:
    contest = record.value
    require_open(contest)
    if who.isdecimal():
        index, seat = int(who), _get_awaited_seat(contest, int(who))
    else:
        character = await table.get(SHEET, who[1:])
        vacant = [(at, s.test) for at, s in enumerate(contest.seats) if s.awaited and not s.name]
        if character is None or not (vacant or contest.open_to_all):
            raise Refusal("That is no longer possible. Press Roll for… again.")
        index, test = vacant[0] if vacant else (len(contest.seats), contest.test)
        seat = new_called_seat(character, test, contest.attempt)
        if _is_seated(contest, seat):
            raise Refusal(f"{seat.name} has rolled already.")
    if not seat.test.has_approach and not attribute:
        character = await table.get(SHEET, seat.character)
        return ask_seat_attribute(record, who, seat, character)
    return await roll_seat(
        table, record, index, replace(seat, test=_with_attribute(seat.test, attribute))
    )


def _get_awaited_seat(contest: Contest, index: int) -> Seat:
    if index >= len(contest.seats) or not contest.seats[index].awaited:
        raise Settled("They have rolled, or been skipped, in the meantime.")
    return contest.seats[index]


@routes.ASK_SKIP.handler
async def ask_skip(_table: Table, record: Record[Contest]) -> Reply:
    seats = enumerate(record.value.seats)
    choices = {
        routes.SKIP(record, at): seat.name or "The opposition" for at, seat in seats if seat.awaited
    }
    if not choices:
        raise Settled("Everyone has rolled already.")
    return ask_who("Skip whom?", choices)


@routes.SKIP.handler
async def skip_seat(table: Table, record: Record[Contest], index: int) -> None:
    require_open(record.value)
    seats = list(record.value.seats)
    seat = seats[index] = replace(_get_awaited_seat(record.value, index), skipped=True)
    table.log(f"Skipped {seat.name or 'the opposition'} in {record.value.test}")
    table.concerns(seat.user)
    await table.put(record, replace(record.value, seats=tuple(seats)))
