"""The buttons of the board and of its prompts, and who may use each."""

from typing import Literal, NamedTuple

from bot.access import ANYONE, PLAYER, Arguments, Who, gm
from bot.routes import PlainRoute, RecordRoute
from bot.scenes import short_ids
from bot.scenes.buttons import END_ROUND
from bot.scenes.record import MOVED_ON, SCENE, Scene, this_round
from bot.scenes.short_ids import ShortIds
from bot.table import Table
from rules.text import say

STARTER = gm(say("Only a GM can start a scene."))
ROUND_ENDER = END_ROUND.who
ENDER = gm(say("Only a GM can end a scene."))
HARMER = gm(say("Only a GM can do that from the board."))
ADDER = gm(say("Only a GM can add to the scene."))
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


NEW_WEAPON = "?"


async def _check_control(table: Table, _record: object, arguments: Arguments) -> None:
    for character in await short_ids.resolve(table, arguments["who"]):
        table.require_control(character, "" if table.sees(character) else say("That character"))


_CONTROLLER = Who(PLAYER.words, _check_control)

# On the board. These serve every game, but posted boards hold the names that begin `lr.`.
NEW_SCENE = RecordRoute[Scene]("lr.scene", SCENE, STARTER, question=this_round, settled=MOVED_ON)
END_SCENE = RecordRoute[Scene]("lr.end", SCENE, ENDER, question=this_round, settled=MOVED_ON)
DETAILS = PlainRoute[int]("lr.details", ANYONE, prompt=True)
HARM = PlainRoute[()]("sc.harm", HARMER)
ADD = PlainRoute[()]("sc.add", ADDER)

# Attack, Act and Pass.
ATTACK_PROMPT = PlainRoute[Aim, ShortIds]("sc.aim", _CONTROLLER, prompt=True, lasts="round")
STRIKE = PlainRoute[ShortIds, Aim, ShortIds](
    "sc.hit", _CONTROLLER, prompt=True, once=True, lasts="round"
)
ACT_FOR = PlainRoute[ShortIds]("sc.acts", _CONTROLLER, prompt=True, lasts="round")
PASS_FOR = PlainRoute[ShortIds]("sc.passes", _CONTROLLER, prompt=True, once=True, lasts="round")

# Harm.
HARM_PANEL = PlainRoute[ShortIds]("sc.whom", HARMER, prompt=True, lasts="scene")
DAMAGE = PlainRoute[ShortIds, int | None]("sc.hurt", HARMER, prompt=True, once=True, lasts="scene")
HEAL = PlainRoute[ShortIds, str, int]("sc.heal", HARMER, prompt=True, once=True, lasts="scene")
STATUS = PlainRoute[ShortIds, str]("sc.give", HARMER, prompt=True, once=True, lasts="scene")
TAKE_OUT = PlainRoute[ShortIds]("sc.out", HARMER, prompt=True, once=True, lasts="scene")
SWITCH_SIDES = PlainRoute[ShortIds]("sc.side", HARMER, prompt=True, once=True, lasts="scene")
KEEP = PlainRoute[ShortIds]("sc.keep", KEEPER, prompt=True, once=True, lasts="scene")

# Add, and templates.
BRING = PlainRoute[ShortIds]("sc.bring", ADDER, prompt=True, once=True, lasts="scene")
SPAWN = PlainRoute[str, int | None]("sc.spawn", SPAWNER, prompt=True, once=True, lasts="scene")
SAVE_TEMPLATE = PlainRoute[str]("sc.npc", SAVER)
TEMPLATES = PlainRoute[int]("sc.npcs", SAVER, prompt=True)
