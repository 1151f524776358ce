"""The card of a Blade Runner skill roll, and the dice and Push buttons that others share."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Tone
from bot.ui.markup import as_message, bold
from bot.ui.pictures import DiceLine, Face
from bot.views import View
from cogs.rundown import rolling, routes
from cogs.rundown.records import ROLL, SkillRoll
from cogs.rundown.wording import describe_result
from rules.rundown.dice import Roll, face_successes
from rules.text import Text, join, listing, say

PUSH_RULE = say("A push rerolls each 2–5. After it, every 1 costs a point.")


def push_buttons(roll: Roll, link: Callable[[str], str]) -> list[Button]:
    """Returns a button for each way to push. Those that risk a success say which."""
    buttons: dict[tuple[tuple[int, int], ...], Button] = {}
    for way in roll.ways_to_push:
        risked = tuple((roll.dice[at].size, roll.dice[at].face) for at in way)
        dice = listing(say("the d{size}'s {face}", size=size, face=face) for size, face in risked)
        label = say("Push, risking {dice}", dice=dice) if way else say("Push")
        press_id = link("".join(map(str, way)))
        # Twin dice on the same face are one choice.
        buttons.setdefault(risked, Button(label, press_id, "grey" if way else "blue"))
    return list(buttons.values())


def face_images(roll: Roll) -> list[Face]:
    """Returns the faces to show for a roll. A 1 is a bane once the roll is pushed."""
    return [
        Face.scoring(die.size, die.face, -1 if roll.cost and die.face == 1 else scored)
        for die, scored in zip(roll.dice, map(face_successes, roll.showing), strict=True)
    ]


def dice_line(roll: Roll) -> DiceLine:
    """Returns the dice, with what each success is worth."""
    words = (
        say("**{die}** ({n:+})", die=die, n=n) if (n := face_successes(die.face)) else die
        for die in roll.dice
    )
    return DiceLine(join(" · ", words), face_images(roll))


def describe_dice(roll: Roll) -> Text:
    """Returns a roll's dice, and where any advantage or disadvantage came from."""
    dice: Text = roll.sizes
    if roll.edge > 0:
        dice = say("{dice}, with advantage", dice=dice)
    elif roll.edge:
        dice = say("{dice}, with disadvantage", dice=dice)
    return join(" · ", [dice, *roll.working])


def adjust_buttons(record: Record[Any], *rolls: Roll) -> list[Button]:
    """Returns Adjust, if any of a card's rolls can be adjusted."""
    return [Button(say("Adjust"), routes.ASK_ADJUST(record))] * any(roll.pair for roll in rolls)


async def draw(table: Table, record: Record[SkillRoll]) -> Card:
    rolled, roll = record.value, record.value.roll
    lines = [dice_line(roll), *map(bold, rolled.costs), *filter(None, [as_message(rolled.note)])]
    footer, buttons = describe_dice(roll), []
    if await rolling.can_push(table, rolled):
        buttons = push_buttons(roll, partial(routes.PUSH_SKILL_ROLL, record))
        footer = join(". ", [footer, PUSH_RULE])
    buttons += adjust_buttons(record, roll)
    heading = join(" · ", [rolled.who, roll.skill])
    tone: Tone = "good" if roll.successes else "bad"
    return Card(
        describe_result(roll), lines, (), [buttons], heading, footer, tone, about=rolled.character
    )


VIEW = View(ROLL, draw)
