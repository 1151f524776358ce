"""The buttons that the board shares with a game's own cards, such as Attack and Modifier."""

from typing import Any

from bot.access import ANYONE, Who, gm
from bot.routes import PlainRoute, RecordRoute
from bot.scenes import lifecycle, short_ids
from bot.scenes.lineup import read_lineup
from bot.scenes.record import MOVED_ON, SCENE, Scene, scene_in, this_round
from bot.scenes.short_ids import ShortIds
from bot.store.records import Record
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Button, Option
from rules.pool import Pool
from rules.text import Text, say

# Each member attacks with their own character, and a GM with anyone.
ATTACK = PlainRoute[()]("sc.attack", Who(say("anyone, with a character of theirs"), rank="anyone"))
ACT = PlainRoute[()]("sc.act", ATTACK.who)
PASS = RecordRoute[Scene]("sc.pass", SCENE, ATTACK.who, question=this_round, settled=MOVED_ON)
END_ROUND = RecordRoute[Scene](
    "lr.round", SCENE, gm(say("Only a GM can end a round.")), question=this_round, settled=MOVED_ON
)
END_SCENE = RecordRoute[Scene](
    "lr.end", SCENE, gm(say("Only a GM can end a scene.")), question=this_round, settled=MOVED_ON
)
BOARD = PlainRoute[()]("sc.board", ANYONE)
# It only opens a panel. Each roll that this leads to says for itself who may make it.
MODIFIER = RecordRoute[Any, str]("sc.mod", None, ANYONE)
# With a pool, the most that it lacks, whether it is a Treatment, and the amount once it is picked.
MEND = PlainRoute[ShortIds, str, int, bool, int | None]("sc.mend", ANYONE, prompt=True, once=True)


def attack_button() -> Button:
    """**Attack**, for the board and for the card of an attack that has finished."""
    return Button(say("Attack"), ATTACK(), "red")


def act_button() -> Button:
    """**Act**, for any other roll or action."""
    return Button(say("Act"), ACT(), "blue")


def pass_button(scene: Record[Scene]) -> Button:
    """**Pass**, for this round."""
    return Button(say("Pass"), PASS(scene))


def board_button() -> Button:
    """**Board**, which brings it down to the foot of the channel."""
    return Button(say("Board"), BOARD())


def end_scene_button(scene: Record[Scene]) -> Button:
    """**End scene**, for a card other than the board, once the fight is over."""
    return Button(say("End scene"), custom_ids.detached(END_SCENE(scene)), "blue")


def modifier_button(record: Record[Any], game: str) -> Button:
    """**Modifier**, for a card that has links to routes that are marked `rolls`."""
    return Button(say("Modifier"), MODIFIER(record, game))


def mend_option(
    label: Text, patient: Record[Any], word: str, pool: Pool, *, treatment: bool = False
) -> Option:
    """Returns an option that asks how much of a pool is healed. `word` is the pool's in /heal."""
    who = short_ids.of_characters([patient])
    return Option(label, MEND(who, word, pool.maximum - pool.current, treatment, None), str(pool))


async def next_buttons(table: Table, channel: int) -> list[Button]:
    """Returns Attack or, in a live scene, what is next in it and Board."""
    scene, rules = await scene_in(table, channel), await lifecycle.live_game(table, channel)
    if scene is None or rules is None:
        return [attack_button()]
    lineup = await read_lineup(table, rules, channel)
    onward = [attack_button()] if rules.attacks else []
    if lineup.over:
        onward = [end_scene_button(scene)]
    elif not (lineup.yet_to_act or rules.own_turns):
        onward.append(Button(say("End round"), custom_ids.detached(END_ROUND(scene)), "blue"))
    elif rules.acts:
        onward.append(act_button())
    return [*onward, board_button()]
