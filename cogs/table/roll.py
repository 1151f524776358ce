"""/roll."""

from dataclasses import dataclass

from bot.registry import View
from bot.store.records import Kind, Record, Visibility, erase
from bot.table import Table
from bot.ui.card import Button, Card, Reply, Show, press
from bot.ui.markup import plain
from rules import expression
from rules.expression import Rolled
from rules.text import clean_note, clip, minus

SHOWN_DICE = 100


@dataclass(frozen=True)
class Sum:
    who: str
    rolled: tuple[Rolled, ...]
    note: str = ""

    @property
    def total(self) -> int:
        return sum(each.total for each in self.rolled)

    @property
    def written(self) -> str:
        return expression.written(tuple(each.term for each in self.rolled))

    def detail(self, dropped: str) -> list[str]:
        """A line for each group of dice. `dropped` formats a die that does not count."""
        groups = [each for each in self.rolled if each.faces]
        room = max(2, SHOWN_DICE // max(1, len(groups)))
        lines = []
        for each in groups:
            faces = [
                dropped.format(f) if at in each.dropped else str(f)
                for at, f in enumerate(each.faces[:room])
            ]
            more = f" and {len(each.faces) - room} more" if len(each.faces) > room else ""
            lines.append(f"{expression.written((each.term,))}: {', '.join(faces)}{more}")
        return lines


SUM = Kind("roll", Sum, forget=erase)


async def roll(table: Table, dice: str, visibility: Visibility, note: str | None) -> Reply:
    terms, note = expression.parse(dice), clean_note(note)
    return await _throw(table, terms, visibility, note)


async def again(table: Table, record: Record[Sum]) -> Reply:
    terms = tuple(each.term for each in record.value.rolled)
    return await _throw(table, terms, record.visibility, record.value.note)


async def _throw(
    table: Table, terms: tuple[expression.Term, ...], visibility: Visibility, note: str
) -> Reply:
    table.visibility = visibility
    thrown = Sum(table.actor.name, expression.roll(terms, table), note)
    table.log(f"{thrown.who}: {clip(thrown.written, 100)} → {minus(thrown.total)}")
    table.summary += filter(None, (*thrown.detail("({})"), note))
    return Show(await table.add(SUM, thrown))


async def _draw(_table: Table, record: Record[Sum]) -> Card:
    thrown = record.value
    lines = [*thrown.detail("~~{}~~"), *filter(None, [plain(thrown.note)])]
    again = Button("Again", press("roll.again", record))
    return Card(
        minus(thrown.total), lines, rows=[[again]], heading=f"{thrown.who} · {thrown.written}"
    )


VIEW = View(SUM, _draw)
