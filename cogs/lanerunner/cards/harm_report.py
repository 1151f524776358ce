"""The card that reports damage, healing or statuses, with buttons for waiting Impairments."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot import roster
from bot.render import reports
from bot.render.notices import Notice
from bot.render.reports import Owed
from bot.scenes.record import is_copy
from bot.sheets import A_GM
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Row, Tone
from bot.views import View, Wait
from cogs.lanerunner import routes
from cogs.lanerunner.cards import check_buttons
from cogs.lanerunner.cards.check import format_brief, roll_waits, shorten_line
from cogs.lanerunner.records import (
    IMPAIRED_ATTRIBUTE,
    REPORT,
    ROLL,
    SHEET,
    Character,
    HarmReport,
    Roll,
)
from rules.lanerunner.harm import possible_moves
from rules.lanerunner.sheet import Crossing
from rules.lanerunner.terms import FORMULAS, Attribute
from rules.text import Text, join, labelled, plural, say, sentences, shorten

_ROOM_FOR_TESTS = 4500

Link = Callable[[str, int, routes.HowMany, Attribute], str]


@dataclass(frozen=True)
class CharacterResult:
    """What happened to one character."""

    name: str
    title: Text
    lines: tuple[Text, ...] = ()

    @property
    def text(self) -> Text:
        return sentences(say("{name}: {what}.", name=self.name, what=self.title), *self.lines)


def build_notice(
    parts: Sequence[CharacterResult], what: Text, tone: Tone, *, named: bool = True
) -> Notice:
    """Lists several results under the title `what`, or makes a lone result the title.

    A lone result is headed by its character's name, and also by `what` if `named`.
    """
    if len(parts) > 1:
        return Notice(what, tuple(part.text for part in parts), tone=tone)
    (part,) = parts
    return Notice(
        part.title, part.lines, join(" · ", [part.name, what]) if named else part.name, tone
    )


def impairment_owed(
    table: Table, character: Character, source: str, link: Link, room: int, *, alone: bool
) -> Owed | None:
    """Returns the prompt for a hit's waiting Impairment. `alone` means a one-character card."""
    waiting = [crossing for crossing in character.value.crossings if crossing.source == source]
    if not waiting:
        return None
    first = waiting[0]
    player = character.owner if table.house(IMPAIRED_ATTRIBUTE) == "player" else 0

    def row(how: routes.HowMany, label: Callable[[Text], Text]) -> Row:
        pick = partial(link, character.key, len(waiting), how)
        return [
            Button(label(a.short), pick(a), "blue" if how == "one" else "grey")
            for a in FORMULAS[first.pool]
        ]

    name = "" if alone else shorten(character.name, 12)
    rows = [row("one", lambda attribute: labelled(name, attribute))]
    if alone and waiting[1:]:
        rows.append(row("all", lambda attribute: say("All to {attribute}", attribute=attribute)))
    line = _describe_choice(say("the player") if player else A_GM, character, waiting)
    return Owed(line, rows[: max(0, room)], player)


def _describe_choice(who: Text, character: Character, waiting: Sequence[Crossing]) -> Text:
    name = character.name
    if waiting[0].lapsed:
        return plural(
            len(waiting),
            "Waiting for {who} to pick **{name}**'s Injury.",
            "Waiting for {who} to pick **{name}**'s Injury ({n} to go).",
            who=who,
            name=name,
        )
    if waiting[0].injures:
        return plural(
            len(waiting),
            "Waiting for {who} to pick **{name}**'s Impairment and Injury.",
            "Waiting for {who} to pick **{name}**'s Impairment and Injury ({n} to go).",
            who=who,
            name=name,
        )
    return plural(
        len(waiting),
        "Waiting for {who} to pick **{name}**'s Impairment.",
        "Waiting for {who} to pick **{name}**'s Impairment ({n} to go).",
        who=who,
        name=name,
    )


def impairment_waits(
    table: Table, source: str, characters: Iterable[Character | None]
) -> list[Wait]:
    by_player = table.house(IMPAIRED_ATTRIBUTE) == "player"
    return [
        Wait(character.name, say("an Impairment to choose"), character.owner if by_player else 0)
        for character in characters
        if character and any(crossing.source == source for crossing in character.value.crossings)
    ]


async def read_tests(table: Table, record: Record[HarmReport]) -> list[Record[Roll]]:
    """Returns the Stun tests and Panic Checks that are shown on a report."""
    return await roster.get_many(table, ROLL, record.value.offers)


async def _is_adjustable(table: Table, report: HarmReport) -> bool:
    """Returns whether a spawned NPC on the report has an Impairment that a GM could move."""
    for character in await roster.get_many(table, SHEET, report.characters):
        if (
            report.notice.tone != "good"
            and possible_moves(character.value)
            and await is_copy(table, character)
        ):
            return True
    return False


async def draw(table: Table, record: Record[HarmReport]) -> Card:
    link, alone = partial(routes.IMPAIR_ON_REPORT, record), is_about_one(record.value)

    def owed(character: Character, room: int) -> Owed | None:
        return impairment_owed(table, character, record.key, link, room, alone=alone)

    tests = await read_tests(table, record)
    asks = await check_buttons.open_roll_prompts(
        table, [roll for roll in tests if await roll_waits(table, roll)]
    )
    rows = [row for ask in asks for row in ask.rows]
    if tests or await _is_adjustable(table, record.value):
        rows.append([Button(say("Adjust"), routes.ASK_ADJUST_CARD(record))])
    card = await reports.draw(table, record.value, SHEET, owed, rows)
    share = _ROOM_FOR_TESTS // max(1, len(tests))
    lines = [
        *(shorten_line(format_brief(roll.value), share) for roll in tests),
        *(ask.line for ask in asks),
    ]
    return replace(card, lines=[*card.lines, *lines], ping=[*card.ping, *(a.user for a in asks)])


async def _waits(table: Table, record: Record[HarmReport]) -> list[Wait]:
    characters = await roster.get_many(table, SHEET, record.value.characters)
    waits = impairment_waits(table, record.key, characters)
    return waits + [
        w for roll in await read_tests(table, record) for w in await roll_waits(table, roll)
    ]


def is_about_one(report: HarmReport) -> bool:
    """Returns whether the heading names its one character, so lines and buttons need not."""
    return bool(report.notice.heading) and len(report.characters) == 1


VIEW = View(REPORT, draw, waits=_waits)
