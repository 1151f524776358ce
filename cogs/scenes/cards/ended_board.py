"""The board of a scene that has ended: who was there, and how they stood."""

from dataclasses import dataclass

from bot.render import theme
from bot.scenes.record import SCENE, Scene, scene_in
from bot.scenes.rules import Banner, rules_of_scene
from bot.store.records import Record, Ref, share, stored
from bot.table import Table
from bot.ui.card import Button, Card
from bot.views import View
from cogs.scenes import routes
from cogs.scenes.cards.board_lines import Entry, side_fields
from rules.text import Text, join, say


@dataclass(frozen=True)
class EndedBoard:
    """What the channel may see of a scene's end. It is apart from the scene, which names nobody."""

    title: Text
    game: str
    entries: tuple[Entry, ...] = ()


ENDING = stored("scene.ending", EndedBoard, forget=share)


def of_scene(scene: Record[Scene]) -> list[Ref]:
    """Returns the scene's ended board, if it has one."""
    return [(ENDING.name, scene.value.ending)] if scene.value.ending else []


async def _draw_card(table: Table, board: EndedBoard, scene: Record[Scene] | None) -> Card:
    """Draws an ended board, with buttons if its `scene` is still the channel's latest."""
    buttons = []
    if scene:
        rules = rules_of_scene(table, scene.value)
        banner = await rules.banner(table, scene) if rules.banner else Banner()
        new = Button(say("New scene"), routes.NEW_SCENE(scene), "blue")
        buttons = [new, Button(say("Details"), routes.DETAILS(0)), *banner.buttons]
    return Card(
        say("The scene has ended"),
        fields=side_fields(table, board.entries, ended=True),
        rows=[buttons],
        heading=join(" · ", [say("Scene"), board.title]),
        tone="muted",
        accent=theme.accent_of(table, board.game),
    )


async def draw_unrecorded(table: Table, scene: Record[Scene]) -> Card:
    """Draws a board that an earlier release ended, which kept nothing of who was there."""
    return await _draw_card(table, EndedBoard(scene.value.title, scene.value.game), scene)


async def _draw(table: Table, record: Record[EndedBoard]) -> Card:
    scene = await scene_in(table, record.channel)
    latest = scene and scene.value.ending == record.key
    return await _draw_card(table, record.value, scene if latest else None)


VIEW = View(ENDING, _draw, vanishes=True, succeeds=lambda record: (SCENE.name, str(record.channel)))
