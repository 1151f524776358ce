"""Who is in a scene and who has acted, read once for the board and its prompts."""

from dataclasses import dataclass
from typing import Any

from bot.roster import Character
from bot.scenes import combatants, lifecycle
from bot.scenes.record import Scene, scene_in
from bot.scenes.rules import SceneRules
from bot.table import Table


@dataclass(frozen=True)
class Lineup:
    rules: SceneRules[Any]
    scene: Scene
    present: list[Character]
    acted: set[str]

    def side(self, *, pcs: bool) -> list[Character]:
        return [c for c in self.present if self.scene.with_the_pcs(c) == pcs]

    def group(self, name: str) -> list[Character]:
        return combatants.in_group(self.present, name)

    @property
    def standing(self) -> list[Character]:
        return [c for c in self.present if not self.rules.down(c.value)]

    @property
    def yet_to_act(self) -> list[Character]:
        return [c for c in self.standing if c.key not in self.acted]


async def read_lineup(
    table: Table, rules: SceneRules[Any] | None = None, channel: int = 0
) -> Lineup:
    """Reads a channel's scene. The defaults are this channel and the game played here."""
    rules = rules or await lifecycle.game_here(table)
    record = await scene_in(table, channel)
    scene = record.value if record else Scene(game=rules.key)
    present = await combatants.present(table, rules.sheets.kind, channel)
    return Lineup(rules, scene, present, await combatants.have_acted(table, scene, present))
