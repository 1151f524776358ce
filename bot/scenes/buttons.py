"""The Attack, Act, Pass and End round buttons, for the board and for a game's own cards."""

from bot.access import Who, gm
from bot.routes import PlainRoute, RecordRoute
from bot.scenes import combatants, lifecycle
from bot.scenes.record import MOVED_ON, SCENE, Scene, scene_in, this_round
from bot.store.records import Record
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Button
from rules.text import say

# Each member attacks with their own character, and a GM with anyone.
ATTACK = PlainRoute[()]("sc.attack", Who(say("anyone, with a character of theirs"), rank="anyone"))
ACT = PlainRoute[()]("sc.act", ATTACK.who)
PASS = RecordRoute[Scene]("sc.pass", SCENE, ATTACK.who, question=this_round, settled=MOVED_ON)
END_ROUND = RecordRoute[Scene](
    "lr.round", SCENE, gm(say("Only a GM can end a round.")), question=this_round, settled=MOVED_ON
)


def attack_button() -> Button:
    """**Attack**, for the board and for the card of an attack that has finished."""
    return Button(say("Attack"), ATTACK(), "red")


def act_button() -> Button:
    """**Act**, for any other roll or action."""
    return Button(say("Act"), ACT(), "blue")


def pass_button(scene: Record[Scene]) -> Button:
    """**Pass**, for this round."""
    return Button(say("Pass"), PASS(scene))


async def next_buttons(table: Table, channel: int) -> list[Button]:
    """Returns Attack and, in a live scene, Act, or End round once everyone has acted."""
    scene, rules = await scene_in(table, channel), await lifecycle.live_game(table, channel)
    if scene is None or rules is None:
        return [attack_button()]
    present = await combatants.present(table, rules.sheets.kind, channel)
    standing = [character for character in present if not rules.down(character.value)]
    if len(await combatants.have_acted(table, scene.value, standing)) < len(standing):
        return [attack_button(), act_button()] if rules.acts else [attack_button()]
    return [
        attack_button(),
        Button(say("End round"), custom_ids.detached(END_ROUND(scene)), "blue"),
    ]
