"""What LaneRunner stores, and its house rules."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Literal, NamedTuple

from bot.consent import Request
from bot.render.reports import Report
from bot.roster import sheet_kind
from bot.settings import HouseRule
from bot.store.records import Record, Ref, erase, stored
from bot.turns.places import HERE, GroupRoll, Place, refresh, upgrade_places
from rules.circumstances.modifiers import NO_PICKS, Occasion, Picks
from rules.lanerunner.attack import UNNAMED, Attack
from rules.lanerunner.check import Check, Circumstances
from rules.lanerunner.harm import Hit
from rules.lanerunner.notation import Test
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.status import Recovery, Status
from rules.lanerunner.terms import Attribute
from rules.text import Reference, Text, say
from rules.upgrades import Fields

GAME = "lanerunner"
SEAT_LIMIT = 50

# A character's `channel` is the scene that they are in.
Character = Record[Sheet]
HitRequest = Request[Hit]
StatusRequest = Request[Status]
# A report of damage, healing or statuses. Its offers are the keys of the Stun tests and Panic
# Checks that are shown on it.
HarmReport = Report[str]
Part = Literal["alone", "active", "opposition", "contributor"]


class Purpose(NamedTuple):
    """What a roll is: as a noun, on a GM's menu, and as what its roller is waited for."""

    noun: Text
    adjust: Text
    decide: Text


_PURPOSES = {
    "stun": Purpose(
        say("Stun test"), say("adjust the Stun test"), say("reroll or keep the Stun test")
    ),
    "panic": Purpose(
        say("Panic Check"), say("adjust the Panic Check"), say("reroll or keep the Panic Check")
    ),
    "recovery": Purpose(
        say("recovery"), say("adjust the recovery"), say("reroll or keep the recovery")
    ),
    "attack": Purpose(say("attack"), say("adjust the attack"), say("reroll or keep the attack")),
    "defence": Purpose(
        say("defence"), say("adjust the defence"), say("reroll or keep the defence")
    ),
    "roll": Purpose(say("roll"), say("adjust the roll"), say("reroll or keep the roll")),
}


@dataclass(frozen=True)
class Stake:
    """The status that a roll decides: a Stun test, a Panic Check or a recovery."""

    sort: Literal["stun", "panic", "recovery"]
    patient: str
    patient_name: Reference
    status: Status
    recovery: Recovery | None = None
    # The step that set it. It lapses when that scene ends.
    since: int = 0

    @property
    def text(self) -> Text:
        status = self.status.label
        if self.sort == "recovery":
            return say("Recovery: {name}'s {status}", name=self.patient_name, status=status)
        if self.sort == "panic":
            return say("Panic Check against {status}", status=status)
        return say("Test against {status}", status=status)


@dataclass(frozen=True)
class Settlement:
    """What a final roll did, with the sheet from before step `at`, so that Adjust can revert it."""

    lines: tuple[Text, ...]
    before: Sheet | None = None
    at: int = 0
    # A passed Panic Check waits for the player's choice.
    choosing: bool = False
    # The sheet that it left. Once that has changed, the roll cannot be reverted.
    after: Sheet | None = None


@dataclass(frozen=True)
class Roll:
    """A check, which has no dice until its Attribute is chosen."""

    who: Reference
    test: Test
    character: str = ""
    npc: bool = False
    circumstances: Circumstances = Circumstances()  # noqa: RUF009
    note: Reference = ""
    check: Check | None = None
    final: bool = False
    contest: str = ""
    part: Part = "alone"
    stake: Stake | None = None
    settlement: Settlement | None = None
    # Made final by a tap, and not only by having nothing to reroll with.
    kept: bool = False
    # The Impairments that were still to be chosen when it was thrown.
    owing: int = 0
    # The attack or report on whose card it is shown, if it has none of its own.
    home: Ref | None = None
    # The bot spends its rerolls, so that a GM need not.
    unattended: bool = False
    # What was picked under Modifier, which joins its circumstances as it is thrown.
    picks: Picks = NO_PICKS

    @property
    def occasion(self) -> Occasion | None:
        """How circumstances bear on it. An attack brings its own, and a forced test has none."""
        if (self.stake and self.stake.sort != "recovery") or (self.home and self.part == "active"):
            return None
        if self.part == "opposition":
            return "defence"
        return "attack" if self.circumstances.intent == "attack" else "roll"

    @property
    def choosing(self) -> bool:
        return self.settlement is not None and self.settlement.choosing

    @property
    def open(self) -> bool:
        """Whether it waits for its player."""
        return not self.final or self.choosing

    @property
    def markable(self) -> bool:
        """Whether it can still be marked as the escape or the attack. A roll to resist cannot."""
        return not self.kept and self.occasion is not None

    @property
    def purpose(self) -> Purpose:
        if self.stake:
            return _PURPOSES[self.stake.sort]
        if self.home:
            return _PURPOSES["attack" if self.part == "active" else "defence"]
        return _PURPOSES["roll"]


@dataclass(frozen=True, kw_only=True)
class Seat(Place):
    """One roller's place in a contest, with the key of their roll once they have made it."""

    test: Test
    roll: str = ""
    attempt: int = 1
    # An opponent who was conscious when it was opened, and so is `gone` if they are knocked out.
    awake: bool = False


def _read_old_seat(old: Fields, _contest: Fields) -> Fields:
    unrolled = "skipped" if old.get("skipped") else "waiting"
    return {"state": "answered" if old.get("roll") else unrolled}


@dataclass(frozen=True, kw_only=True)
class Contest(GroupRoll[Seat]):
    """A called, opposed or collective check. Its result is computed from its seats' rolls."""

    upgrades: ClassVar = (upgrade_places("seats", ("skipped",), _read_old_seat),)

    mode: Literal["call", "opposed", "collective"]
    test: Test
    places: tuple[Seat, ...] = ()
    open_to_all: bool = False
    attempt: int = 1
    closed: bool = False
    note: Reference = ""
    stake: Stake | None = None
    settlement: Settlement | None = None

    @property
    def over(self) -> bool:
        return self.closed

    @property
    def deserted(self) -> bool:
        """Whether it is opposed, and one side has gone without rolling."""
        return self.mode == "opposed" and any(s.gone and s.state == "waiting" for s in self.places)


@dataclass(frozen=True, kw_only=True)
class Target(Place):
    """One target of an attack, and the result for them. One whom a GM leaves out is `skipped`."""

    location: str
    unaware: bool = False
    # The keys of their defence roll, and of the Stun test or Panic Check that a hit brought.
    defence: str = ""
    test: str = ""
    settlement: Settlement | None = None
    hit: bool = False
    damage: int = 0
    upshot: Text = ""
    # The Attribute that they chose to defend with, and any modifier, if they tapped early.
    attribute: Attribute | None = None
    picks: Picks = NO_PICKS

    @property
    def spared(self) -> bool:
        return self.state == "skipped"


def _read_old_target(old: Fields, _attack: Fields) -> Fields:
    flags = (("spared", "skipped"), ("answered", "answered"), ("ready", "ready"))
    state = next((state for flag, state in flags if old.get(flag)), "waiting")
    return {"state": state, "scene": HERE if old.get("present") else None}


@dataclass(frozen=True, kw_only=True)
class RolledAttack(GroupRoll[Target]):
    """An attack, rolled once, and each target's defence. Its rolls are separate records."""

    upgrades: ClassVar = (
        upgrade_places("targets", ("present", "spared", "answered", "ready"), _read_old_target),
    )

    name: Reference
    character: str
    user: int
    weapon: Attack
    roll: str
    places: tuple[Target, ...]
    # The weapon's damage, once it has been rolled, and the faces that the table may see.
    rolled: int | None = None
    faces: tuple[int, ...] = ()


def _forget_in_attack(attack: RolledAttack, member: int) -> RolledAttack:
    """Removes all that came from a member's sheet, and keeps the attack for the others."""
    targets = tuple(
        replace(t, settlement=Settlement(t.settlement.lines))
        if t.user == member and t.settlement
        else t
        for t in attack.places
    )
    weapon = Attack(UNNAMED, Test(dice=1, target=1)) if attack.user == member else attack.weapon
    return replace(attack, weapon=weapon, places=targets).without_member(member)


SHEET = sheet_kind(GAME, Sheet, "LaneRunner")
ROLL = stored("lanerunner.roll", Roll, forget=erase)
CONTEST = stored("lanerunner.contest", Contest, forget=Contest.without_member)
ATTACK = stored("lanerunner.attack", RolledAttack, forget=_forget_in_attack)
REPORT = stored("lanerunner.report", HarmReport, forget=erase)

refresh_places = partial(refresh, sheets=SHEET)

IMPAIRED_ATTRIBUTE = HouseRule(
    "impaired-attribute",
    {
        "gm": say("A GM picks the Attribute that is Impaired."),
        "player": say("The player picks the Attribute that is Impaired."),
        "random": say("A die picks the Attribute that is Impaired."),
    },
    game="LaneRunner",
)
TRACK_CLEARS = HouseRule(
    "track-clears",
    {
        "scene": say("The Impairment track clears after each scene."),
        "injury-only": say("The Impairment track clears only with an Injury."),
    },
    game="LaneRunner",
)
PANIC_SUCCESS = HouseRule(
    "panic-success",
    {
        "enraged-or-panicked": say("A passed Panic Check offers Enraged or Panicked."),
        "may-stay-calm": say("A passed Panic Check also offers staying calm."),
    },
    game="LaneRunner",
)
DEFENCE = HouseRule(
    "defence",
    {
        "tap": say("A player taps Defend when their character is attacked."),
        "auto": say("A defence against a GM's attack is rolled at once."),
    },
    game="LaneRunner",
)
