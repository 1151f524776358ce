"""The buttons and forms of /character, and who may use each."""

from typing import Any, Literal

from bot.access import ANYONE, PLAYER, Arguments, Who, gm, owner
from bot.routes import PlainRoute, RecordRoute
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

NEW = PlainRoute[str]("ch.new", ANYONE)
CREATE = PlainRoute[str, bool]("ch.create", ANYONE)
EDIT = PlainRoute[str, str, int]("ch.edit", _PLAYER)
DELETE = PlainRoute[str, str]("ch.delete", _PLAYER, prompt=True)
LIST = PlainRoute[int]("ch.list", ANYONE, prompt=True)

# On a sheet. The number is the step that last wrote the biography.
_OWNER = owner()
NOTES = RecordRoute[Any]("ch.notes", None, _OWNER)
WRITE = RecordRoute[Any, int]("ch.write", None, _OWNER)
OPEN_FORM = RecordRoute[Any]("ch.form", None, _OWNER)
RENAME = RecordRoute[Any]("ch.rename", None, _OWNER)

# From /play, each with a game.
CHOOSE = PlainRoute[str]("ch.choose", ANYONE, prompt=True)
USE = RecordRoute[Any]("ch.use", None, _OWNER, prompt=True)
READY_MADE = PlainRoute[str]("ch.ready", ANYONE, prompt=True)
TAKE = PlainRoute[str, int]("ch.take", ANYONE, prompt=True, once=True)
PASTE_ONE = PlainRoute[str]("ch.pasted", ANYONE, prompt=True)
BUILD = PlainRoute[str]("ch.build", ANYONE, prompt=True)
# With a page. A pick also has a question, the answer to any further one, and the choices.
BUILDER_PAGE = RecordRoute[Any, int]("ch.page", None, _OWNER, prompt=True)
BUILDER_PICK = RecordRoute[Any, int, int, int | None, tuple[int, ...]](
    "ch.pick", None, _OWNER, prompt=True
)
BUILT = RecordRoute[Any]("ch.built", None, _OWNER, prompt=True)

# Several at once. The text is a draft under its member's id, so nobody else can reach it.
PASTE = PlainRoute[str]("ch.paste", IMPORTER)
PREVIEW = PlainRoute[str, str, int]("ch.read", ANYONE, prompt=True)
ADD = PlainRoute[str, str, Destination](
    "ch.add",
    Who(say("whoever pasted it; for NPCs, a GM"), _check_may_add, "anyone"),
    prompt=True,
    once=True,
)
