"""The card of a Blade Runner roll."""

from bot.registry import View
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, press
from bot.ui.markup import bold, plain
from cogs.rundown.records import ROLL, SkillRoll
from rules.rundown.dice import Roll, face_successes, push_limit
from rules.text import listing, successes


def result(roll: Roll) -> str:
    return f"{'Success' if roll.successes else 'Failure'} · {successes(roll.successes)}"


def push_buttons(roll: Roll, link: str) -> list[Button]:
    """A button for each way to push. Those that risk a success say which."""
    buttons: dict[str, Button] = {}
    for way in roll.ways_to_push:
        risked = listing(f"the d{roll.dice[at].size}'s {roll.dice[at].face}" for at in way)
        label = f"Push, risking {risked}" if way else "Push"
        press_id = f"{link}:{''.join(map(str, way))}"
        # Twin dice on the same face are one choice.
        buttons.setdefault(label, Button(label, press_id, "grey" if way else "blue"))
    return list(buttons.values())


async def draw(_table: Table, record: Record[SkillRoll]) -> Card:
    rolled, roll = record.value, record.value.roll
    dice = (
        f"**{die}** (+{scored})" if (scored := face_successes(die.face)) else str(die)
        for die in roll.dice
    )
    lines = [" · ".join(dice), *map(bold, rolled.costs), *filter(None, [plain(rolled.note)])]
    edge = {1: ", with advantage", 0: "", -1: ", with disadvantage"}[rolled.edge]
    footer, buttons = f"{roll.sizes}{edge}", []
    if roll.pushes < push_limit(npc=rolled.npc, replicant=rolled.replicant) and roll.ways_to_push:
        buttons = push_buttons(roll, press("rd.br", record))
        footer += ". A push rerolls each 2–5. After it, every 1 costs a point."
    heading = f"{rolled.who} · {roll.skill.label}"
    return Card(
        result(roll), lines, (), [buttons], heading, footer, "good" if roll.successes else "bad"
    )


VIEW = View(ROLL, draw)
