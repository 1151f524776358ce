"""What Rundown stores, and its house rules."""

from dataclasses import dataclass
from typing import ClassVar

from bot.roster import sheet_kind
from bot.settings import HouseRule
from bot.sheets import SheetType
from bot.store.records import Record, erase, keep, share, stored
from bot.table import Table
from bot.turns.places import GroupRoll, Place, upgrade_places
from rules.circumstances.modifiers import NO_PICKS, Picks
from rules.rundown import damage, lineup
from rules.rundown.attack import Attack
from rules.rundown.chase import Chase, HouseRules
from rules.rundown.damage import DamageType
from rules.rundown.dice import Roll
from rules.rundown.events import CriticalInjury
from rules.rundown.ladder import Ladder
from rules.rundown.notation import Test
from rules.rundown.sheet import Sheet
from rules.text import Reference, Text, plural, say
from rules.upgrades import Fields, Upgrade

GAME = "bladerunner"
LADDER_LIMIT = 100
CALL_LIMIT = 25

Character = Record[Sheet]
# A chase's key is its channel, and its owner is whoever runs it.
ChaseRecord = Record[Chase]


def _drop_edge(old: Fields) -> Fields:
    """The number of its dice says the same."""
    return {name: value for name, value in old.items() if name != "edge"}


@dataclass(frozen=True)
class SkillRoll:
    """A Blade Runner roll outside a chase."""

    upgrades: ClassVar = (Upgrade(("edge",), _drop_edge),)

    who: Reference
    roll: Roll
    character: str = ""
    npc: bool = False
    replicant: bool = False
    note: Reference = ""
    costs: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Landed:
    """A target's Health before and after an attack, and its Armor and crit dice, for Adjust."""

    before: int
    after: int
    armor: tuple[tuple[int, int], ...] = ()
    crits: tuple[tuple[int, int], ...] = ()
    injury: CriticalInjury | None = None


@dataclass(frozen=True, kw_only=True)
class Opponent(Place):
    """A target, or the other side of an opposed roll. One who falls or leaves is `skipped`."""

    # What they roll. None against an attack with no `vs`.
    test: Test | None = None
    # Whether they were Broken when they were targeted.
    broken: bool = False
    roll: Roll | None = None
    # What the attack did to them, in words that everyone may see.
    lines: tuple[Text, ...] = ()
    landed: Landed | None = None
    # What they picked under Modifier, if they tapped before they could roll.
    picks: Picks = NO_PICKS


def _read_old_opponent(old: Fields, contest: Fields) -> Fields:
    waiting = "ready" if old.get("ready") else "waiting"
    state = {"answered": "answered", "lapsed": "skipped"}.get(old.get("state", ""), waiting)
    return {"state": state, "scene": old.get("channel", 0) if contest.get("attack") else None}


@dataclass(frozen=True, kw_only=True)
class Contest(GroupRoll[Opponent]):
    """An attack or, if `attack` is None, an opposed roll.

    The active side pushes or keeps before any opponent rolls.
    """

    upgrades: ClassVar = (upgrade_places("opponents", ("ready", "channel"), _read_old_opponent),)

    active: SkillRoll
    places: tuple[Opponent, ...]
    attack: Attack | None = None
    kept: bool = False

    @property
    def character(self) -> str:
        return self.active.character

    def margin(self, opponent: Opponent) -> int:
        return damage.margin(self.active.roll, opponent.roll)


@dataclass(frozen=True, kw_only=True)
class Called(Place):
    """Someone who is asked for a roll, or who has answered an open call."""

    rolled: SkillRoll | None = None
    # Whether they have said that they will not push. A roll stored without it was never asked.
    kept: bool | None = None


def _read_old_called(old: Fields, _call: Fields) -> Fields:
    return {"state": "answered" if old.get("rolled") else "waiting"}


@dataclass(frozen=True, kw_only=True)
class Call(GroupRoll[Called]):
    """A roll that a GM asks of several characters, or of anyone."""

    upgrades: ClassVar = (upgrade_places("called", (), _read_old_called),)

    test: Test
    places: tuple[Called, ...]
    open_to_all: bool
    note: Reference = ""
    closed: bool = False

    @property
    def over(self) -> bool:
        return self.closed

    @property
    def needed(self) -> int:
        return self.test.needed or 1


@dataclass(frozen=True)
class Blow:
    """Damage or stress from /damage, with the dice that it was rolled on, if any."""

    points: int
    sort: DamageType
    dice: Text = ""


SHEET = sheet_kind(GAME, Sheet, "Blade Runner")
ROLL = stored("rundown.roll", SkillRoll, forget=erase)
CONTEST = stored("rundown.contest", Contest, forget=share)
CALL = stored("rundown.call", Call, forget=share)
CHASE = stored("rundown.chase", Chase, forget=lineup.forget_member)
ENDING = stored("rundown.ending", Chase, forget=lineup.forget_member)
LADDER = stored(
    "rundown.ladder",
    Ladder,
    forget=keep,
    limit=LADDER_LIMIT,
    noun=lambda n: plural(n, "ladder", "ladders"),
    secret=True,
    prepared=True,
)

MAX_SWING = HouseRule(
    "max-swing",
    {"none": say("LEAD moves by the whole net.")}
    | {str(n): say("LEAD moves by {n} at most in a round.", n=n) for n in range(1, 8)},
    game="Rundown",
)
NPC_TOLLS = HouseRule(
    "npc-tolls",
    {"roll": say("NPCs roll their Tolls."), "exempt": say("NPCs face no Tolls.")},
    game="Rundown",
)


def sheet_type(table: Table) -> SheetType[Sheet]:
    return table.registry.sheets[GAME]


def house_rules(table: Table) -> HouseRules:
    swing = table.house(MAX_SWING)
    return HouseRules(None if swing == "none" else int(swing), table.house(NPC_TOLLS) == "roll")
