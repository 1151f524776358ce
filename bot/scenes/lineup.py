"""Who is in a scene and who has acted, read once for the board and its prompts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.roster import Character
from bot.scenes import circumstances, combatants, lifecycle
from bot.scenes.record import Scene, scene_in
from bot.scenes.rules import SceneRules
from bot.table import Table
from rules.circumstances.values import Circumstance


@dataclass(frozen=True)
class Lineup:
    """A scene's characters of one game."""

    rules: SceneRules[Any]
    scene: Scene
    present: list[Character]
    acted: set[str]
    # Each character's own, by key.
    circumstances: Mapping[str, Sequence[Circumstance]]

    def fate(self, character: Character) -> str:
        """Returns how someone went out of the fight, or nothing if they are standing."""
        if self.rules.down(character.value):
            return self.rules.fate(character.value)
        return next((c.mark for c in self.circumstances.get(character.key, ()) if c.out), "")

    def is_standing(self, character: Character) -> bool:
        return not self.fate(character)

    def side(self, *, pcs: bool) -> list[Character]:
        return [c for c in self.present if self.scene.with_the_pcs(c) == pcs]

    def group(self, name: str) -> list[Character]:
        return combatants.in_group(self.present, name)

    @cached_property
    def standing(self) -> list[Character]:
        return [c for c in self.present if self.is_standing(c)]

    @cached_property
    def over(self) -> bool:
        """Whether two sides have met, and one of them has nobody left standing."""
        met = {self.scene.with_the_pcs(c) for c in self.present}
        # A spawned foe who has been taken out is on no side, but was.
        met |= {False} if set(self.scene.copies) - set(self.scene.crossed) else set()
        return len(met) == 2 and met != {self.scene.with_the_pcs(c) for c in self.standing}

    @cached_property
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
    acted = await combatants.have_acted(table, scene, present)
    return Lineup(rules, scene, present, acted, await circumstances.by_character(table))
