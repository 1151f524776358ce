"""The buttons of the board and of its prompts, and who may use each."""

from typing import Any, Literal, NamedTuple

from bot.access import ANYONE, PLAYER, Arguments, Who, gm, owner
from bot.routes import PlainRoute, RecordRoute
from bot.scenes import short_ids
from bot.scenes.buttons import END_ROUND, END_SCENE
from bot.scenes.combatants import ALL_NPCS, ALL_PCS
from bot.scenes.record import MOVED_ON, SCENE, Scene, this_round
from bot.scenes.short_ids import ShortIds
from bot.table import Table
from rules.text import say

STARTER = gm(say("Only a GM can start a scene."))
ROUND_ENDER = END_ROUND.who
ENDER = END_SCENE.who
HARMER = gm(say("Only a GM can do that from the board."))
ADDER = gm(say("Only a GM can add to the scene."))
_CALLER = gm(say("Only a GM can call for a roll."))
KEEPER = gm(say("Only a GM can keep an NPC."))
SPAWNER = gm(say("Only a GM can spawn NPCs."))
SAVER = gm(say("Only a GM can keep NPC templates."))


class Aim(NamedTuple):
    """The choices made for an attack, apart from its attackers and targets."""

    # A weapon's short id. Empty is the usual one, and `NEW_WEAPON` is yet to be written out.
    weapon: str = ""
    # One bit for each of the game's switches.
    switches: int = 0
    modifier: int = 0
    visibility: Literal["public", "private", "gm", "blind"] = "public"
    location: str = ""
    # The targets were typed, so they may be down, or not yet in the scene.
    named: bool = False
    # Several attackers are to be asked who attacks whom. Otherwise each attacks every target.
    paired: bool = False


NEW_WEAPON = "?"
Tactic = Literal["aim", "cover", "leave", "help"]


async def _check_control(table: Table, _record: object, arguments: Arguments) -> None:
    for character in await short_ids.resolve(table, arguments["who"]):
        table.require_control(character, "" if table.sees(character) else say("That character"))


async def _check_holders(table: Table, record: object, arguments: Arguments) -> None:
    if arguments["who"] in ((), (ALL_PCS,), (ALL_NPCS,)):
        table.require_gm(say("Only a GM can do that from the board."))
    else:
        await _check_control(table, record, arguments)


_CONTROLLER = Who(PLAYER.words, _check_control)
_HOLDER = Who(PLAYER.words, _check_holders)

# On the board. These serve every game, but posted boards hold the names that begin `lr.`.
NEW_SCENE = RecordRoute[Scene]("lr.scene", SCENE, STARTER, question=this_round, settled=MOVED_ON)
DETAILS = PlainRoute[int]("lr.details", ANYONE, prompt=True)
HARM = PlainRoute[()]("sc.harm", HARMER)
ADD = PlainRoute[()]("sc.add", ADDER)
ASK_CALL = PlainRoute[()]("sc.call", _CALLER)

# Attack, Act and Pass.
ATTACK_PROMPT = PlainRoute[Aim, ShortIds]("sc.aim", _CONTROLLER, prompt=True, lasts="round")
STRIKE = PlainRoute[ShortIds, Aim, ShortIds](
    "sc.hit", _CONTROLLER, prompt=True, once=True, lasts="round"
)
PAIR = PlainRoute[ShortIds, str, tuple[int, ...]](
    "sc.pair", _CONTROLLER, prompt=True, lasts="round"
)
STRIKE_PAIRED = PlainRoute[ShortIds, str, bool](
    "sc.paired", _CONTROLLER, prompt=True, once=True, lasts="round"
)
TACTIC = PlainRoute[ShortIds, Tactic, ShortIds](
    "sc.tactic", _CONTROLLER, prompt=True, once=True, lasts="round"
)
ACT_FOR = PlainRoute[ShortIds]("sc.acts", _CONTROLLER, prompt=True, lasts="round")
PASS_FOR = PlainRoute[ShortIds]("sc.passes", _CONTROLLER, prompt=True, once=True, lasts="round")

# Modifier. The last argument is what was picked.
MODIFY_ATTACK = PlainRoute[Aim, ShortIds, str]("sc.tune", _CONTROLLER, prompt=True, lasts="round")
MODIFY_ACT = PlainRoute[ShortIds, str]("sc.modact", _CONTROLLER, prompt=True, lasts="round")
MODIFY_CARD = RecordRoute[Any, str, str]("sc.modded", None, ANYONE, prompt=True)

# Harm.
HARM_PANEL = PlainRoute[ShortIds]("sc.whom", HARMER, prompt=True, lasts="scene")
DAMAGE = PlainRoute[ShortIds, int | None]("sc.hurt", HARMER, prompt=True, once=True, lasts="scene")
HEAL = PlainRoute[ShortIds, str, int]("sc.heal", HARMER, prompt=True, once=True, lasts="scene")
STATUS = PlainRoute[ShortIds, str]("sc.give", HARMER, prompt=True, once=True, lasts="scene")
TAKE_OUT = PlainRoute[ShortIds]("sc.out", HARMER, prompt=True, once=True, lasts="scene")
SWITCH_SIDES = PlainRoute[ShortIds]("sc.side", HARMER, prompt=True, once=True, lasts="scene")
KEEP = PlainRoute[ShortIds]("sc.keep", KEEPER, prompt=True, once=True, lasts="scene")

# Under Harm or Act for characters, or under Add, with nobody, for the scene.
ASK_CIRCUMSTANCE = PlainRoute[ShortIds]("sc.circs", _HOLDER, prompt=True, lasts="scene")
CIRCUMSTANCE = PlainRoute[ShortIds, str]("sc.circ", _HOLDER, prompt=True, once=True, lasts="scene")
END_CIRCUMSTANCE = PlainRoute[ShortIds, str](
    "sc.lift", _HOLDER, prompt=True, once=True, lasts="scene"
)

# Call, with the index of a test once that is picked.
CALL = PlainRoute[ShortIds, int | None]("sc.called", _CALLER, prompt=True, once=True, lasts="scene")

# Add, and templates.
BRING = PlainRoute[ShortIds]("sc.bring", ADDER, prompt=True, once=True, lasts="scene")
SPAWN = PlainRoute[str, int | None]("sc.spawn", SPAWNER, prompt=True, once=True, lasts="scene")
SAVE_TEMPLATE = PlainRoute[str]("sc.npc", SAVER)
SAVE_ENCOUNTER = PlainRoute[()]("sc.encounter", SAVER, prompt=True, lasts="scene")
TEMPLATES = PlainRoute[int]("sc.npcs", SAVER, prompt=True)


# From /play, with a game, and the short id of an encounter's name.
START_FIGHT = PlainRoute[str, str]("sc.start", STARTER, prompt=True, once=True, lasts="scene")
JOIN = PlainRoute[ShortIds]("sc.join", _CONTROLLER, prompt=True, once=True, lasts="scene")
RECOVER_HERE = PlainRoute[str]("sc.rest", ANYONE, prompt=True)

# A character's gear. A thing is named by its mark, and whoever is given it by their key.
_OWNER = owner()
GEAR = RecordRoute[Any]("sc.gear", None, _OWNER)
GEAR_PAGE = RecordRoute[Any, int]("sc.gears", None, _OWNER, prompt=True)
ADD_GEAR = RecordRoute[Any, tuple[int, ...]]("sc.get", None, _OWNER, prompt=True)
DROP_GEAR = RecordRoute[Any, str]("sc.drop", None, _OWNER, prompt=True)
GIVE_GEAR = RecordRoute[Any, str, str]("sc.hand", None, _OWNER, prompt=True)


async def _check_taker(table: Table, _record: object, arguments: Arguments) -> None:
    if arguments["whom"]:
        table.require_gm(say("Only a GM can say who gets loot."))


_TAKER = Who(say("anyone, for their own character; a GM, for any PC"), _check_taker, "anyone")

# On the card that ends a scene, which is of a kind for each game.
RECOVER = RecordRoute[Any]("sc.recover", None, ANYONE)
LOOT = RecordRoute[Any]("sc.loot", None, ANYONE)
LOOT_PAGE = RecordRoute[Any, int]("sc.loots", None, ANYONE, prompt=True)
TAKE = RecordRoute[Any, ShortIds, tuple[int, ...]]("sc.take", None, _TAKER, prompt=True, once=True)
