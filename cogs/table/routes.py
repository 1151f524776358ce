"""The buttons of the commands that every game shares, and who may use each."""

from typing import Literal

from bot import start
from bot.access import ANYONE, Arguments, Who, gm, manager
from bot.routes import PlainRoute
from bot.store import journal
from bot.table import Table


async def _check_undoer(table: Table, _record: None, arguments: Arguments) -> None:
    step = await journal.step_where(table, interaction=arguments["interaction"])
    if step and step.member != table.actor.user:
        table.require_gm("redo what someone else undid")


UNDOER = Who("a GM, or for an action without dice, whoever took it")
IMPORTER = manager("import data")
DELETER = manager("delete this server's data")

PRUNER = manager("drop this server's old history")

UNDO_ALL = PlainRoute[int, str]("undo.all", UNDOER, prompt=True)
REDO = PlainRoute[int]("undo.redo", Who("whoever undid it, or a GM", _check_undoer))
GM_ROLE = PlainRoute[int]("settings.role", manager("change the GM role"), prompt=True)
HOUSE_RULE = PlainRoute[str]("settings.rule", gm("change a house rule"), prompt=True)
LOG_PAGE = PlainRoute[str, str, Literal["older", "newer"], int]("log.page", ANYONE, prompt=True)
LOG_DICE = PlainRoute[str, str, int]("log.dice", ANYONE, prompt=True)
HELP = start.HELP
RULE = PlainRoute[str]("rules", ANYONE, prompt=True)
IMPORT = PlainRoute[str, int]("data.import", IMPORTER, prompt=True)
DELETE = PlainRoute[()]("data.delete", DELETER, prompt=True)
PRUNE = PlainRoute[int]("data.prune", PRUNER, prompt=True)
FORGET = PlainRoute[()]("data.forget", ANYONE, prompt=True)
