"""/roll: its stored record, its card, and its results in words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from bot.access import ANYONE
from bot.macros import MacroSort
from bot.routes import RecordRoute
from bot.scenes import combatants
from bot.store.records import Record, erase, stored
from bot.table import Table
from bot.ui.card import Button, Card, Reply, Show
from bot.ui.markup import bold, plain
from bot.ui.pictures import DiceLine, Face
from bot.views import View
from rules import expression
from rules.formula import parser, printer, roller
from rules.formula.roller import Die, Handful, Result
from rules.formula.tree import Formula
from rules.text import Reference, Text, clean_note, clip, minus, successes
from rules.upgrades import Fields, Upgrade

SHOWN_DICE = 100
# For all the lines of dice together, which leaves a card room for its note.
_ROOM = 2600
_SCORES = {1: " ✓", 0: "", -1: " ✗"}


def _upgrade_terms(fields: Fields) -> Fields:
    """Upgrades a roll stored by release 1, which kept each term of a sum with its faces."""
    rolled = [
        expression.Rolled(expression.Term(**old["term"]), old["faces"], old["dropped"])
        for old in fields["rolled"]
    ]

    def spelled(*terms: expression.Term) -> str:
        # Its d66 had 66 sides.
        return re.sub(r"d66(?![0-9])", "d(66)", expression.written(terms))

    handfuls = tuple(
        Handful(
            spelled(each.term),
            tuple(Die(face, dropped=at in each.dropped) for at, face in enumerate(each.faces)),
        )
        for each in rolled
        if each.faces
    )
    return {name: value for name, value in fields.items() if name != "rolled"} | {
        "written": spelled(*(each.term for each in rolled)),
        "results": [asdict(Result(sum(each.total for each in rolled), handfuls))],
    }


@dataclass(frozen=True)
class Sum:
    """A /roll as stored."""

    who: Reference
    written: str = ""
    results: tuple[Result, ...] = ()
    # How it was read, in words.
    reading: tuple[Text, ...] = ()
    note: Reference = ""

    upgrades: ClassVar = (Upgrade(("rolled",), _upgrade_terms),)


SUM = stored("roll", Sum, forget=erase)
AGAIN = RecordRoute[Sum]("roll.again", SUM, ANYONE)


async def roll_dice(
    table: Table, dice: str, note: str | None, character: Record[Any] | None = None
) -> Reply:
    request = parser.parse_request(dice)
    note = " · ".join(filter(None, (clean_note(note), request.note)))
    return await _roll_formulas(table, request.formulas, note, character=character)


@AGAIN.handler
async def roll_again(table: Table, record: Record[Sum]) -> Reply:
    return await _roll_formulas(
        table, parser.parse_formulas(record.value.written), record.value.note, record
    )


async def _roll_formulas(
    table: Table,
    formulas: tuple[Formula, ...],
    note: str,
    repeats: Record[Sum] | None = None,
    character: Record[Any] | None = None,
) -> Reply:
    who = character.name if character else table.actor.name
    rolled = roller.roll_formulas(formulas, table)
    thrown = Sum(
        who, printer.format_formulas(formulas), rolled, printer.explain_formulas(formulas), note
    )
    table.log(f"{who}: {clip(thrown.written, 100)} → {_headline(rolled)}", repeats, character)
    table.summary += filter(None, (*map(str, _dice_lines(rolled, str, "({})")), note))
    owner = character.owner if character and table.visibility == "public" else None
    return Show(await table.add(SUM, thrown, owner=owner))


async def _draw_roll(_table: Table, record: Record[Sum]) -> Card:
    thrown = record.value
    lines = _dice_lines(thrown.results, bold, "~~{}~~")
    return Card(
        _headline(thrown.results),
        [*lines, *filter(None, [plain(thrown.note)])],
        rows=[[Button("Again", AGAIN(record))]],
        heading=f"{thrown.who} · {thrown.written}",
        footer=" ".join(thrown.reading),
    )


def _check_macro(text: str) -> str:
    request = parser.parse_request(text)
    written = " # ".join(filter(None, (printer.format_formulas(request.formulas), request.note)))
    parser.parse_request(written)  # Written out in full, it may be too long.
    return written


async def _roll_macro(table: Table, text: str, character: Record[Any] | None, note: str) -> Reply:
    if character and table.visibility == "public":
        character = await combatants.save_in_scene(table, character)
    return await roll_dice(table, text, note, character)


def _verdict(result: Result) -> str:
    total = successes(result.total) if result.counted else minus(result.total)
    if result.passed is None:
        return total
    return f"{'Success' if result.passed else 'Failure'} · {total}"


def _headline(results: Sequence[Result]) -> str:
    if len(results) == 1:
        return _verdict(results[0])
    marks = {True: _SCORES[1], False: _SCORES[-1], None: ""}
    return clip(", ".join(minus(each.total) + marks[each.passed] for each in results), 250)


def _dice_lines(results: Sequence[Result], strong: Callable[[str], str], dropped: str) -> list[str]:
    """Returns a line for each handful, or for each of several results.

    `dropped` is the format string for a dropped die.
    """
    handfuls = max(1, sum(len(result.handfuls) for result in results))

    def listed(handful: Handful) -> str:
        return _format_handful(handful, dropped, max(2, SHOWN_DICE // handfuls), _ROOM // handfuls)

    if len(results) == 1:
        return [DiceLine(f"{h.written}: {listed(h)}", _faces(h)) for h in results[0].handfuls]
    room = _ROOM // len(results)
    return [
        " · ".join((strong(_verdict(result)), *_truncate(list(map(listed, result.handfuls)), room)))
        for result in results
    ]


def _faces(handful: Handful) -> list[Face]:
    """Returns the faces to draw. A group has none, since its dice are totals."""
    pool = re.match(r"−?[0-9]*d([0-9]+)", handful.written)
    return [
        Face(int(pool[1]), die.face, "dropped")
        if die.dropped
        else Face.scoring(int(pool[1]), die.face, max(0, die.score))
        for die in handful.dice
        if pool
    ]


def _truncate(texts: list[str], room: int) -> list[str]:
    """Returns as many texts as fit, with an ellipsis for the rest."""
    for at, text in enumerate(texts):
        room -= len(text) + 3
        if room < 0 and at:
            return [*texts[:at], "…"]
    return texts


def _format_handful(handful: Handful, dropped: str, most: int, room: int) -> str:
    shown: list[str] = []
    for die in handful.dice[:most]:
        text = dropped.format(_format_die(die)) if die.dropped else _format_die(die)
        room -= len(text) + 2
        if room < 0 and shown:
            break
        shown.append(text)
    more = len(handful.dice) - len(shown)
    return ", ".join(shown) + (f" and {more} more" if more else "")


def _format_die(die: Die) -> str:
    behind = f"{clip('+'.join(map(minus, die.behind)), 30)}→" if die.behind else ""
    return f"{behind}{minus(die.face)}{'!' * die.exploded}{_SCORES.get(die.score, '')}"


VIEW = View(SUM, _draw_roll)
MACROS = MacroSort[Any](None, "dice", "2d6 + 1", _check_macro, _roll_macro)
