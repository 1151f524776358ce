"""Called, opposed and collective checks: opening and closing them."""

from collections.abc import Sequence
from dataclasses import replace

from bot import roster
from bot.scenes import gate
from bot.scenes.combatants import mark_acted
from bot.scenes.verbs import Call, Opposed
from bot.store.records import Record
from bot.table import Table
from bot.turns import places
from bot.ui.card import Reply, Show
from cogs.lanerunner import routes
from cogs.lanerunner.actions.check_lifecycle import (
    close_contest,
    find_roller,
    save_roll,
)
from cogs.lanerunner.actions.contest_seats import (
    enforce_seat_limit,
    new_called_seat,
    require_open,
    roll_seat,
)
from cogs.lanerunner.contest_state import read_rolls
from cogs.lanerunner.inputs import parse_test
from cogs.lanerunner.records import CONTEST, SHEET, Character, Contest, Seat, Stake, refresh_places
from rules.errors import Refusal, Settled
from rules.lanerunner.check import Circumstances, prepare_check
from rules.lanerunner.notation import Test, amend_test
from rules.lanerunner.status import INTENTS
from rules.messages.references import NOBODY
from rules.text import N_, Name, Text, clean_name, labelled, plural, say, sentences

_OPPOSITION = Name(N_("Opposition"), NOBODY)


async def _add_contest(table: Table, contest: Contest, what: Text) -> Record[Contest]:
    enforce_seat_limit(contest)
    seated = [await table.get(SHEET, seat.character) for seat in contest.places]
    table.log(labelled(what, contest.test), *seated)
    return await table.add(CONTEST, contest)


def validate_shared_test(test: Test, needed: int | None = None) -> Test:
    """Adds `needed` to a group's test. Refuses a lone number that could mean successes needed."""
    test = amend_test(test, None, 0, needed)
    if test.aptitude and test.target and test.dice is None and test.needed is None:
        raise Refusal(
            sentences(
                say(
                    "Everyone rolls against their own {aptitude}, so I cannot tell what the {n} "
                    "is for.",
                    aptitude=test.aptitude,
                    n=test.target,
                ),
                plural(
                    test.target,
                    "To need {n} success, write {aptitude} [{n}].",
                    "To need {n} successes, write {aptitude} [{n}].",
                    aptitude=test.aptitude,
                ),
                say("For an easier or harder check, add a modifier such as −2."),
            )
        )
    return test


async def start_call(table: Table, who: Sequence[Character], called: Call) -> Reply:
    test = validate_shared_test(parse_test(called.test), called.successes)
    if test.collective:
        return await open_collective(table, test, who, called.note)
    seats = tuple(new_called_seat(character, test) for character in who)
    contest = Contest(
        mode="call", test=test, places=seats, open_to_all=not seats, note=table.note(called.note)
    )
    return Show(await _add_contest(table, contest, say("Called")))


async def start_collective(
    table: Table, text: str, who: str | None, note: str | None, needed: int | None
) -> Reply:
    test = validate_shared_test(parse_test(text), needed)
    party = await roster.find_many(table, SHEET, who, "known") if who else ()
    return await open_collective(table, test, party, note)


async def open_collective(
    table: Table,
    test: Test,
    who: Sequence[Character] = (),
    note: str | None = None,
    stake: Stake | None = None,
) -> Show:
    test = replace(test, collective=True)
    seats = tuple(new_called_seat(character, test) for character in who)
    contest = Contest(
        mode="collective",
        test=test,
        places=seats,
        open_to_all=True,
        note=table.note(note),
        stake=stake,
    )
    return Show(await _add_contest(table, contest, say("Collective")))


def parse_opposed_tests(text: str, against: str | None) -> tuple[Test, Test]:
    test = parse_test(text)
    other = parse_test(against) if against else replace(test.without_numbers(), modifier=0)
    if test.needed or other.needed or test.collective or other.collective:
        raise Refusal("In an opposed check the most successes win, so leave out the [N].")
    return test, other


async def start_opposed(table: Table, asked: Opposed) -> Reply:
    test, other = parse_opposed_tests(asked.test, asked.against)
    circumstances = Circumstances(asked.rerolls, INTENTS.get(asked.intent or ""))
    character = await find_roller(table, test, asked.character)
    await gate.require(table, "act", character)
    if character is None:
        prepare_check(test, None, circumstances)
    if not test.has_approach and circumstances != Circumstances():
        raise Refusal("To give rerolls or an intent beforehand, name the Attribute in the test.")
    active = Seat.of(character, test=test) if character else Seat.of_member(table, test=test)
    opposition = await _seat_opposition(table, asked.opponent, other, bare=bool(asked.against))
    if character and opposition.character == character.key:
        raise Refusal("{name} cannot be on both sides. Name another opponent.", name=character.name)
    contest = Contest(
        mode="opposed", test=test, places=(active, opposition), note=table.note(asked.note)
    )
    record = await _add_contest(table, contest, say("Opposed"))
    if character:
        mark_acted(table, character)
    shows = []
    if test.has_approach:
        shows.append(await roll_seat(table, record, 0, active, circumstances))
    rival = await table.get(SHEET, opposition.character)
    unconscious = rival and rival.value.unconscious
    if opposition.name and not opposition.user and other.has_approach and not unconscious:
        shows.append(await roll_seat(table, record, 1, opposition))
    return [Show(record), *shows]


async def _seat_opposition(table: Table, name: str | None, test: Test, *, bare: bool) -> Seat:
    """Returns a seat for a character, or for bare numbers, or else one that anyone may take."""
    bare = bare and test.self_contained
    if name and (not bare or name.startswith("<@") or await roster.by_name(table, SHEET, name)):
        rival = await roster.find(table, SHEET, name, "any")
        awake = not rival.value.unconscious
        return Seat.of(rival, test=test, scene=places.scene_of(table, rival), awake=awake)
    if not bare:
        return Seat(test=test)
    return Seat(name=clean_name(name) if name else _OPPOSITION, test=test)


async def _keep_all_rolls(table: Table, record: Record[Contest]) -> Record[Contest]:
    """Keeps every open roll, and returns the contest, which that may have won and closed."""
    require_open(record.value)
    for roll in await read_rolls(table, record.value):
        if roll and not roll.value.final:
            await save_roll(table, roll, roll.value, keep=True)
    return await table.get(CONTEST, record.key) or record


@routes.CLOSE.handler
async def close(table: Table, record: Record[Contest]) -> None:
    record = await _keep_all_rolls(table, record)
    if not record.value.closed:
        await close_contest(table, await refresh_places(table, record))


@routes.ANOTHER_PASS.handler
async def open_next_pass(table: Table, record: Record[Contest], attempt: int) -> None:
    contest = record.value
    if attempt != contest.attempt:
        raise Settled("Pass {n} is open already.", n=contest.attempt)
    if (await _keep_all_rolls(table, record)).value.closed:
        return
    # Whoever sat this pass out is waited for in the next.
    seats = (replace(s, attempt=contest.attempt + 1) if s.awaited else s for s in contest.places)
    table.log(say("Pass {n} of {test}", n=contest.attempt + 1, test=contest.test))
    await table.put(record, replace(contest, places=tuple(seats), attempt=contest.attempt + 1))
