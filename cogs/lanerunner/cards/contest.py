"""The shared card of a called, opposed or collective check, and the GM's prompts for it."""

from functools import partial

from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Field, Form, Row, Tone
from bot.ui.markup import bold, plain, private_card
from bot.views import View, Wait
from cogs.lanerunner import routes
from cogs.lanerunner.cards.attribute_buttons import approaches_for_test, attribute_rows
from cogs.lanerunner.cards.check import format_result
from cogs.lanerunner.contest_state import Rolls, is_won, read_rolls, total_successes
from cogs.lanerunner.records import CONTEST, SHEET, Character, Contest, Roll, Seat, refresh_places
from rules.lanerunner.check import Circumstances, Verdict, opposed_verdict
from rules.lanerunner.notation import Test
from rules.lanerunner.terms import Attribute
from rules.text import listing

_TONES: dict[Verdict, Tone] = {
    Verdict.SUCCESS: "good",
    Verdict.FAILURE: "bad",
    Verdict.NO_PROGRESS: "plain",
}


def _unfinished_seats(contest: Contest, rolls: Rolls) -> list[Seat]:
    pairs = zip(contest.places, rolls, strict=True)
    return [seat for seat, roll in pairs if seat.awaited or (roll and not roll.value.final)]


def headline(contest: Contest, rolls: Rolls) -> tuple[str, Tone]:
    waiting = bool(_unfinished_seats(contest, rolls))
    if contest.mode == "call":
        if contest.closed or not (waiting or contest.open_to_all):
            return "The check is over", "plain"
        return "The GM calls for a check", "waiting"
    if contest.mode == "collective":
        score = f"{total_successes(rolls)}/{contest.test.needed or 1} successes"
        if is_won(contest, rolls):
            return f"Success · {score}", "good"
        return (f"Failure · {score}", "bad") if contest.closed else (f"{score} so far", "waiting")
    active, opposition = total_successes(rolls[:1]), total_successes(rolls[1:])
    if contest.awaited:
        return (
            ("Closed with no result", "muted") if contest.closed else ("Opposed check", "waiting")
        )
    if waiting:
        return f"{active} against {opposition} so far", "waiting"
    verdict = opposed_verdict(active, opposition)
    return f"{verdict} · {active} against {opposition}", _TONES[verdict]


def _seat_line(contest: Contest, seat: Seat, roll: Record[Roll] | None) -> str:
    name = bold(seat.name or "The opposition")
    if contest.attempt > 1:
        name += f" (pass {seat.attempt})"
    if roll:
        return (
            f"{name}: {format_result(roll.value)}{'' if roll.value.final else ', may still reroll'}"
        )
    if seat.roll:
        return f"{name}: erased"
    if seat.skipped or contest.closed:
        return f"{name}: {'skipped' if seat.skipped else 'no roll'}"
    return f"{name}: to roll" + (f" {plain(str(seat.test))}" if contest.mode == "opposed" else "")


def _awaited_name(seat: Seat) -> str:
    return bold(seat.name) if seat.name else "anyone to oppose"


async def draw(table: Table, record: Record[Contest]) -> Card:
    record = await refresh_places(table, record)
    contest = record.value
    rolls = await read_rolls(table, contest)
    title, tone = headline(contest, rolls)
    lines = [bold(line) for line in (contest.settlement.lines if contest.settlement else ())]
    lines += [plain(str(line)) for line in (contest.stake, contest.note) if line]
    for seat, roll in zip(contest.places, rolls, strict=True):
        if seat.roll or not (seat.character and seat.gone):
            lines.append(_seat_line(contest, seat, roll))
    unsettled = [] if contest.closed else _unfinished_seats(contest, rolls)
    if unsettled:
        lines.append(f"Waiting for {listing(map(_awaited_name, unsettled))}.")
    joinable = contest.open_to_all and not contest.closed
    if joinable:
        ending = (
            "it applies once the final rolls are enough"
            if contest.stake
            else "it stays open until closed"
        )
        lines.append(f"Anyone can roll; {ending}.")
    if contest.mode != "opposed" and contest.test != contest.test.without_numbers():
        lines.append(
            "Those with a sheet roll their own scores. The numbers are for anyone without."
        )
    rows = await _button_rows(table, record) if unsettled or joinable else []
    label = "Opposed · " if contest.mode == "opposed" else ""
    ping = [seat.user for seat in contest.awaited.values() if seat.user != record.owner]
    return Card(title, lines, rows=rows, heading=f"{label}{contest.test}", tone=tone, ping=ping)


async def _button_rows(table: Table, record: Record[Contest]) -> list[Row]:
    contest = record.value
    awaited = list(contest.awaited.values())
    tests = [seat.test for seat in awaited] + ([contest.test] if contest.open_to_all else [])
    rows: list[Row] = []
    if any(not test.has_approach for test in tests):
        alone = contest.mode == "call" and len(tests) == len(awaited) == 1
        character = await table.get(SHEET, awaited[0].character) if alone else None
        sheet = character.value if character and character.owner else None
        labels = approaches_for_test(tests[0], sheet, Circumstances())
        rows += attribute_rows(labels, partial(routes.ANSWER, record))
    if any(test.has_approach for test in tests):
        rows.append([Button("Roll", routes.ANSWER(record, None), "blue")])
    controls = [Button("Roll for…", routes.ASK_ROLL_FOR(record))] if tests else []
    controls += [Button("Skip…", routes.ASK_SKIP(record))] if awaited else []
    if contest.mode == "collective" and any(
        s.roll and s.attempt == contest.attempt for s in contest.places
    ):
        controls.append(Button("Another pass", routes.ANOTHER_PASS(record, contest.attempt)))
    return [*rows, [*controls, Button("Close", routes.CLOSE(record))]]


def ask_seat_attribute(
    record: Record[Contest], who: str, seat: Seat, character: Character | None
) -> Card:
    sheet = character.value if character and record.value.mode != "opposed" else None
    labels = approaches_for_test(seat.test, sheet, Circumstances())
    rows = attribute_rows(labels, partial(routes.ROLL_FOR, record, who))
    return private_card(f"How does {seat.name} go about it?", rows)


def numbers_form(record: Record[Contest], attribute: Attribute | None, test: Test) -> Form:
    how = test.attribute.full if test.attribute else "Dice"
    fields = (
        Field("dice", how, str(test.dice or ""), "The size of your pool", required=True),
        Field(
            "target",
            test.aptitude or "TN",
            str(test.target or ""),
            "Before modifiers",
            required=True,
        ),
    )
    return Form("Roll without a sheet", routes.ANSWER(record, attribute), fields)


async def _waits(table: Table, record: Record[Contest]) -> list[Wait]:
    if record.value.closed:
        return []
    record, waits = await refresh_places(table, record), []
    for at, seat in record.value.awaited.items():
        if seat.name:
            tap = Button("Roll", routes.ANSWER(record, None)) if seat.test.has_approach else None
            waits.append(
                Wait(seat.name, f"roll {seat.test}", seat.user, tap, routes.SKIP(record, at))
            )
    return waits


VIEW = View(CONTEST, draw, keep=lambda record: not record.value.closed, waits=_waits)
