"""Called, opposed and collective checks: opening them, answering them, and closing them."""

from dataclasses import replace

from bot import roster
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show, keeping
from cogs.lanerunner.actions import cast, rolling, stakes
from cogs.lanerunner.cards import contest as cards
from cogs.lanerunner.records import CONTEST, SEAT_LIMIT, SHEET, Character, Contest, Seat, Stake
from rules.errors import Refusal
from rules.lanerunner.check import Circumstances, prepare
from rules.lanerunner.notation import Test, parse
from rules.lanerunner.status import Intent
from rules.lanerunner.terms import Attribute
from rules.text import clean_name, clean_note, whole_number

AS_IT_COMES = Circumstances()


def _seat(character: Character, test: Test, attempt: int = 1) -> Seat:
    return Seat(character.name, test, character.key, character.owner, attempt=attempt)


async def _open(table: Table, contest: Contest, what: str) -> Record[Contest]:
    _check_room(contest)
    table.log(
        f"{what}: {contest.test}", *[await table.get(SHEET, s.character) for s in contest.seats]
    )
    return await table.add(CONTEST, contest)


def _check_room(contest: Contest) -> None:
    if len(contest.seats) > SEAT_LIMIT:
        raise Refusal(f"One check holds {SEAT_LIMIT} rolls at most. Close it, and open another.")


async def call(table: Table, text: str, who: str | None, note: str | None) -> Reply:
    table.require_gm("call for a check")
    test = parse(text)
    if test.collective:
        return await open_collective(table, test, who, note)
    seats = tuple(_seat(c, test) for c in await cast.party(table, who)) if who else ()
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
    seats = tuple(_seat(c, test) for c in await cast.party(table, who)) if who else ()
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
    if not test.has_approach and circumstances != AS_IT_COMES:
        raise Refusal("To give rerolls or an intent beforehand, name the Attribute in the test.")
    active = (
        _seat(character, test) if character else Seat(table.actor.name, test, "", table.actor.user)
    )
    opposition = await _opposition(table, opponent, other, bare=bool(against))
    if character and opposition.character == character.key:
        raise Refusal(f"{character.name} cannot be on both sides. Name another opponent.")
    contest = Contest("opposed", test, (active, opposition), note=clean_note(note))
    record = await _open(table, contest, "Opposed")
    shows = []
    if test.has_approach:
        shows.append(await _roll(table, record, 0, active, circumstances))
    rival = await table.get(SHEET, opposition.character)
    out_cold = rival and rival.value.unconscious
    if opposition.name and not opposition.user and other.has_approach and not out_cold:
        shows.append(await _roll(table, record, 1, opposition))
    return [Show(record), *shows]


async def _opposition(table: Table, name: str | None, test: Test, *, bare: bool) -> Seat:
    """A character, or bare numbers under any name, or else a seat that anyone may take."""
    bare = bare and test.self_contained
    if name and (not bare or name.startswith("<@") or await roster.lookup(table, SHEET, name)):
        return _seat(await roster.find(table, SHEET, name, "any"), test)
    return Seat(clean_name(name or "Opposition") if bare else "", test)


async def _roll(
    table: Table,
    record: Record[Contest],
    index: int,
    seat: Seat,
    circumstances: Circumstances = AS_IT_COMES,
) -> Show:
    """Roll for a seat, which is a new one if its index is past the end."""
    contest = (await table.get(CONTEST, record.key) or record).value
    character = await table.get(SHEET, seat.character)
    if seat.character and character is None:
        raise Refusal(f"{seat.name} has been deleted. A GM can skip them.")
    roll = replace(
        rolling.blank(table, character, seat.test),
        who=character.name if character else seat.name,
        circumstances=circumstances,
        contest=record.key,
    )
    if contest.mode == "opposed":
        roll = replace(roll, part="opposition" if index else "active")
    elif contest.mode == "collective":
        roll = replace(roll, part="contributor")
    thrown = await rolling.begin(table, roll, seat.user)
    seats = (*contest.seats[:index], replace(seat, roll=thrown.key), *contest.seats[index + 1 :])
    contest = replace(contest, seats=seats)
    _check_room(contest)
    await table.put(record, contest)
    return Show(thrown)


def _require_open(contest: Contest) -> None:
    if contest.closed:
        raise Refusal("That check is closed.")


async def _own_seat(table: Table, contest: Contest) -> tuple[int, Seat] | None:
    """The presser's seat: one that waits for them, or a new one if they may join."""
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
        # Numbers after the names were the caller's own.
        seat = _seat(character, test.without_numbers(), contest.attempt)
    if _seated(contest, seat):
        return None
    return at, seat


def _seated(contest: Contest, seat: Seat) -> bool:
    return any(
        other.attempt == seat.attempt
        and other.character == seat.character
        and (bool(seat.character) or other.user == seat.user)
        for other in contest.seats
    )


async def answer(table: Table, record: Record[Contest], attribute: str, **typed: str) -> Reply:
    """A tap on the shared card, or the form that stands in for a missing sheet."""
    contest = await cards.as_it_stands(table, record.value)
    _require_open(contest)
    found = await _own_seat(table, contest)
    if found is None and table.gm:
        return await ask_roll_for(table, record)
    if found is None:
        waiting = ", ".join(seat.name for seat in contest.seats if seat.awaited and seat.name)
        rest = f" It is waiting for {waiting}." if waiting else ""
        raise Refusal(f"You have rolled already, or this check is not yours to answer.{rest}")
    index, seat = found
    test = _approached(seat.test, attribute)
    if not seat.character and not test.self_contained:
        form = cards.numbers_form(record, attribute, test)
        if not typed:
            return form
        with keeping(form, typed):
            dice, target = whole_number("Dice", typed["dice"]), whole_number("TN", typed["target"])
            test = replace(test, dice=dice, target=target)
    cast.require_awake(table, await table.get(SHEET, seat.character))
    return await _roll(table, record, index, replace(seat, test=test))


def _approached(test: Test, attribute: str) -> Test:
    if test.has_approach:
        return test
    if not attribute:
        raise Refusal("Your test has no Attribute yet. Tap one of the six.")
    return replace(test, attribute=Attribute(attribute))


async def ask_roll_for(table: Table, record: Record[Contest]) -> Reply:
    table.require_gm("roll for someone else")
    contest = await cards.as_it_stands(table, record.value)
    _require_open(contest)
    choices = {str(at): s.name for at, s in enumerate(contest.seats) if s.awaited and s.name}
    if contest.open_to_all or any(seat.awaited and not seat.name for seat in contest.seats):
        others = await table.all(SHEET)
        others.sort(key=lambda character: character.channel != table.actor.channel)
        for other in others:
            if not _seated(contest, _seat(other, contest.test, contest.attempt)):
                choices[f"c{other.key}"] = other.name
    if not choices:
        raise Refusal("Everyone has rolled already.")
    return cards.pick_someone("Roll for whom?", "lr.for", record, choices)


async def roll_for(table: Table, record: Record[Contest], who: str, attribute: str = "") -> Reply:
    table.require_gm("roll for someone else")
    contest = record.value
    _require_open(contest)
    if who.isdecimal():
        index, seat = int(who), _awaited(contest, who)
    else:
        character = await table.get(SHEET, who[1:])
        vacant = [(at, s.test) for at, s in enumerate(contest.seats) if s.awaited and not s.name]
        if character is None or not (vacant or contest.open_to_all):
            raise Refusal("That is no longer possible. Press Roll for… again.")
        index, test = vacant[0] if vacant else (len(contest.seats), contest.test)
        seat = _seat(character, test.without_numbers(), contest.attempt)
        if _seated(contest, seat):
            raise Refusal(f"{seat.name} has rolled already.")
    if not seat.test.has_approach and not attribute:
        character = await table.get(SHEET, seat.character)
        return await cards.pick_attribute(record, who, seat, character)
    return await _roll(table, record, index, replace(seat, test=_approached(seat.test, attribute)))


def _awaited(contest: Contest, index: str) -> Seat:
    if int(index) >= len(contest.seats) or not contest.seats[int(index)].awaited:
        raise Refusal("They have rolled, or been skipped, in the meantime.")
    return contest.seats[int(index)]


async def ask_skip(table: Table, record: Record[Contest]) -> Reply:
    table.require_gm("skip someone")
    seats = enumerate((await cards.as_it_stands(table, record.value)).seats)
    choices = {str(at): seat.name or "The opposition" for at, seat in seats if seat.awaited}
    if not choices:
        raise Refusal("Everyone has rolled already.")
    return cards.pick_someone("Skip whom?", "lr.skipped", record, choices)


async def skip(table: Table, record: Record[Contest], index: str) -> None:
    table.require_gm("skip someone")
    _require_open(record.value)
    seats = list(record.value.seats)
    seat = seats[int(index)] = replace(_awaited(record.value, index), skipped=True)
    table.log(f"Skipped {seat.name or 'the opposition'} in {record.value.test}")
    table.concerns(seat.user)
    await table.put(record, replace(record.value, seats=tuple(seats)))


async def _keep_all(table: Table, record: Record[Contest]) -> None:
    if record.value.mode == "collective":
        table.require_control(record, "That check")
    else:
        table.require_gm("close this check")
    _require_open(record.value)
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
