"""The seats of a contest: rolling for one's own, and a GM rolling for someone or skipping them."""

from dataclasses import replace

from bot import roster
from bot.scenes import gate
from bot.store.records import Record
from bot.table import Table
from bot.turns import places
from bot.turns.places import Place
from bot.ui.card import Reply, Show, reopen_on_refusal
from cogs.lanerunner import routes
from cogs.lanerunner.actions.check_lifecycle import (
    close_if_won,
    new_roll,
    start_roll,
)
from cogs.lanerunner.cards.contest import ask_seat_attribute, numbers_form
from cogs.lanerunner.records import CONTEST, SEAT_LIMIT, SHEET, Character, Contest, Seat
from rules.errors import Refusal, Settled
from rules.lanerunner.check import Circumstances
from rules.lanerunner.notation import Test
from rules.lanerunner.terms import Attribute
from rules.mistakes import read_each
from rules.text import join, say, sentences, whole_number

_NO_CIRCUMSTANCES = Circumstances()


def new_called_seat(character: Character, test: Test, attempt: int = 1) -> Seat:
    """Returns a seat in a group's test, without the numbers meant for those with no sheet."""
    return Seat.of(character, test=test.without_numbers(), attempt=attempt)


def enforce_seat_limit(contest: Contest) -> None:
    if len(contest.places) > SEAT_LIMIT:
        raise Refusal(
            "One check holds {n} rolls at most. Close it, and open another.", n=SEAT_LIMIT
        )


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
    if contest.stake and contest.stake.patient != seat.character:
        await gate.require(table, "act", character)
    roll = replace(
        new_roll(table, character, seat.test),
        who=character.name if character else seat.name,
        circumstances=circumstances,
        contest=record.key,
        picks=table.take_picks(),
    )
    if contest.mode == "opposed":
        roll = replace(roll, part="opposition" if index else "active")
    elif contest.mode == "collective":
        roll = replace(roll, part="contributor")
    thrown = await start_roll(table, roll, seat.user)
    contest = contest.with_place(index, replace(seat, state="answered", roll=thrown.key))
    enforce_seat_limit(contest)
    await table.put(record, contest)
    await close_if_won(table, record.key)
    return Show(thrown)


def require_open(contest: Contest) -> None:
    if contest.closed:
        raise Settled("That check is closed.")
    if contest.deserted:
        raise Settled("One side has gone, so that check has no result.")


def _find_free_seat(contest: Contest) -> tuple[int, Test] | None:
    """Returns the index and test of a seat that anyone may take, or of a new one if it is open."""
    vacant = ((at, seat.test) for at, seat in contest.awaited.items() if not seat.name)
    return next(vacant, (len(contest.places), contest.test) if contest.open_to_all else None)


def _this_pass(contest: Contest) -> list[Seat]:
    return [seat for seat in contest.places if seat.attempt == contest.attempt]


async def _find_own_seat(table: Table, contest: Contest) -> tuple[int, Seat] | None:
    """Returns the seat that waits for the presser, or a new one if they may join."""
    awaited = contest.awaited.items()
    if own := [(at, seat) for at, seat in awaited if seat.user == table.actor.user]:
        return own[0]
    npcs = [(at, seat) for at, seat in awaited if seat.name and not seat.user]
    if table.gm and len(npcs) == 1:
        return npcs[0]
    if (free := _find_free_seat(contest)) is None:
        return None
    at, test = free
    if character := await roster.active(table, SHEET):
        seat = new_called_seat(character, test, contest.attempt)
    else:
        seat = Seat.of_member(table, test=test, attempt=contest.attempt)
    if seat.is_among(_this_pass(contest)):
        return None
    places.require_share(table, _this_pass(contest), SEAT_LIMIT, say("rolls in a check"))
    return at, seat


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
        names = join(", ", (seat.name for seat in contest.awaited.values()))
        refusal = say("You have rolled already, or this check is not yours to answer.")
        raise Settled(sentences(refusal, names and say("It is waiting for {names}.", names=names)))
    index, seat = found
    test = _with_attribute(seat.test, attribute)
    if not seat.character and not test.self_contained:
        form = numbers_form(record, attribute, test)
        if not typed:
            return form
        with reopen_on_refusal(form, typed):
            numbers = ((say("Dice"), typed["dice"]), (say("TN"), typed["target"]))
            dice, target = read_each(lambda each: whole_number(*each), numbers)
            test = replace(test, dice=dice, target=target)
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
    named = ((str(at), seat.name) for at, seat in contest.awaited.items() if seat.name)
    choices = {routes.ROLL_FOR(record, at, None): name for at, name in named}
    if _find_free_seat(contest):
        others = await table.all(SHEET)
        others.sort(key=lambda character: character.channel != table.actor.channel)
        for other in others:
            if not Place.of(other).is_among(_this_pass(contest)):
                choices[routes.ROLL_FOR(record, f"c{other.key}", None)] = other.name
    if not choices:
        raise Settled("Everyone has rolled already.")
    return places.ask_whom(say("Roll for whom?"), choices)


@routes.ROLL_FOR.handler
async def roll_for(
    table: Table, record: Record[Contest], who: str, attribute: Attribute | None = None
) -> Reply:
    contest = record.value
    require_open(contest)
    if who.isdecimal():
        index, seat = int(who), _get_awaited_seat(contest, int(who))
    else:
        character, free = await table.get(SHEET, who[1:]), _find_free_seat(contest)
        if character is None or free is None:
            raise Refusal("That is no longer possible. Press Roll for… again.")
        index, test = free
        seat = new_called_seat(character, test, contest.attempt)
        if seat.is_among(_this_pass(contest)):
            raise Refusal("{name} has rolled already.", name=seat.name)
    if not seat.test.has_approach and not attribute:
        character = await table.get(SHEET, seat.character)
        return await ask_seat_attribute(table, record, who, seat, character)
    return await roll_seat(
        table, record, index, replace(seat, test=_with_attribute(seat.test, attribute))
    )


def _get_awaited_seat(contest: Contest, index: int) -> Seat:
    if index not in contest.awaited:
        raise Settled("They have rolled, or been skipped, in the meantime.")
    return contest.places[index]


@routes.ASK_SKIP.handler
async def ask_skip(_table: Table, record: Record[Contest]) -> Reply:
    seats = record.value.awaited.items()
    choices = {routes.SKIP(record, at): seat.name or say("The opposition") for at, seat in seats}
    if not choices:
        raise Settled("Everyone has rolled already.")
    return places.ask_whom(say("Skip whom?"), choices)


@routes.SKIP.handler
async def skip_seat(table: Table, record: Record[Contest], index: int) -> None:
    require_open(record.value)
    seat = replace(_get_awaited_seat(record.value, index), state="skipped")
    name = seat.name or say("the opposition")
    table.log(say("Skipped {name} in {test}", name=name, test=record.value.test))
    table.concerns(seat.user)
    await table.put(record, record.value.with_place(index, seat))
