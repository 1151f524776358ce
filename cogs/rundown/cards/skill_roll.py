"""The card of a Blade Runner skill roll, and the dice and Push buttons that others share."""

from collections.abc import Callable
from functools import partial

from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Tone
from bot.ui.markup import bold, plain
from bot.ui.pictures import DiceLine, Face
from bot.views import View
from cogs.rundown import rolling, routes
from cogs.rundown.records import ROLL, SkillRoll
from cogs.rundown.wording import describe_result
from rules.rundown.dice import Roll, face_successes
from rules.text import listing

PUSH_RULE = "A push rerolls each 2–5. After it, every 1 costs a point."


def push_buttons(roll: Roll, link: Callable[[str], str]) -> list[Button]:
    """Returns a button for each way to push. Those that risk a success say which."""
    buttons: dict[str, Button] = {}
    for way in roll.ways_to_push:
        risked = listing(f"the d{roll.dice[at].size}'s {roll.dice[at].face}" for at in way)
        label = f"Push, risking {risked}" if way else "Push"
        press_id = link("".join(map(str, way)))
        # Twin dice on the same face are one choice.
        buttons.setdefault(label, Button(label, press_id, "grey" if way else "blue"))
    return list(buttons.values())


def face_images(roll: Roll) -> list[Face]:
    """Returns the faces to show for a roll. A 1 is a bane once the roll is pushed."""
    return [
        Face.scoring(die.size, die.face, -1 if roll.cost and die.face == 1 else scored)
        for die, scored in zip(roll.dice, map(face_successes, roll.showing), strict=True)
    ]


def dice_line(roll: Roll) -> DiceLine:
    """Returns the dice in Markdown, with what each success is worth."""
    words = (
        f"**{die}** (+{scored})" if (scored := face_successes(die.face)) else str(die)
        for die in roll.dice
    )
    return DiceLine(" · ".join(words), face_images(roll))


def describe_dice(rolled: SkillRoll) -> str:
    edge = {1: ", with advantage", 0: "", -1: ", with disadvantage"}[rolled.edge]
    return f"{rolled.roll.sizes}{edge}"


async def draw(table: Table, record: Record[SkillRoll]) -> Card:
    rolled, roll = record.value, record.value.roll
    lines = [dice_line(roll), *map(bold, rolled.costs), *filter(None, [plain(rolled.note)])]
    footer, buttons = describe_dice(rolled), []
    if await rolling.can_push(table, rolled):
        buttons = push_buttons(roll, partial(routes.PUSH_SKILL_ROLL, record))
        footer += f". {PUSH_RULE}"
    heading = f"{rolled.who} · {roll.skill.label}"
    tone: Tone = "good" if roll.successes else "bad"
    return Card(
        describe_result(roll), lines, (), [buttons], heading, footer, tone, about=rolled.character
    )


VIEW = View(ROLL, draw)
