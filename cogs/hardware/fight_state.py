"""Finds the fight in a channel, and who is on each side of it."""

from dataclasses import dataclass

from bot.scenes import combatants
from bot.scenes.circumstances import keys_of_out
from bot.scenes.record import Scene, ended_since, scene_in
from bot.store.records import Record
from bot.table import Table
from cogs.hardware.records import FIGHT, SHEET, TURN, Character, Fight, Turn
from rules.hardware import deeds


def _standing(characters: list[Character], out: set[str]) -> list[Character]:
    return [c for c in characters if not c.value.down and c.key not in out]


async def side_members(table: Table, scene: Scene, *, pcs: bool) -> list[Character]:
    return [c for c in await combatants.present(table, SHEET) if scene.with_the_pcs(c) == pcs]


async def side_standing(table: Table, scene: Scene, *, pcs: bool) -> list[Character]:
    return _standing(await side_members(table, scene, pcs=pcs), await keys_of_out(table))


async def join_board(table: Table, *characters: Character | None) -> None:
    """Adds characters who roll or are harmed to this channel's Hardware board, if it has one."""
    scene = await scene_in(table)
    if scene and scene.value.live and scene.value.game == "hardware":
        for character in filter(None, characters):
            await combatants.save_in_scene(table, character)


@dataclass(frozen=True)
class FightState:
    """A fight with its scene and sides loaded. `turn` is None until someone has declared."""

    fight: Record[Fight]
    scene: Record[Scene]
    turn: Record[Turn] | None
    pcs: list[Character]
    foes: list[Character]
    # The keys of those whom a circumstance has put out.
    out: set[str]

    def standing(self, *, pcs: bool) -> list[Character]:
        return _standing(self.pcs if pcs else self.foes, self.out)

    @property
    def over(self) -> bool:
        return not (self.standing(pcs=True) and self.standing(pcs=False))

    def on_turn(self, character: Character) -> bool:
        return self.scene.value.with_the_pcs(character) == self.fight.value.pcs_turn

    @property
    def undeclared(self) -> list[Character]:
        fight, declared = self.fight.value, self.turn.value.declared if self.turn else ()
        able = (c for c in self.standing(pcs=fight.pcs_turn) if c.key not in fight.late)
        return [c for c in able if not deeds.all_declared(declared, c.key, c.value)]


async def find(table: Table, channel: int = 0) -> FightState | None:
    """Returns the fight that is on in a channel, by default this one."""
    channel = channel or table.actor.channel
    fight, scene = await table.get(FIGHT, str(channel)), await scene_in(table, channel)
    if not (fight and fight.value.on and scene and scene.value.live):
        return None
    present = await combatants.present(table, SHEET, channel)
    pcs, foes = ([c for c in present if scene.value.with_the_pcs(c) == p] for p in (True, False))
    turn = await table.get(TURN, fight.value.turn)
    return FightState(fight, scene, turn, pcs, foes, await keys_of_out(table))


async def find_for_character(table: Table, character: Character) -> FightState | None:
    """Returns this channel's fight, if the character is in it and both sides still stand."""
    found = await find(table) if character.channel == table.actor.channel else None
    return found if found and not found.over else None


async def find_for_turn(table: Table, turn: Record[Turn]) -> FightState | None:
    """Returns the fight, if that turn is still its current one."""
    found = await find(table, turn.channel)
    return found if found and found.fight.value.turn == turn.key else None


async def has_lapsed(table: Table, turn: Record[Turn]) -> bool:
    """Returns whether a turn can no longer be rolled, since its fight or its scene is over."""
    if turn.value.round:
        return not await find_for_turn(table, turn)
    return await ended_since(table, turn.channel, turn.action)


async def has_moved_on(table: Table, turn: Record[Turn]) -> bool:
    """Returns whether a rolled turn is no longer its fight's latest, or its scene is over."""
    if not turn.value.round:
        return await ended_since(table, turn.channel, turn.action)
    found = await find(table, turn.channel)
    return not (found and found.fight.value.last == turn.key)
