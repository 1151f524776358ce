"""A participant in a chase, the roles, and a participant's turn in the open round."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Literal

from rules.circumstances.modifiers import Modifiers
from rules.errors import within
from rules.messages.references import NOBODY
from rules.rundown.dice import Pair, Roll, Skill, check_sizes
from rules.rundown.ladder import Side, Terrain
from rules.text import N_, Name, Reference, Text, say
from rules.upgrades import renamed

Fix = Literal["skip", "waive-toll", "refund-gambit", "roll-again", "remove", "bring-back"]

# The NPC side's name, unless it is given another.
SIDE_NAMES = {
    Side.PREY: Name(N_("The prey"), NOBODY),
    Side.PURSUERS: Name(N_("The pursuers"), NOBODY),
}
_BANK = say("A bank")


class Role(StrEnum):
    RUNNER = "runner"
    PRESSURE = "pressure"
    SPOTTER = "spotter"
    CUTTER = "cutter"

    @property
    def text(self) -> Text:
        return _ROLE_NAMES[self]

    def skills(self, terrain: Terrain) -> tuple[Skill, ...]:
        if self is Role.PRESSURE:
            return Skill.FIREARMS, Skill.MANIPULATION, Skill.CONNECTIONS
        return (Skill.OBSERVATION,) if self is Role.SPOTTER else (terrain.skill,)


_ROLE_NAMES = {
    Role.RUNNER: say("Runner"),
    Role.PRESSURE: say("Pressure"),
    Role.SPOTTER: say("Spotter"),
    Role.CUTTER: say("Cutter"),
}


class Exit(StrEnum):
    """Why someone is out of a chase. The values are stored, so they never change."""

    LEFT = N_("left")
    REMOVED = N_("removed")
    FAILED_GAMBIT = N_("a failed Gambit")
    BROKEN = N_("Broken")
    DRIVER_OUT = N_("their driver is out")
    DELETED = N_("deleted")
    MOVED = N_("in another campaign")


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
    # As their sheet now stands. They roll nothing more, and go out when the round resolves.
    broken: bool = False
    # The key of the template or spawned NPC whose sheet they roll. They outlast it, on `dice`.
    copy_of: str = ""
    # What their character's circumstances do to their next roll, and to those after it.
    next_roll: Modifiers = ()
    later_rolls: Modifiers = ()
    # They have rolled since those were read, so whatever lasts for one roll is spent.
    has_rolled: bool = False

    def __post_init__(self) -> None:
        check_sizes(*self.dice, *filter(None, [self.maneuverability]))
        within(_BANK, self.bank, 0, 999)

    @property
    def modifiers(self) -> Modifiers:
        return self.later_rolls if self.has_rolled else self.next_roll

    @property
    def text(self) -> Text:
        """Their name before a verb or an 's, where it has to be singular."""
        whole_side = self.npc and not self.character
        if whole_side and self.name == SIDE_NAMES[Side.PURSUERS]:
            return say("The pursuing side")
        return self.name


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

    @property
    def text(self) -> Text:
        return say("{role} Gambit", role=self.role) if self.gambit else self.role.text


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
    # What each push cost, as an item of a list.
    push_costs: tuple[Text, ...] = ()
    bought: tuple[Spend, ...] = ()
    # The Spotters' dice that the role roll used up, and the Spotters who gave any this round.
    advantage: int = 0
    helpers: tuple[int, ...] = ()
    # What a pursuer has said that they will roll, once the prey is done.
    early: Declaration | None = None
    # They have said that they will not push their latest roll.
    kept: bool = False

    upgrades: ClassVar = (
        renamed("costs", "push_costs", lambda sentences: [each.rstrip(".") for each in sentences]),
    )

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
