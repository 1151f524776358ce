"""/roll: its stored record, its card, and its results in words."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from bot.access import ANYONE
from bot.macros import MacroSort
from bot.routes import RecordRoute
from bot.scenes import combatants
from bot.store.records import Record, erase, stored
from bot.table import Table
from bot.ui.card import Button, Card, Reply, Show
from bot.ui.markup import as_message, bold
from bot.ui.pictures import DiceLine, Face
from bot.views import View
from rules import expression
from rules.formula import parser, printer, reading, roller
from rules.formula.roller import Die, Handful, Result
from rules.formula.tree import Formula
from rules.messages.values import Markdown
from rules.text import (
    Notation,
    Reference,
    Text,
    Typed,
    clip,
    join,
    labelled,
    minus,
    say,
    sentences,
    shorten,
    successes,
)
from rules.upgrades import Fields, Upgrade, renamed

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
    handfuls = tuple(
        Handful(
            expression.written((each.term,)),
            tuple(Die(face, dropped=at in each.dropped) for at, face in enumerate(each.faces)),
        )
        for each in rolled
        if each.faces
    )
    return {name: value for name, value in fields.items() if name != "rolled"} | {
        "formula": expression.written(tuple(each.term for each in rolled)),
        "results": [asdict(Result(sum(each.total for each in rolled), handfuls))],
    }


def _bracket_sides(written: str) -> str:
    """Respells a roll of release 2, in which only a d66 was rolled by digits."""
    die = r"(?<=d)(?!66(?![0-9]))[0-9]{1,4}"
    return re.sub(die, lambda sides: expression.format_sides(int(sides[0])), written)


@dataclass(frozen=True)
class Sum:
    """A /roll as stored."""

    who: Reference
    formula: str = ""
    results: tuple[Result, ...] = ()
    # How it was read, in words.
    reading: tuple[Text, ...] = ()
    note: Reference = ""

    upgrades: ClassVar = (
        Upgrade(("rolled",), _upgrade_terms),
        renamed("written", "formula", _bracket_sides),
    )


SUM = stored("roll", Sum, forget=erase)
AGAIN = RecordRoute[Sum]("roll.again", SUM, ANYONE)


async def roll_dice(
    table: Table, dice: str, note: str | None, character: Record[Any] | None = None
) -> Reply:
    request = parser.parse_request(dice)
    note = _join_notes(table, note, request.note)
    return await _roll_formulas(table, request.formulas, note, character=character)


def _join_notes(table: Table, given: str | None, in_formula: str) -> str:
    """Returns both as one note, whose owner is the given one's. Each has its own length limit."""
    note = table.note(given)
    if isinstance(note, Typed) and in_formula:
        return Typed(f"{note} · {in_formula}", note.whose)
    return note or table.note(in_formula)


@AGAIN.handler
async def roll_again(table: Table, record: Record[Sum]) -> Reply:
    return await _roll_formulas(
        table, parser.parse_formulas(record.value.formula), record.value.note, record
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
        who, printer.format_formulas(formulas), rolled, reading.explain_formulas(formulas), note
    )
    dice, result = shorten(Notation(thrown.formula), 100), _headline(rolled)
    table.log(
        say("{who}: {dice} → {result}", who=who, dice=dice, result=result), repeats, character
    )
    table.summary += filter(None, (*_dice_lines(rolled, on_card=False), note))
    owner = character.owner if character and table.visibility == "public" else None
    return Show(await table.add(SUM, thrown, owner=owner))


async def _draw_roll(_table: Table, record: Record[Sum]) -> Card:
    thrown = record.value
    lines = _dice_lines(thrown.results, on_card=True)
    return Card(
        _headline(thrown.results),
        [*lines, *filter(None, [as_message(thrown.note)])],
        rows=[[Button(say("Again"), AGAIN(record))]],
        heading=join(" · ", [thrown.who, Notation(thrown.formula)]),
        footer=sentences(*thrown.reading),
    )


def _check_macro(text: str) -> str:
    request = parser.parse_request(text)
    written = " # ".join(filter(None, (printer.format_formulas(request.formulas), request.note)))
    parser.parse_request(written)  # Written out in full, it may be too long.
    return written


def _show_macro(written: str) -> Text:
    formulas, mark, note = written.partition(" # ")
    return join(mark, [Notation(formulas), note])


async def _roll_macro(table: Table, text: str, character: Record[Any] | None, note: str) -> Reply:
    if character and table.visibility == "public":
        character = await combatants.save_in_scene(table, character)
    return await roll_dice(table, text, note, character)


def _verdict(result: Result) -> Text:
    total = successes(result.total) if result.counted else minus(result.total)
    if result.passed is None:
        return total
    return say("Success · {n}", n=total) if result.passed else say("Failure · {n}", n=total)


def _headline(results: Sequence[Result]) -> Text:
    if len(results) == 1:
        return _verdict(results[0])
    marks = {True: _SCORES[1], False: _SCORES[-1], None: ""}
    return clip(", ".join(minus(each.total) + marks[each.passed] for each in results), 250)


def _dice_lines(results: Sequence[Result], *, on_card: bool) -> list[Text]:
    """Returns a line for each handful, or for each of several results, for the card or the log."""
    handfuls = max(1, sum(len(result.handfuls) for result in results))

    def listed(handful: Handful) -> Text:
        dropped = "~~{}~~" if on_card else "({})"
        shown = _format_dice(handful, dropped, max(2, SHOWN_DICE // handfuls), _ROOM // handfuls)
        dice = (Markdown if on_card else str)(", ".join(shown))
        more = len(handful.dice) - len(shown)
        return say("{dice} and {n} more", dice=dice, n=more) if more else dice

    def one(handful: Handful) -> Text:
        line = labelled(Notation(handful.written), listed(handful))
        return DiceLine(line, _faces(handful)) if on_card else line

    def whole(result: Result) -> Text:
        verdict = bold(_verdict(result)) if on_card else _verdict(result)
        dice = _truncate(list(map(listed, result.handfuls)), _ROOM // len(results))
        return join(" · ", [verdict, *dice])

    return list(map(whole, results) if results[1:] else map(one, results[0].handfuls))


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


def _truncate(texts: list[Text], room: int) -> list[Text]:
    """Returns as many texts as fit in English, with an ellipsis for the rest."""
    for at, text in enumerate(texts):
        room -= len(str(text)) + 3
        if room < 0 and at:
            return [*texts[:at], "…"]
    return texts


def _format_dice(handful: Handful, dropped: str, most: int, room: int) -> list[str]:
    """Returns as many dice as fit. `dropped` is the format string for a dropped one."""
    shown: list[str] = []
    for die in handful.dice[:most]:
        text = dropped.format(_format_die(die)) if die.dropped else _format_die(die)
        room -= len(text) + 2
        if room < 0 and shown:
            break
        shown.append(text)
    return shown


def _format_die(die: Die) -> str:
    behind = f"{clip('+'.join(map(minus, die.behind)), 30)}→" if die.behind else ""
    return f"{behind}{minus(die.face)}{'!' * die.exploded}{_SCORES.get(die.score, '')}"


VIEW = View(SUM, _draw_roll)
MACROS = MacroSort[Any](
    None, say("dice"), Notation("2d6 + 1"), _check_macro, _roll_macro, _show_macro
)
