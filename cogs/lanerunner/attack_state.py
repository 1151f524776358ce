"""Reads an attack together with its rolls and targets, for its card and its actions."""

from dataclasses import dataclass

from bot.scenes.record import ended_since
from bot.store.records import Record
from bot.table import Table
from cogs.lanerunner.records import (
    ATTACK,
    ROLL,
    SHEET,
    Character,
    Roll,
    RolledAttack,
    Target,
    refresh_places,
)
from rules.lanerunner import combat
from rules.lanerunner.check import Check


@dataclass(frozen=True)
class Defender:
    """One target of an attack, with their sheet, defence roll, and Stun test or Panic Check."""

    index: int
    target: Target
    # None once they have been deleted, or have left the scene.
    character: Character | None
    defence: Record[Roll] | None
    test: Record[Roll] | None

    @property
    def unsettled(self) -> bool:
        return self.character is not None and self.target.settlement is None

    @property
    def awaited(self) -> bool:
        """Whether the attack waits for their player's tap."""
        return self.unsettled and self.target.awaited

    @property
    def can_defend(self) -> bool:
        """Whether they are present, aware and conscious."""
        return bool(
            self.character and not (self.target.unaware or self.character.value.unconscious)
        )

    @property
    def check(self) -> Check | None:
        return self.defence.value.check if self.defence else None


@dataclass(frozen=True)
class AttackState:
    """A snapshot of an attack. It does not follow later writes."""

    record: Record[RolledAttack]
    attack_roll: Record[Roll] | None
    defenders: list[Defender]
    # Its scene has ended, or its roll has been erased, so it cannot be resolved further.
    lapsed: bool

    @property
    def check(self) -> Check | None:
        return self.attack_roll.value.check if self.attack_roll else None

    @property
    def awaited(self) -> list[Defender]:
        return [] if self.lapsed else [each for each in self.defenders if each.awaited]

    @property
    def final(self) -> bool:
        """Whether the attacker has finished rerolling, so that it is the defenders' move."""
        return not (self.attack_roll and self.attack_roll.value.open)

    @property
    def rolls(self) -> list[Record[Roll]]:
        theirs = (roll for each in self.defenders for roll in (each.defence, each.test))
        return [roll for roll in (self.attack_roll, *theirs) if roll]

    @property
    def open_rolls(self) -> list[Record[Roll]]:
        """The rolls that can be rerolled or kept now. The attacker finishes first."""
        if self.lapsed or self.attack_roll is None:
            return []
        if self.attack_roll.value.open:
            return [self.attack_roll]
        theirs = (d.defence if d.unsettled else d.test for d in self.defenders if d.character)
        return [roll for roll in theirs if roll and roll.value.open]

    def margin_over(self, defender: Defender) -> int:
        return combat.success_margin(self.check, defender.check) if self.check else 0


async def read_attack(table: Table, record: Record[RolledAttack]) -> AttackState:
    record = await table.get(ATTACK, record.key) or record
    attack, defenders = await table.get(ROLL, record.value.roll), []
    lapsed = attack is None or await ended_since(table, record.channel, record.action)
    for at, target in enumerate((await refresh_places(table, record, lapsed=lapsed)).value.places):
        character = None if target.gone else await table.get(SHEET, target.character)
        defence, test = await table.get(ROLL, target.defence), await table.get(ROLL, target.test)
        defenders.append(Defender(at, target, character, defence, test))
    return AttackState(record, attack, defenders, lapsed)


async def find_attack(table: Table, roll: Roll) -> Record[RolledAttack] | None:
    """Returns the record of the attack that a roll is part of, if any."""
    if roll.home is None or roll.home[0] != ATTACK.name:
        return None
    return await table.get(ATTACK, roll.home[1])


async def read_attack_of(table: Table, roll: Roll) -> AttackState | None:
    """Returns the state of the attack that a roll is part of, if any."""
    record = await find_attack(table, roll)
    return await read_attack(table, record) if record else None
