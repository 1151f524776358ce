"""/roll."""

import re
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
from bot.views import View
from cogs.table import results
from rules import expression, formula
from rules.formula import Die, Formula, Handful, Result
from rules.text import clean_note, clip
from rules.upgrades import Fields, Upgrade


def _from_terms(fields: Fields) -> Fields:
    """The first release kept each term of a plain sum, with its faces."""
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
    who: str
    written: str = ""
    results: tuple[Result, ...] = ()
    # How it was read, in words.
    reading: tuple[str, ...] = ()
    note: str = ""

    upgrades: ClassVar = (Upgrade(("rolled",), _from_terms),)


SUM = stored("roll", Sum, forget=erase)
AGAIN = RecordRoute[Sum]("roll.again", SUM, ANYONE)


async def roll(
    table: Table, dice: str, note: str | None, character: Record[Any] | None = None
) -> Reply:
    request = formula.read(dice)
    note = " · ".join(filter(None, (clean_note(note), request.note)))
    return await _throw(table, request.formulas, note, character=character)


@AGAIN.handler
async def again(table: Table, record: Record[Sum]) -> Reply:
    return await _throw(table, formula.parse(record.value.written), record.value.note, record)


async def _throw(
    table: Table,
    formulas: tuple[Formula, ...],
    note: str,
    repeats: Record[Sum] | None = None,
    character: Record[Any] | None = None,
) -> Reply:
    who = character.name if character else table.actor.name
    rolled = formula.roll(formulas, table)
    thrown = Sum(who, formula.written(formulas), rolled, formula.explained(formulas), note)
    table.log(
        f"{who}: {clip(thrown.written, 100)} → {results.headline(rolled)}", repeats, character
    )
    table.summary += filter(None, (*results.detail(rolled, str, "({})"), note))
    owner = character.owner if character and table.visibility == "public" else None
    return Show(await table.add(SUM, thrown, owner=owner))


async def _draw(_table: Table, record: Record[Sum]) -> Card:
    thrown = record.value
    lines = results.detail(thrown.results, bold, "~~{}~~")
    return Card(
        results.headline(thrown.results),
        [*lines, *filter(None, [plain(thrown.note)])],
        rows=[[Button("Again", AGAIN(record))]],
        heading=f"{thrown.who} · {thrown.written}",
        footer=" ".join(thrown.reading),
    )


def _check_macro(text: str) -> str:
    request = formula.read(text)
    written = " # ".join(filter(None, (formula.written(request.formulas), request.note)))
    formula.read(written)  # Written out in full, it may be too long.
    return written


async def _roll_macro(table: Table, text: str, character: Record[Any] | None, note: str) -> Reply:
    if character and table.visibility == "public":
        character = await combatants.save_in_scene(table, character)
    return await roll(table, text, note, character)


VIEW = View(SUM, _draw)
MACROS = MacroSort[Any](None, "dice", "2d6 + 1", _check_macro, _roll_macro)
