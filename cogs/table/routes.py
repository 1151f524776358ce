"""The buttons of the commands that every game shares, and who may use each."""

from typing import Literal

from bot import play, start
from bot.access import ANYONE, Arguments, Who, gm, manager
from bot.routes import PlainRoute
from bot.store import journal
from bot.table import Table
from rules.text import say


async def _check_undoer(table: Table, _record: None, arguments: Arguments) -> None:
    step = await journal.step_where(table, interaction=arguments["interaction"])
    if step and step.member != table.actor.user:
        table.require_gm(say("Only a GM can redo what someone else undid."))


UNDOER = Who(say("a GM, or for an action without dice, whoever took it"))
IMPORTER = manager(say("It takes Manage Server to import data."))
DELETER = manager(say("It takes Manage Server to delete this server's data."))
PRUNER = manager(say("It takes Manage Server to drop this server's old history."))
_REDOER = Who(say("whoever undid it, or a GM"), _check_undoer)
_ROLE_SETTER = manager(say("It takes Manage Server to change the GM role."))
_RULE_SETTER = gm(say("Only a GM can change a house rule."))

UNDO = start.UNDO
UNDO_ALL = PlainRoute[int, str]("undo.all", UNDOER, prompt=True)
REDO = PlainRoute[int]("undo.redo", _REDOER)
GM_ROLE = PlainRoute[int]("settings.role", _ROLE_SETTER, prompt=True)
HOUSE_RULE = PlainRoute[str]("settings.rule", _RULE_SETTER, prompt=True)
GAMES = PlainRoute[tuple[str, ...]](
    "settings.games", gm(say("Only a GM can choose the games.")), prompt=True
)
LANGUAGE = PlainRoute[str]("settings.language", start.LANGUAGE_SETTER, prompt=True)
SPEAK = start.SPEAK
PLAY = play.PLAY
LOG_PAGE = PlainRoute[str, str, Literal["older", "newer"], int]("log.page", ANYONE, prompt=True)
LOG_DICE = PlainRoute[str, str, int]("log.dice", ANYONE, prompt=True)
HELP = start.HELP
RULE = PlainRoute[str]("rules", ANYONE, prompt=True)
IMPORT = PlainRoute[str, int]("data.import", IMPORTER, prompt=True)
DELETE = PlainRoute[()]("data.delete", DELETER, prompt=True)
PRUNE = PlainRoute[int]("data.prune", PRUNER, prompt=True)
FORGET = PlainRoute[()]("data.forget", ANYONE, prompt=True)
