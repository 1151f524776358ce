"""What Rundown stores, and its house rules."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.roster import sheet_kind
from bot.settings import HouseRule
from bot.store.records import Record, erase, keep, share, stored
from bot.table import Table
from rules.rundown import damage, lineup
from rules.rundown.attack import Attack
from rules.rundown.chase import Chase, HouseRules
from rules.rundown.damage import DamageType
from rules.rundown.dice import Roll
from rules.rundown.ladder import Ladder
from rules.rundown.notation import Test
from rules.rundown.sheet import Sheet

LADDER_LIMIT = 100
CALL_LIMIT = 25

Character = Record[Sheet]
# A chase's key is its channel, and its owner is whoever runs it.
ChaseRecord = Record[Chase]


@dataclass(frozen=True)
class SkillRoll:
    """A Blade Runner roll outside a chase."""

    who: str
    roll: Roll
    character: str = ""
    npc: bool = False
    replicant: bool = False
    edge: int = 0
    note: str = ""
    costs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Opponent:
    """A target, or the other side of an opposed roll. With no name, the place is open to all."""

    name: str = ""
    character: str = ""
    user: int = 0
    # What they roll. None against an attack with no `vs`.
    test: Test | None = None
    # Their scene, and whether they were Broken, when they were targeted.
    channel: int = 0
    broken: bool = False
    roll: Roll | None = None
    # `lapsed`: they fell, or left, before the attack was resolved.
    state: Literal["waiting", "answered", "lapsed"] = "waiting"
    # What the attack did to them, in words that everyone may see.
    lines: tuple[str, ...] = ()
    # They answered before the active side pushed or kept, and roll once it has.
    ready: bool = False

    @property
    def unanswered(self) -> bool:
        return self.state == "waiting" and not self.ready


@dataclass(frozen=True)
class Contest:
    """An attack or, if `attack` is None, an opposed roll.

    The active side pushes or keeps before any opponent rolls.
    """

    active: SkillRoll
    opponents: tuple[Opponent, ...]
    attack: Attack | None = None
    kept: bool = False

    @property
    def character(self) -> str:
        return self.active.character

    def with_opponent(self, at: int, opponent: Opponent) -> "Contest":
        return replace(self, opponents=(*self.opponents[:at], opponent, *self.opponents[at + 1 :]))

    def margin(self, opponent: Opponent) -> int:
        return damage.margin(self.active.roll, opponent.roll)


@dataclass(frozen=True)
class Called:
    """Someone who is asked for a roll, or who has answered an open call."""

    name: str
    character: str = ""
    user: int = 0
    rolled: SkillRoll | None = None


@dataclass(frozen=True)
class Call:
    """A roll that a GM asks of several characters, or of anyone."""

    test: Test
    called: tuple[Called, ...]
    open_to_all: bool
    note: str = ""
    closed: bool = False

    @property
    def needed(self) -> int:
        return self.test.needed or 1


@dataclass(frozen=True)
class Blow:
    """Damage or stress from /damage, with the dice that it was rolled on, if any."""

    points: int
    sort: DamageType
    dice: str = ""


SHEET = sheet_kind("bladerunner", Sheet, "Blade Runner")
ROLL = stored("rundown.roll", SkillRoll, forget=erase)
CONTEST = stored("rundown.contest", Contest, forget=share)
CALL = stored("rundown.call", Call, forget=share)
CHASE = stored("rundown.chase", Chase, forget=lineup.forget_member)
ENDING = stored("rundown.ending", Chase, forget=lineup.forget_member)
LADDER = stored(
    "rundown.ladder", Ladder, forget=keep, limit=LADDER_LIMIT, noun="ladder", secret=True
)

MAX_SWING = HouseRule(
    "max-swing",
    {"none": "LEAD moves by the whole net."}
    | {str(steps): f"LEAD moves by {steps} at most in a round." for steps in range(1, 8)},
    game="Rundown",
)
NPC_TOLLS = HouseRule(
    "npc-tolls", {"roll": "NPCs roll their Tolls.", "exempt": "NPCs face no Tolls."}, game="Rundown"
)


def house_rules(table: Table) -> HouseRules:
    swing = table.house(MAX_SWING)
    return HouseRules(None if swing == "none" else int(swing), table.house(NPC_TOLLS) == "roll")
