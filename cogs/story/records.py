"""Counters as stored, and who may move one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot import roster
from bot.access import ANYONE, Who
from bot.routes import PlainRoute, RecordRoute
from bot.store.records import Record, keep, stored
from bot.table import Table
from rules.counter import Count

COUNTER_LIMIT = 300


@dataclass(frozen=True)
class Counter:
    title: str
    count: Count
    # The key of the character whose it is. With none, it is the table's.
    character: str = ""

    @property
    def name(self) -> str:
        """An earlier release's forget-me left some with no title."""
        return self.title or "Counter"

    def __str__(self) -> str:
        return f"{self.name} {self.count}"


# Its key is its name, since titles repeat, and a hidden one must not be found to be taken.
COUNTER = stored("counter", Counter, forget=keep, limit=COUNTER_LIMIT, noun="counter")


async def holders(table: Table) -> dict[str, Record[Any]]:
    characters: list[Record[Any]] = await roster.everyone(table)
    return {character.key: character for character in characters}


def require_keeper(table: Table, character: Record[Any] | None) -> None:
    if character:
        table.require_control(character)
    else:
        table.require_gm("change the table's counters")


async def _keeps_it(table: Table, counter: Record[Counter], _arguments: Mapping[str, Any]) -> None:
    require_keeper(table, await roster.by_key(table, counter.value.character))


KEEPER = Who("a GM, or for a character's counter, its player")
STEP = RecordRoute[Counter, int]("counter.step", COUNTER, Who(KEEPER.words, _keeps_it))
PAGE = PlainRoute[int]("counter.list", ANYONE, prompt=True)
