"""The scene as stored. Its key is its channel, as is the `channel` of each character in it."""

from dataclasses import dataclass
from typing import Any

from bot.store.records import Record, keep, stored
from bot.table import Table
from rules.text import Text, say

SCENE_LIMIT = 50
MOVED_ON = say("The scene has moved on since. Use the newest board.")


@dataclass(frozen=True)
class Scene:
    """The scene under way in a channel, or the last one."""

    title: Text = ""
    round: int = 1
    ended: bool = False
    # Whether the channel has asked for a board.
    shown: bool = False
    # The steps at which a scene last ended here, and at which this round began.
    last_ended: int = 0
    round_began: int = 0
    game: str = "lanerunner"
    # The keys of NPCs spawned for this scene, and of anyone who has changed sides.
    copies: tuple[str, ...] = ()
    crossed: tuple[str, ...] = ()
    # The keys of those whom their players took out. What lasts for the scene is still on them.
    left: tuple[str, ...] = ()
    # Once it has ended, the key of the record that keeps its board. Names are kept only there.
    ending: str = ""

    @property
    def live(self) -> bool:
        """Whether it has a board, and is under way."""
        return self.shown and not self.ended

    def with_the_pcs(self, character: Record[Any]) -> bool:
        """Whether a character is on the players' side."""
        return bool(character.owner) != (character.key in self.crossed)


# Scenes were LaneRunner's first, and a kind's name never changes.
SCENE = stored("lanerunner.scene", Scene, forget=keep)


def this_round(record: Record[Scene]) -> tuple[int, bool, int]:
    """The `question` of a button that works only until the round or the scene ends."""
    return record.value.round, record.value.ended, record.value.last_ended


async def scene_in(table: Table, channel: int = 0) -> Record[Scene] | None:
    """Returns the scene of a channel, by default this one, if it has ever had one."""
    return await table.get(SCENE, str(channel or table.actor.channel))


async def is_copy(table: Table, character: Record[Any]) -> bool:
    """Whether an NPC was spawned for a scene, and will leave with it."""
    scene = await scene_in(table, character.channel) if character.channel else None
    return bool(scene and not character.owner and character.key in scene.value.copies)


async def ended_since(table: Table, channel: int, step: int) -> bool:
    """Whether a scene has ended in that channel after that step."""
    scene = await scene_in(table, channel) if channel else None
    return bool(scene and scene.value.last_ended > step)


async def scene_here(table: Table) -> Scene:
    """Returns this channel's scene, or a blank one if it has had none."""
    record = await scene_in(table)
    return record.value if record else Scene()
