"""A participant in a chase, the roles, and a participant's turn in the open round."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rules.errors import within
from rules.rundown.dice import Pair, Roll, Skill, check_sizes
from rules.rundown.ladder import Side, Terrain
from rules.text import Reference, Text


class Role(StrEnum):
    RUNNER = "runner"
    PRESSURE = "pressure"
    SPOTTER = "spotter"
    CUTTER = "cutter"

    def skills(self, terrain: Terrain) -> tuple[Skill, ...]:
        if self is Role.PRESSURE:
            return Skill.FIREARMS, Skill.MANIPULATION, Skill.CONNECTIONS
        return (Skill.OBSERVATION,) if self is Role.SPOTTER else (terrain.skill,)


class Exit(StrEnum):
    """Why someone is out of a chase. The values are stored, so they never change."""

    LEFT = "left"
    REMOVED = "removed"
    FAILED_GAMBIT = "a failed Gambit"
    BROKEN = "Broken"
    DRIVER_OUT = "their driver is out"
    DELETED = "deleted"
    MOVED = "in another campaign"


# These last only while their sheet is away.
SHEETLESS_EXITS = (Exit.DELETED, Exit.MOVED)
# These are someone's choice, and no part of a round's play.
CHOSEN_EXITS = (Exit.LEFT, Exit.REMOVED, *SHEETLESS_EXITS)


@dataclass(frozen=True)
class Participant:
    id: int
    name: Reference
    side: Side
    # The dice for every roll, unless there is a sheet.
    dice: Pair
    user: int = 0
    character: str = ""
    npc: bool = False
    replicant: bool = False
    maneuverability: int | None = None
    driver: int | None = None
    edge: bool = False
    bank: int = 0
    gambit_used: bool = False
    # Dice from Spotters, for their next role roll.
    advantage: int = 0
    out_in_round: int = 0
    # The `Exit` that they took, if any.
    gone: str = ""

    def __post_init__(self) -> None:
        check_sizes(*self.dice, *filter(None, [self.maneuverability]))
        within("A bank", self.bank, 0, 999)


@dataclass(frozen=True)
class Spend:
    """What one Spotter success buys."""

    what: Literal["negate", "advantage", "collateral", "reveal"]
    ally: int | None = None


@dataclass(frozen=True)
class Declaration:
    """The role that a participant chooses for a round, and how they will roll it."""

    role: Role = Role.RUNNER
    skill: Skill | None = None
    gambit: bool = False
    dice: Pair | None = None


@dataclass(frozen=True)
class Turn:
    """What one participant has done this round."""

    toll: Roll | None = None
    # A Spotter has negated the Toll, or the GM has waived it.
    covered: bool = False
    role: Role | None = None
    gambit: bool = False
    roll: Roll | None = None
    # Successes set by a correction, in place of the roll's.
    corrected: int | None = None
    # Spotter successes spent in all, and those of them spent on Collateral.
    spent: int = 0
    cleaned: int = 0
    spends_bank: bool = False
    skipped: bool = False
    # What pushes cost, in words.
    costs: tuple[Text, ...] = ()
    bought: tuple[Spend, ...] = ()
    # The Spotters' dice that the role roll used up, and the Spotters who gave any this round.
    advantage: int = 0
    helpers: tuple[int, ...] = ()
    # What a pursuer has said that they will roll, once the prey is done.
    early: Declaration | None = None
    # The prey has said that they will not push.
    kept: bool = False

    @property
    def successes(self) -> int:
        rolled = self.roll.successes if self.roll else 0
        return (rolled if self.corrected is None else self.corrected) * (1 + self.gambit)

    @property
    def failed(self) -> bool:
        return self.role is not None and not self.successes

    @property
    def lost_bank(self) -> bool:
        return self.role is Role.CUTTER and self.failed

    @property
    def unspent(self) -> int:
        return max(0, self.successes - self.spent) if self.role is Role.SPOTTER else 0
