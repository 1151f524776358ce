"""The menus and pages of macros. Each takes a character's key, or `ME` for the member's own."""

from bot.access import PLAYER, Arguments, Who
from bot.routes import PlainRoute
from bot.table import Table
from cogs.macros import records
from cogs.macros.records import Holder, Macro
from rules.text import say


async def _check_control(table: Table, _record: None, arguments: Arguments) -> None:
    if character := await records.holder_by_key(table, arguments["key"]):
        table.require_control(character, "" if table.sees(character) else say("That character"))


_HOLDER = Who(PLAYER.words, _check_control)

ROLL = PlainRoute[str, str]("mc.roll", _HOLDER, rolls=True)
# With no key, it lists the macros of everyone in `records.holder_ranks`.
LIST = PlainRoute[str, int]("mc.list", _HOLDER, prompt=True)


def roll_link(holder: Holder, macro: Macro) -> str:
    return ROLL(holder.key if holder else records.ME, macro.tag)
