"""/call with Blade Runner's dice: one card, on which each player rolls and pushes."""

from collections.abc import Sequence
from dataclasses import replace

from bot import roster
from bot.scenes import combatants, verbs
from bot.store.records import Record
from bot.table import Table
from bot.turns import places
from bot.ui.card import Reply, Show
from bot.ui.custom_ids import detached
from cogs.rundown import rolling, routes
from cogs.rundown.cards import prompts
from cogs.rundown.cards.called_roll import pushable_places
from cogs.rundown.records import CALL, CALL_LIMIT, SHEET, Call, Called, Character
from cogs.rundown.wording import describe_result
from rules.errors import Refusal, Settled
from rules.rundown import notation
from rules.rundown.dice import parse_pair
from rules.text import say

_FULL = say("A call holds {n} rolls at most.", n=CALL_LIMIT)


async def start_call(table: Table, characters: Sequence[Character], asked: verbs.Call) -> Reply:
    test = rolling.parse_test(asked.test)
    if asked.successes is not None:
        if test.needed not in (None, asked.successes):
            raise Refusal("The test and the option give different successes. Keep one of them.")
        test = replace(test, needed=asked.successes)
    if len(characters) > CALL_LIMIT:
        raise Refusal(_FULL)
    called = tuple(map(Called.of, characters))
    made = Call(test=test, places=called, open_to_all=not called, note=table.note(asked.note))
    table.log(say("Called: {test}", test=test), *characters)
    table.summary += filter(None, [made.note])
    return Show(await table.add(CALL, made))


@routes.ANSWER_CALL.handler
async def answer_call(table: Table, record: Record[Call], at: int | None, dice: str) -> Reply:
    call = record.value
    if call.closed:
        raise Settled("That call is closed.")
    if call.open_to_all:
        return await _answer_open_call(table, record, dice)
    chosen = places.choose(table, call.awaited, at, say("There is no roll left for you to make."))
    if len(chosen) > 1:
        return prompts.ask_for_whom(chosen, lambda n: detached(routes.ANSWER_CALL(record, n, "")))
    ((n, place),) = chosen.items()
    return await _roll_for_place(table, record, n, place, call.test)


async def _answer_open_call(table: Table, record: Record[Call], dice: str) -> Reply:
    call, character = record.value, await roster.active(table, SHEET)
    place = Called.of(character) if character else Called.of_member(table)
    if place.is_among(call.places):
        raise Settled("{who} has rolled already.", who=place.name)
    if len(call.places) >= CALL_LIMIT:
        raise Refusal(_FULL)
    places.require_share(table, call.places, CALL_LIMIT, say("rolls in a call"))
    test = replace(call.test, dice=parse_pair(dice)) if dice and not character else call.test
    if not (character or test.dice):
        return prompts.ask_ratings(lambda pair: detached(routes.ANSWER_CALL(record, None, pair)))
    return await _roll_for_place(table, record, len(call.places), place, test)


async def _roll_for_place(
    table: Table, record: Record[Call], at: int, place: Called, test: notation.Test
) -> Reply:
    character = await table.get(SHEET, place.character)
    rolled = await rolling.roll_test(table, character, test)
    result = describe_result(rolled.roll, record.value.needed)
    said = say("{who}: {roll} → {result}", who=place.name, roll=rolled.roll, result=result)
    table.log(said, character)
    if character:
        await combatants.save_in_scene(table, character)
    answered = replace(place, state="answered", rolled=rolled, kept=False)
    await table.put(record, record.value.with_place(at, answered))
    return None


@routes.PUSH_CALL.handler
async def push_answer(
    table: Table, record: Record[Call], at: int | None, pushes: int | None, risked: str
) -> Reply:
    """Pushes a called roll. `pushes` is its push count when prompted, or None if unprompted."""
    call, able = record.value, await pushable_places(table, record)
    chosen = places.choose(table, able, at, say("You have no roll here that can be pushed."))
    if len(chosen) > 1:
        return prompts.ask_for_whom(
            chosen, lambda n: detached(routes.PUSH_CALL(record, n, None, ""))
        )
    ((n, place),) = chosen.items()
    assert place.rolled
    roll = place.rolled.roll
    if pushes is None and not roll.pushes_without_asking:
        return prompts.ask_push(
            place.name, roll, lambda way: detached(routes.PUSH_CALL(record, n, roll.pushes, way))
        )
    if pushes not in (None, roll.pushes):
        raise Settled("That push has been made.")
    rolled = await rolling.push(table, place.rolled, risked, call.needed)
    await table.put(record, call.with_place(n, replace(place, rolled=rolled)))
    return None


@routes.KEEP_CALL.handler
async def keep_answer(table: Table, record: Record[Call], at: int | None) -> Reply:
    able = await pushable_places(table, record)
    chosen = places.choose(table, able, at, say("You have no roll here that is not final."))
    if len(chosen) > 1:
        return prompts.ask_for_whom(chosen, lambda n: detached(routes.KEEP_CALL(record, n)))
    ((n, place),) = chosen.items()
    table.log(say("{who} keeps the roll", who=place.name), await table.get(SHEET, place.character))
    await table.put(record, record.value.with_place(n, replace(place, kept=True)))
    return None


@routes.CLOSE_CALL.handler
async def close_call(table: Table, record: Record[Call]) -> None:
    if record.value.closed:
        raise Settled("That call is closed already.")
    table.log(say("Closed."))
    await table.put(record, replace(record.value, closed=True))
