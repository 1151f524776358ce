"""The buttons of /counter, and who may use each."""

from typing import Any

from bot import roster
from bot.access import ANYONE, Arguments, Who
from bot.routes import PlainRoute, RecordRoute
from bot.store.records import Record
from bot.table import Table
from cogs.story.records import COUNTER, Counter
from rules.text import say


def require_keeper(table: Table, character: Record[Any] | None) -> None:
    if character:
        table.require_control(character)
    else:
        table.require_gm(say("Only a GM can change the table's counters."))


async def _check_keeper(table: Table, counter: Record[Counter], _arguments: Arguments) -> None:
    require_keeper(table, await roster.by_key(table, counter.value.character))


KEEPER = Who(say("a GM, or for a character's counter, its player"))
STEP = RecordRoute[Counter, int]("counter.step", COUNTER, Who(KEEPER.words, _check_keeper))
PAGE = PlainRoute[int]("counter.list", ANYONE, prompt=True)
