"""What LaneRunner stores, and its house rules."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.consent import Request
from bot.registry import HouseRule
from bot.roster import sheet_kind
from bot.store.records import Kind, Record, erase
from rules.lanerunner.check import Check, Circumstances
from rules.lanerunner.harm import Hit
from rules.lanerunner.notation import Test
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.status import Recovery, Status

SEAT_LIMIT = 50
PANIC_CHECK = "Panic Check"

# A character's `channel` is the scene that they are in.
Character = Record[Sheet]
HitRequest = Request[Hit]
StatusRequest = Request[Status]


@dataclass(frozen=True)
class Stake:
    """What hangs on a roll."""

    sort: Literal["stun", "panic", "recovery"]
    patient: str
    patient_name: str
    status: Status
    recovery: Recovery | None = None

    def __str__(self) -> str:
        if self.sort == "recovery":
            return f"Recovery: {self.patient_name}'s {self.status.label}"
        return f"{PANIC_CHECK if self.sort == 'panic' else 'Test'} against {self.status.label}"


@dataclass(frozen=True)
class Settlement:
    """What a final roll did, and the sheet from before step `at`, for Adjust to go back to."""

    lines: tuple[str, ...]
    before: Sheet | None = None
    at: int = 0
    # A passed Panic Check waits for the player's choice.
    choosing: bool = False


@dataclass(frozen=True)
class Roll:
    """A check, which has no dice until its Attribute is chosen."""

    who: str
    test: Test
    character: str = ""
    npc: bool = False
    circumstances: Circumstances = Circumstances()  # noqa: RUF009
    note: str = ""
    check: Check | None = None
    final: bool = False
    contest: str = ""
    part: Literal["alone", "active", "opposition", "contributor"] = "alone"
    stake: Stake | None = None
    settlement: Settlement | None = None


@dataclass(frozen=True)
class Seat:
    """A place in a contest. One with no name yet is open to whoever takes it."""

    name: str
    test: Test
    character: str = ""
    user: int = 0
    roll: str = ""
    skipped: bool = False
    attempt: int = 1

    @property
    def awaited(self) -> bool:
        return not self.roll and not self.skipped


@dataclass(frozen=True)
class Contest:
    """The shared card of a called, opposed or collective check. The rolls hold its result."""

    mode: Literal["call", "opposed", "collective"]
    test: Test
    seats: tuple[Seat, ...] = ()
    open_to_all: bool = False
    attempt: int = 1
    closed: bool = False
    note: str = ""
    stake: Stake | None = None
    settlement: Settlement | None = None


@dataclass(frozen=True)
class Report:
    """A chain of harm, with buttons for the Impairments that it leaves to choose."""

    title: str
    heading: str = ""
    lines: tuple[str, ...] = ()
    characters: tuple[str, ...] = ()


@dataclass(frozen=True)
class Scene:
    title: str = ""
    round: int = 1
    ended: bool = False
    # Whether the channel has asked for a board.
    shown: bool = False
    # The step at which a scene last ended here.
    last_ended: int = 0


def _without(contest: Contest, member: int) -> Contest | None:
    """The others play on, unless it is a duel or holds someone's sheet."""
    if contest.mode == "opposed" or contest.stake:
        return None
    seats = (
        Seat("Someone", contest.test, "", 0, s.roll, not s.roll, s.attempt)
        if s.user == member
        else s
        for s in contest.seats
    )
    return replace(contest, seats=tuple(seats), note="")


SHEET = sheet_kind("lanerunner", Sheet, "LaneRunner")
ROLL = Kind("lanerunner.roll", Roll, forget=erase)
CONTEST = Kind("lanerunner.contest", Contest, forget=_without)
REPORT = Kind("lanerunner.report", Report, forget=erase)
SCENE = Kind("lanerunner.scene", Scene)

IMPAIRED_ATTRIBUTE = HouseRule(
    "impaired-attribute",
    {
        "gm": "A GM picks the Attribute that is Impaired.",
        "player": "The player picks the Attribute that is Impaired.",
        "random": "A die picks the Attribute that is Impaired.",
    },
)
TRACK_CLEARS = HouseRule(
    "track-clears",
    {
        "scene": "The Impairment track clears after each scene.",
        "injury-only": "The Impairment track clears only with an Injury.",
    },
)
PANIC_SUCCESS = HouseRule(
    "panic-success",
    {
        "enraged-or-panicked": "A passed Panic Check offers Enraged or Panicked.",
        "may-stay-calm": "A passed Panic Check also offers staying calm.",
    },
)
