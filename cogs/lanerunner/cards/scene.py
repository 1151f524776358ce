"""The board: everyone in a channel's scene, and how they are doing."""

from bot.registry import View
from bot.roster import is_npc
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Tone, press
from bot.ui.markup import bold, plain
from bot.ui.paging import paged
from cogs.lanerunner.actions.cast import cast_of
from cogs.lanerunner.cards.sheet import condition
from cogs.lanerunner.records import SCENE, Character, Scene
from rules.lanerunner.sheet import TRACK_LENGTH
from rules.lanerunner.terms import Derived
from rules.text import clip

ON_THE_BOARD = 40
_ROOM = 5500
_EMPTY = "Nobody is here yet. Whoever rolls or is harmed here joins, or use `/scene add`."


def _entry(character: Character, *, numbers: bool, room: int = 1500) -> str:
    sheet = character.value
    parts = [bold(clip(character.name, max(12, room // 5)))] + (
        ["NPC"] if is_npc(character) else []
    )
    if numbers:
        parts += [f"{pool} {sheet.pool(pool)}" for pool in (Derived.VITALITY, Derived.WILLPOWER)]
        parts += [f"Track {sheet.track}/{TRACK_LENGTH}"] if sheet.track else []
    line, statuses = " · ".join(parts), plain(", ".join(condition(sheet)))
    return f"{line}\n↳ {clip(statuses, max(12, room - len(line) - 4))}" if statuses else line


def _board(present: list[Character]) -> list[str]:
    shown = sorted(present, key=is_npc)[:ON_THE_BOARD]
    room = min(1000, _ROOM // max(1, len(shown)))
    lines = [_entry(character, numbers=not is_npc(character), room=room) for character in shown]
    if len(present) > len(shown):
        lines.append(f"And {len(present) - len(shown)} more, under Details.")
    return lines or [_EMPTY]


async def draw(table: Table, record: Record[Scene]) -> Card:
    scene, present = record.value, await cast_of(table, record.channel)
    if scene.ended:
        buttons = [Button("New scene", press("lr.scene", record), "blue")]
    else:
        buttons = [
            Button("End round", press("lr.round", record), "blue"),
            Button("End scene", press("lr.end", record)),
        ]
    buttons.append(Button("Details", press("lr.details")))
    if any(character.value.crossings for character in present):
        buttons.append(Button("Choose Impairments", press("lr.gather", record), "red"))
    title = "The scene has ended" if scene.ended else f"Round {scene.round}"
    heading = f"Scene · {scene.title}" if scene.title else "Scene"
    tone: Tone = "muted" if scene.ended else "plain"
    return Card(title, _board(present), rows=[buttons], heading=heading, tone=tone)


async def snapshot(table: Table) -> Card:
    present = await cast_of(table, table.actor.channel)
    footer = "A GM's /scene start makes this a live board."
    buttons = [Button("Details", press("lr.details"))]
    return Card("In this scene", _board(present), rows=[buttons], footer=footer)


async def details(table: Table, page: str = "0") -> Card:
    """The board in full, in private, where a GM also sees the NPCs' numbers."""
    present = sorted(await cast_of(table, table.actor.channel), key=is_npc)
    lines = [_entry(character, numbers=table.sees(character)) for character in present]
    card = Card("In this scene", lines or [_EMPTY], private=True)
    return paged(card, int(page), lambda to: press("lr.details", None, to))


VIEW = View(SCENE, draw, keep=lambda record: record.value.shown and not record.value.ended)
