"""The state of a chase: LEAD, Collateral, participants, the round log and the endings."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Literal, NamedTuple

from rules.errors import Refusal, within
from rules.rundown.ladder import RUNGS, Ladder, Rung, Side, Terrain
from rules.rundown.participant import CHOSEN_EXITS, Participant, Role, Spend, Turn
from rules.text import N_, Reference, Term, Text, say

GHOST_LEAD = 8
LAST_ROUND = RUNGS + 3
COLLATERAL_CAP = 6
PARTICIPANT_LIMIT = 16
# The participant who stands for a whole NPC side.
NPC_SIDE = 0
SIDES = tuple(Side)
_LEAD, _ROUND, _HALVES = say("LEAD"), say("The round"), say("Collateral, in halves,")

TollState = Literal["none", "due", "passed", "failed"]
ShiftCause = Literal["correction", "tick", "cut short"]


class Ending(StrEnum):
    ENGAGED = N_("ENGAGED")
    CORNERED = N_("CORNERED")
    LOST_BUT = N_("LOST, BUT")
    GONE = N_("GONE")
    GHOST = N_("GHOST")

    @property
    def text(self) -> Text:
        return Term(self.value)


# Each ending's highest LEAD, and what it means.
ENDINGS = {
    Ending.ENGAGED: (0, say("The prey is caught.")),
    Ending.CORNERED: (
        2,
        say("The prey has nowhere to go, but is not yet held: talk, fight or leap."),
    ),
    Ending.LOST_BUT: (4, say("The prey gets away, and leaves a lead to follow.")),
    Ending.GONE: (7, say("The prey gets clean away, though people saw the chase.")),
    Ending.GHOST: (8, say("The prey was never within reach.")),
}
# Each band's highest Collateral, its name, and what it costs.
COLLATERAL_BANDS = (
    (0, say("clean"), say("Nothing to pay.")),
    (2, say("noise"), say("Somebody will know your face again.")),
    (4, say("a report"), say("It goes on file: the LAPD takes an interest, or the case suffers.")),
    (
        6,
        say("a body or a burned asset"),
        say("Someone is dead, or something that you needed is lost."),
    ),
)


def ending_bands() -> Iterator[tuple[Ending, int, int]]:
    """Yields each ending, with its lowest and its highest LEAD."""
    lowest = 0
    for ending, (highest, _) in ENDINGS.items():
        yield ending, lowest, highest
        lowest = highest + 1


def ending_at(lead: int) -> Ending:
    return next(ending for ending, (highest, _) in ENDINGS.items() if lead <= highest)


_EMPTY_TURN = Turn()


# A chase is written at every press, so its history is in tuples, which are stored without keys.
class Carried(NamedTuple):
    """A participant's state at the start of a round, kept for going back to it."""

    id: int
    bank: int = 0
    gambit_used: bool = False
    advantage: int = 0
    out_in_round: int = 0
    gone: str = ""
    driver: int | None = None


class Paid(NamedTuple):
    """The Health or Resolve that a participant paid for pushing a roll."""

    id: int
    reserve: str
    points: int


class Shift(NamedTuple):
    """LEAD and Collateral after a change that came before `round` was resolved."""

    round: int
    cause: ShiftCause
    lead: int
    halves: int


@dataclass(frozen=True)
class Host:
    """The player who runs a chase. A chase that a GM started has none."""

    user: int
    name: Reference


@dataclass(frozen=True)
class Logged:
    """A resolved round. Roles are kept by participant id, so that a name can be forgotten."""

    round: int
    obstacle: str
    roles: tuple[tuple[int, Text], ...]
    pursuers: int
    prey: int
    lead: int
    halves: int
    revealed: int = 0
    # What going back to this round restores. A round stored without it restores only the numbers.
    carried: tuple[Carried, ...] | None = None
    paid: tuple[Paid, ...] = ()


@dataclass(frozen=True)
class Chase:
    ladder: Ladder
    terrain: Terrain
    prey_terrain: Terrain
    lead: int
    start_lead: int
    participants: tuple[Participant, ...] = ()
    # Between rounds, the GM has a decision to make.
    phase: Literal["setup", "round", "between", "ended"] = "setup"
    round: int = 0
    revealed: int = 0
    # Collateral, in half-points.
    halves: int = 0
    turns: dict[int, Turn] = field(default_factory=dict)
    log: tuple[Logged, ...] = ()
    ending: Ending | None = None
    shifts: tuple[Shift, ...] = ()
    host: Host | None = None
    # Whether a scene has been started from its ending.
    continued: bool = False

    def __post_init__(self) -> None:
        within(_LEAD, self.lead, 0, GHOST_LEAD)
        within(_ROUND, self.round, 0, LAST_ROUND)
        within(_HALVES, self.halves, 0, 2 * COLLATERAL_CAP)

    @property
    def rung_number(self) -> int:
        """The current rung's number. The last rung stands through overtime."""
        return min(max(self.round, 1), RUNGS)

    @property
    def rung(self) -> Rung:
        return self.ladder.rungs[self.rung_number - 1]

    @property
    def decided(self) -> bool:
        """Whether LEAD is at either end of its track, where a chase ends at once."""
        return self.lead in (0, GHOST_LEAD)

    @property
    def overtime(self) -> bool:
        return self.round > RUNGS

    @property
    def collateral_rate(self) -> int:
        """The half-points that each point of Collateral generated this round adds."""
        return max(self.terrain.collateral_rate, self.prey_terrain.collateral_rate) * (
            1 + self.overtime
        )

    @property
    def severe(self) -> bool:
        return self.terrain is self.prey_terrain is Terrain.SPINNER

    @property
    def collateral(self) -> int:
        """Collateral in whole points, rounded up as it is billed."""
        return (self.halves + 1) // 2

    @property
    def collateral_band(self) -> tuple[Text, Text]:
        """The name of the band that Collateral is in, and what it costs."""
        return next((band, cost) for top, band, cost in COLLATERAL_BANDS if self.collateral <= top)

    @property
    def face_to_face(self) -> list[Participant]:
        """Who is in the scene after ENGAGED or CORNERED. Prey who all fell are caught."""
        if self.ending not in (Ending.ENGAGED, Ending.CORNERED):
            return []
        fallen = [
            p for p in self.participants if p.side is Side.PREY and p.gone not in CHOSEN_EXITS
        ]
        return [*self.present(Side.PURSUERS), *(self.present(Side.PREY) or fallen)]

    def layer(self, side: Side) -> Terrain:
        """Returns the terrain that a side moves in."""
        return self.prey_terrain if side is Side.PREY else self.terrain

    def present(self, side: Side | None = None) -> list[Participant]:
        """Returns the participants still in the chase, the prey first."""
        return self._present[side]

    @cached_property
    def _present(self) -> dict[Side | None, list[Participant]]:
        prey, pursuers = (
            [p for p in self.participants if p.side is s and not p.gone] for s in SIDES
        )
        return {Side.PREY: prey, Side.PURSUERS: pursuers, None: prey + pursuers}

    @property
    def empty_side(self) -> Side | None:
        """A side with nobody left in it, if there is one."""
        return next((side for side in reversed(SIDES) if not self.present(side)), None)

    def participant(self, id: int) -> Participant:
        for participant in self.participants:
            if participant.id == id:
                return participant
        raise Refusal("They are no longer in this chase.")

    def turn(self, id: int) -> Turn:
        return self.turns.get(id, _EMPTY_TURN)

    def with_participant(self, changed: Participant) -> "Chase":
        everyone = (changed if p.id == changed.id else p for p in self.participants)
        return replace(self, participants=tuple(everyone))

    def with_turn(self, id: int, turn: Turn) -> "Chase":
        return replace(self, turns=self.turns | {id: turn})

    def driver_of(self, participant: Participant) -> Participant:
        return participant if participant.driver is None else self.participant(participant.driver)

    def edge(self, participant: Participant) -> int:
        """Returns the advantage that a role roll gets from the Tilt and their own edge."""
        return (self.rung.tilt is participant.side) + participant.edge

    def spotters_who_bought(self, spend: Spend) -> list[int]:
        """Returns the id of each Spotter who made that spend this round, once per spend."""
        return sorted(id for id, t in self.turns.items() for each in t.bought if each == spend)

    def has_rolled(self, id: int) -> bool:
        return bool(self.turn(id).role or self.turn(id).toll)

    @property
    def new_collateral(self) -> int:
        """The points of Collateral generated this round, less those that Spotters removed."""
        points = 0
        for participant in self.present():
            turn = self.turn(participant.id)
            points += turn.successes if turn.role is Role.PRESSURE else 0
            points += turn.gambit and turn.failed
            points += self.rung.crowded and turn.toll is not None and self.toll_failed(participant)
            points -= turn.cleaned
        return points

    def toll_state(self, participant: Participant, *, npc_tolls: bool) -> TollState:
        """Returns the state of a participant's Toll. A passenger shares their driver's.

        Someone who is Broken cannot roll it, and so fails it, though at no Collateral.
        """
        payer = self.driver_of(participant)
        turn = self.turn(payer.id)
        if not self.rung.toll or (payer.npc and not npc_tolls and turn.toll is None):
            return "none"
        if turn.covered or (turn.toll and turn.toll.successes):
            return "passed"
        return "failed" if turn.toll or payer.broken else "due"

    def toll_failed(self, participant: Participant) -> bool:
        return self.rung.toll and self.toll_state(participant, npc_tolls=True) == "failed"

    def sits_out(self, participant: Participant) -> bool:
        """Returns whether a participant has no part in this round. A role roll once made counts."""
        fell = participant.broken and self.turn(participant.id).role is None
        return bool(participant.gone) or fell or participant.out_in_round == self.round

    def awaited(self, side: Side | None = None) -> list[Participant]:
        """Returns the participants who still have a role roll to make this round."""
        return [
            participant
            for participant in (self.present(side) if self.phase == "round" else ())
            if (turn := self.turn(participant.id)).role is None
            and not turn.skipped
            and not self.sits_out(participant)
            and not self.toll_failed(participant)
        ]

    @property
    def pursuers_have_rolled(self) -> bool:
        return any(self.has_rolled(participant.id) for participant in self.present(Side.PURSUERS))

    @cached_property
    def due(self) -> list[Participant]:
        """The participants who may roll now. The pursuers wait for the prey."""
        prey = self.awaited(Side.PREY)
        return prey if prey and not self.pursuers_have_rolled else self.awaited()


@dataclass(frozen=True)
class HouseRules:
    max_swing: int | None = None
    npc_tolls: bool = True

    def swing(self, net: int) -> int:
        """Returns how far a net moves LEAD, within `max_swing`."""
        return net if self.max_swing is None else max(-self.max_swing, min(self.max_swing, net))
