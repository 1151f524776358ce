"""The shared card of a called, opposed or collective check, and the GM's prompts for it."""

from functools import partial

from bot.scenes import gate
from bot.scenes.buttons import modifier_button
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Field, Form, Row, Tone
from bot.ui.markup import bold, private_card
from bot.views import View, Wait
from cogs.lanerunner import bearing, routes
from cogs.lanerunner.cards.attribute_buttons import approaches_for_test, attribute_rows
from cogs.lanerunner.cards.check import against, context_lines, format_result, so_far
from cogs.lanerunner.contest_state import Rolls, is_won, read_rolls, total_successes
from cogs.lanerunner.records import CONTEST, GAME, SHEET, Character, Contest, Roll, Seat
from cogs.lanerunner.stakes import TOO_LATE, refresh_contest
from rules.lanerunner.check import Verdict, opposed_verdict
from rules.lanerunner.notation import Test
from rules.lanerunner.terms import Attribute
from rules.text import Text, join, labelled, listing, plural, say

_TONES: dict[Verdict, Tone] = {
    Verdict.SUCCESS: "good",
    Verdict.FAILURE: "bad",
    Verdict.NO_PROGRESS: "plain",
}


def _unfinished_seats(contest: Contest, rolls: Rolls) -> list[Seat]:
    pairs = zip(contest.places, rolls, strict=True)
    return [seat for seat, roll in pairs if seat.awaited or (roll and not roll.value.final)]


def headline(contest: Contest, rolls: Rolls) -> tuple[Text, Tone]:
    if contest.deserted or (contest.settlement and TOO_LATE in contest.settlement.lines):
        return say("No result"), "muted"
    waiting = bool(_unfinished_seats(contest, rolls))
    if contest.mode == "call":
        if contest.closed or not (waiting or contest.open_to_all):
            return say("The check is over"), "plain"
        return say("The GM calls for a check"), "waiting"
    if contest.mode == "collective":
        score = plural(
            contest.test.needed or 1,
            "{got}/{n} successes",
            "{got}/{n} successes",
            got=total_successes(rolls),
        )
        if is_won(contest, rolls):
            return _decided(Verdict.SUCCESS, score)
        return _decided(Verdict.FAILURE, score) if contest.closed else (so_far(score), "waiting")
    active, opposition = total_successes(rolls[:1]), total_successes(rolls[1:])
    if contest.awaited and contest.closed:
        return say("Closed with no result"), "muted"
    if contest.awaited:
        return say("Opposed check"), "waiting"
    if waiting:
        return so_far(against(active, opposition)), "waiting"
    return _decided(opposed_verdict(active, opposition), against(active, opposition))


def _decided(verdict: Verdict, score: Text) -> tuple[Text, Tone]:
    return join(" · ", [verdict, score]), _TONES[verdict]


def _seat_line(contest: Contest, seat: Seat, roll: Record[Roll] | None) -> Text:
    name = bold(seat.name or say("The opposition"))
    if contest.attempt > 1:
        name = say("{name} (pass {n})", name=name, n=seat.attempt)
    return labelled(name, _seat_state(contest, seat, roll))


def _seat_state(contest: Contest, seat: Seat, roll: Record[Roll] | None) -> Text:
    if roll:
        result = format_result(roll.value)
        settled = roll.value.final or contest.deserted
        return result if settled else say("{result}, may still reroll", result=result)
    if seat.roll:
        return say("erased")
    if seat.skipped or contest.closed:
        return say("skipped") if seat.skipped else say("no roll")
    return say("to roll {test}", test=seat.test) if contest.mode == "opposed" else say("to roll")


def _awaited_name(seat: Seat) -> Text:
    return bold(seat.name) if seat.name else say("anyone to oppose")


async def draw(table: Table, record: Record[Contest]) -> Card:
    record = await refresh_contest(table, record)
    contest = record.value
    rolls = await read_rolls(table, contest)
    title, tone = headline(contest, rolls)
    lines: list[Text] = [
        bold(line) for line in (contest.settlement.lines if contest.settlement else ())
    ]
    lines += context_lines(contest.stake, contest.note)
    for seat, roll in zip(contest.places, rolls, strict=True):
        if seat.state != "waiting" or not (seat.character and seat.gone):
            lines.append(_seat_line(contest, seat, roll))
        elif contest.mode == "opposed":
            lines.append(labelled(bold(seat.name), say("never rolled")))
    unsettled = [] if contest.closed or contest.deserted else _unfinished_seats(contest, rolls)
    if unsettled:
        lines.append(say("Waiting for {who}.", who=listing(map(_awaited_name, unsettled))))
    joinable = contest.open_to_all and not contest.closed
    if joinable and contest.stake:
        lines.append(say("Anyone can roll; it applies once the final rolls are enough."))
    elif joinable:
        lines.append(say("Anyone can roll; it stays open until closed."))
    if contest.mode != "opposed" and contest.test != contest.test.without_numbers():
        lines.append(
            say("Those with a sheet roll their own scores. The numbers are for anyone without.")
        )
    rows = await _button_rows(table, record) if unsettled or joinable else []
    heading = join(" · ", [say("Opposed") if contest.mode == "opposed" else "", contest.test])
    ping = [seat.user for seat in contest.awaited.values() if seat.user != record.owner]
    return Card(title, lines, rows=rows, heading=heading, tone=tone, ping=ping)


async def _button_rows(table: Table, record: Record[Contest]) -> list[Row]:
    contest = record.value
    awaited = list(contest.awaited.values())
    tests = [seat.test for seat in awaited] + ([contest.test] if contest.open_to_all else [])
    rows: list[Row] = []
    if any(not test.has_approach for test in tests):
        alone = contest.mode == "call" and len(tests) == len(awaited) == 1
        character = await table.get(SHEET, awaited[0].character) if alone else None
        sheet = character.value if character and character.owner else None
        given = await bearing.foresee(table, character, picks=table.picks)
        labels = approaches_for_test(tests[0], sheet, given)
        rows += attribute_rows(labels, partial(routes.ANSWER, record))
    if any(test.has_approach for test in tests):
        rows.append([Button(say("Roll"), routes.ANSWER(record, None), "blue")])
    stand_in = Button(say("Roll for…"), routes.ASK_ROLL_FOR(record))
    controls = [modifier_button(record, GAME), stand_in] if tests else []
    controls += [Button(say("Skip…"), routes.ASK_SKIP(record))] if awaited else []
    if contest.mode == "collective" and any(
        s.roll and s.attempt == contest.attempt for s in contest.places
    ):
        controls.append(Button(say("Another pass"), routes.ANOTHER_PASS(record, contest.attempt)))
    return [*rows, [*controls, Button(say("Close"), routes.CLOSE(record))]]


async def ask_seat_attribute(
    table: Table, record: Record[Contest], who: str, seat: Seat, character: Character | None
) -> Card:
    sheet = character.value if character and record.value.mode != "opposed" else None
    given = await bearing.foresee(table, character, picks=table.picks)
    labels = approaches_for_test(seat.test, sheet, given)
    rows = attribute_rows(labels, partial(routes.ROLL_FOR, record, who))
    return private_card(say("How does {name} go about it?", name=seat.name), rows)


def numbers_form(record: Record[Contest], attribute: Attribute | None, test: Test) -> Form:
    how = test.attribute.full if test.attribute else say("Dice")
    fields = (
        Field("dice", how, str(test.dice or ""), say("The size of your pool"), required=True),
        Field(
            "target",
            test.aptitude.text if test.aptitude else say("TN"),
            str(test.target or ""),
            say("Before modifiers"),
            required=True,
        ),
    )
    return Form(say("Roll without a sheet"), routes.ANSWER(record, attribute), fields)


async def _waits(table: Table, record: Record[Contest]) -> list[Wait]:
    record, waits = await refresh_contest(table, record), []
    if record.value.closed or record.value.deserted:
        return []
    for at, seat in record.value.awaited.items():
        if seat.name:
            character = await table.get(SHEET, seat.character)
            barred = character and await gate.why_not(table.in_public(), "roll", character)
            tap = (
                Button(say("Roll"), routes.ANSWER(record, None)) if seat.test.has_approach else None
            )
            waits.append(
                Wait(
                    seat.name,
                    say("roll {test}", test=seat.test),
                    0 if barred else seat.user,
                    tap,
                    routes.SKIP(record, at),
                )
            )
    return waits


VIEW = View(CONTEST, draw, keep=lambda record: not record.value.closed, waits=_waits)
