"""The buttons and forms of /character, and who may use each."""

from typing import Literal

from bot import start
from bot.access import ANYONE, PLAYER, Arguments, Who, gm
from bot.routes import PlainRoute
from bot.table import Table
from rules.text import say


async def _check_control(table: Table, _record: None, arguments: Arguments) -> None:
    sheets = table.registry.sheets.get(arguments["game"])
    if sheets and (character := await table.get(sheets.kind, arguments["key"])):
        table.require_control(character, say("That character"))


async def _check_may_add(table: Table, _record: None, arguments: Arguments) -> None:
    if arguments["to"] != "pc":
        table.require_gm(say("Only a GM can add NPCs or templates."))


_PLAYER = Who(PLAYER.words, _check_control)
IMPORTER = gm(say("Only a GM can import NPCs."))
EXPORTER = gm(say("Only a GM can export NPCs."))
Destination = Literal["template", "npc", "pc"]

NEW = start.NEW_CHARACTER
CREATE = PlainRoute[str, bool]("ch.create", ANYONE)
EDIT = PlainRoute[str, str, int]("ch.edit", _PLAYER)
DELETE = PlainRoute[str, str]("ch.delete", _PLAYER, prompt=True)
LIST = PlainRoute[int]("ch.list", ANYONE, prompt=True)

# Several at once. The text is a draft under its member's id, so nobody else can reach it.
PASTE = PlainRoute[str]("ch.paste", IMPORTER)
PREVIEW = PlainRoute[str, str, int]("ch.read", ANYONE, prompt=True)
ADD = PlainRoute[str, str, Destination](
    "ch.add",
    Who(say("whoever pasted it; for NPCs, a GM"), _check_may_add, "anyone"),
    prompt=True,
    once=True,
)
