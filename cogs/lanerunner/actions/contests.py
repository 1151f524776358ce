"""Called, opposed and collective checks: opening and closing them."""

from dataclasses import replace

from bot import roster
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.lanerunner.actions import cast, rolling, seating, stakes
from cogs.lanerunner.cards import contest as cards
from cogs.lanerunner.records import CONTEST, SHEET, Contest, Seat, Stake
from rules.errors import Refusal
from rules.lanerunner.check import Circumstances, prepare
from rules.lanerunner.notation import Test, parse
from rules.lanerunner.status import Intent
from rules.text import clean_name, clean_note


async def _open(table: Table, contest: Contest, what: str) -> Record[Contest]:
    seating.check_room(contest)
    table.log(
        f"{what}: {contest.test}", *[await table.get(SHEET, s.character) for s in contest.seats]
    )
    return await table.add(CONTEST, contest)


async def call(table: Table, text: str, who: str | None, note: str | None) -> Reply:
    table.require_gm("call for a check")
    test = parse(text)
    if test.collective:
        return await open_collective(table, test, who, note)
    seats = tuple(seating.seat_of(c, test) for c in await cast.party(table, who)) if who else ()
    contest = Contest("call", test, seats, open_to_all=not seats, note=clean_note(note))
    return Show(await _open(table, contest, "Called"))


async def collective(table: Table, text: str, who: str | None, note: str | None) -> Reply:
    return await open_collective(table, parse(text), who, note)


async def open_collective(
    table: Table,
    test: Test,
    who: str | None = None,
    note: str | None = None,
    stake: Stake | None = None,
) -> Show:
    test = replace(test, collective=True)
    seats = tuple(seating.seat_of(c, test) for c in await cast.party(table, who)) if who else ()
    contest = Contest("collective", test, seats, True, note=clean_note(note), stake=stake)
    return Show(await _open(table, contest, "Collective"))


def opposing_tests(text: str, against: str | None) -> tuple[Test, Test]:
    test = parse(text)
    other = parse(against) if against else replace(test.without_numbers(), modifier=0)
    if test.needed or other.needed or test.collective or other.collective:
        raise Refusal("In an opposed check the most successes win, so leave out the [N].")
    return test, other


async def opposed(
    table: Table,
    text: str,
    opponent: str | None,
    against: str | None,
    name: str | None,
    rerolls: int,
    intent: Intent | None,
    note: str | None,
) -> Reply:
    test, other = opposing_tests(text, against)
    circumstances = Circumstances(rerolls, intent)
    character = await cast.roller(table, test, name)
    cast.require_awake(table, character)
    if character is None:
        prepare(test, None, circumstances)
    if not test.has_approach and circumstances != Circumstances():
        raise Refusal("To give rerolls or an intent beforehand, name the Attribute in the test.")
    active = (
        seating.seat_of(character, test)
        if character
        else Seat(table.actor.name, test, "", table.actor.user)
    )
    opposition = await _opposition(table, opponent, other, bare=bool(against))
    if character and opposition.character == character.key:
        raise Refusal(f"{character.name} cannot be on both sides. Name another opponent.")
    contest = Contest("opposed", test, (active, opposition), note=clean_note(note))
    record = await _open(table, contest, "Opposed")
    shows = []
    if test.has_approach:
        shows.append(await seating.roll_seat(table, record, 0, active, circumstances))
    rival = await table.get(SHEET, opposition.character)
    out_cold = rival and rival.value.unconscious
    if opposition.name and not opposition.user and other.has_approach and not out_cold:
        shows.append(await seating.roll_seat(table, record, 1, opposition))
    return [Show(record), *shows]


async def _opposition(table: Table, name: str | None, test: Test, *, bare: bool) -> Seat:
    """A character, or bare numbers under any name, or else a seat that anyone may take."""
    bare = bare and test.self_contained
    if name and (not bare or name.startswith("<@") or await roster.lookup(table, SHEET, name)):
        return seating.seat_of(await roster.find(table, SHEET, name, "any"), test)
    return Seat(clean_name(name or "Opposition") if bare else "", test)


async def _keep_all(table: Table, record: Record[Contest]) -> None:
    if record.value.mode == "collective":
        table.require_control(record, "That check")
    else:
        table.require_gm("close this check")
    seating.require_open(record.value)
    for roll in await cards.rolls_of(table, record.value):
        if roll and not roll.value.final:
            await rolling.advance(table, roll, roll.value, keep=True)


async def close(table: Table, record: Record[Contest]) -> None:
    await _keep_all(table, record)
    contest = replace(record.value, closed=True)
    rolls = await cards.rolls_of(table, contest)
    table.log(f"Closed {contest.test}: {cards.headline(contest, rolls)[0]}")
    if contest.stake:
        passed = cards.total(rolls) >= (contest.test.needed or 1)
        contest = replace(contest, settlement=await stakes.settle(table, contest.stake, passed))
    await table.put(record, contest)


async def another_pass(table: Table, record: Record[Contest], attempt: str) -> None:
    contest = record.value
    if int(attempt) != contest.attempt:
        return
    await _keep_all(table, record)
    # Whoever sat this pass out is waited for in the next.
    seats = (replace(s, attempt=contest.attempt + 1) if s.awaited else s for s in contest.seats)
    table.log(f"Pass {contest.attempt + 1} of {contest.test}")
    await table.put(record, replace(contest, seats=tuple(seats), attempt=contest.attempt + 1))
