"""The shared card of a called, opposed or collective check, and the GM's prompts for it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.registry import View
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Field, Form, Option, Row, Tone, press
from bot.ui.markup import aside, bold, choices, plain
from cogs.lanerunner.cards.roll import attribute_rows, priced_attributes, result
from cogs.lanerunner.records import CONTEST, ROLL, SHEET, Character, Contest, Roll, Seat
from rules.lanerunner.check import Circumstances, opposed_verdict
from rules.lanerunner.notation import Test
from rules.text import listing

Rolls = Sequence[Record[Roll] | None]
_TONES: dict[str, Tone] = {"Success": "good", "Failure": "bad", "No progress": "plain"}


async def rolls_of(table: Table, contest: Contest) -> Rolls:
    return [await table.get(ROLL, seat.roll) for seat in contest.seats]


async def as_it_stands(table: Table, contest: Contest) -> Contest:
    """Seats follow their characters, who may have been renamed or handed over."""
    seats = []
    for seat in contest.seats:
        character = await table.get(SHEET, seat.character)
        seats.append(
            replace(seat, name=character.name, user=character.owner) if character else seat
        )
    return replace(contest, seats=tuple(seats))


def total(rolls: Rolls) -> int:
    return sum(roll.value.check.successes for roll in rolls if roll and roll.value.check)


def _unsettled(contest: Contest, rolls: Rolls) -> list[Seat]:
    pairs = zip(contest.seats, rolls, strict=True)
    return [seat for seat, roll in pairs if seat.awaited or (roll and not roll.value.final)]


def headline(contest: Contest, rolls: Rolls) -> tuple[str, Tone]:
    waiting = bool(_unsettled(contest, rolls))
    if contest.mode == "call":
        if contest.closed or not (waiting or contest.open_to_all):
            return "The check is over", "plain"
        return "The GM calls for a check", "waiting"
    if contest.mode == "collective":
        needed = contest.test.needed or 1
        score = f"{total(rolls)}/{needed} successes"
        if total([roll for roll in rolls if roll and roll.value.final]) >= needed:
            return f"Success · {score}", "good"
        return (f"Failure · {score}", "bad") if contest.closed else (f"{score} so far", "waiting")
    active, opposition = total(rolls[:1]), total(rolls[1:])
    if any(seat.awaited for seat in contest.seats):
        return (
            ("Closed with no result", "muted") if contest.closed else ("Opposed check", "waiting")
        )
    if waiting:
        return f"{active} against {opposition} so far", "waiting"
    verdict = opposed_verdict(active, opposition)
    return f"{verdict} · {active} against {opposition}", _TONES[verdict]


def _line(contest: Contest, seat: Seat, roll: Record[Roll] | None) -> str:
    name = bold(seat.name or "The opposition")
    if contest.attempt > 1:
        name += f" (pass {seat.attempt})"
    if roll:
        return f"{name}: {result(roll.value)}{'' if roll.value.final else ', may still reroll'}"
    if seat.roll:
        return f"{name}: erased"
    if seat.skipped or contest.closed:
        return f"{name}: {'skipped' if seat.skipped else 'no roll'}"
    return f"{name}: to roll" + (f" {plain(str(seat.test))}" if contest.mode == "opposed" else "")


def _awaited_name(seat: Seat) -> str:
    return bold(seat.name) if seat.name else "anyone to oppose"


async def draw(table: Table, record: Record[Contest]) -> Card:
    contest = await as_it_stands(table, record.value)
    rolls = await rolls_of(table, contest)
    title, tone = headline(contest, rolls)
    lines = [bold(line) for line in (contest.settlement.lines if contest.settlement else ())]
    lines += [plain(str(line)) for line in (contest.stake, contest.note) if line]
    lines += [_line(contest, seat, roll) for seat, roll in zip(contest.seats, rolls, strict=True)]
    unsettled = [] if contest.closed else _unsettled(contest, rolls)
    if unsettled:
        lines.append(f"Waiting for {listing(map(_awaited_name, unsettled))}.")
    joinable = contest.open_to_all and not contest.closed
    if joinable:
        ending = (
            "the result applies when it is closed"
            if contest.stake
            else "it stays open until closed"
        )
        lines.append(f"Anyone can roll; {ending}.")
    rows = await _rows(table, record) if unsettled or joinable else []
    label = {"call": "", "opposed": "Opposed · ", "collective": ""}[contest.mode]
    ping = [
        seat.user for seat in contest.seats if seat.awaited and seat.user not in (0, record.owner)
    ]
    return Card(title, lines, rows=rows, heading=f"{label}{contest.test}", tone=tone, ping=ping)


async def _rows(table: Table, record: Record[Contest]) -> list[Row]:
    contest = record.value
    awaited = [seat for seat in contest.seats if seat.awaited]
    tests = [seat.test for seat in awaited] + ([contest.test] if contest.open_to_all else [])
    rows: list[Row] = []
    if any(not test.has_approach for test in tests):
        alone = contest.mode == "call" and len(tests) == len(awaited) == 1
        character = await table.get(SHEET, awaited[0].character) if alone else None
        sheet = character.value if character and character.owner else None
        label = await priced_attributes(tests[0], sheet, Circumstances())
        rows += attribute_rows(label, lambda attribute: press("lr.answer", record, attribute))
    if any(test.has_approach for test in tests):
        rows.append([Button("Roll", press("lr.answer", record, ""), "blue")])
    controls = [Button("Roll for…", press("lr.rollfor", record))] if tests else []
    controls += [Button("Skip…", press("lr.skip", record))] if awaited else []
    if contest.mode == "collective" and any(
        s.roll and s.attempt == contest.attempt for s in contest.seats
    ):
        controls.append(Button("Another pass", press("lr.pass", record, contest.attempt)))
    return [*rows, [*controls, Button("Close", press("lr.close", record))]]


def pick_someone(
    question: str, route: str, record: Record[Contest], names: Mapping[str, str]
) -> Card:
    options = [Option(name, value) for value, name in names.items()]
    return aside(question, choices(question, press(route, record), options))


async def pick_attribute(
    record: Record[Contest], who: str, seat: Seat, character: Character | None
) -> Card:
    sheet = character.value if character and record.value.mode != "opposed" else None
    label = await priced_attributes(seat.test, sheet, Circumstances())
    rows = attribute_rows(label, lambda attribute: press("lr.for", record, who, attribute))
    return aside(f"How does {seat.name} go about it?", rows)


def numbers_form(record: Record[Contest], attribute: str, test: Test) -> Form:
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
    return Form("Roll without a sheet", press("lr.answer", record, attribute), fields)


VIEW = View(CONTEST, draw, keep=lambda record: not record.value.closed)
