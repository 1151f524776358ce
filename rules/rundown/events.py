"""The events that Rundown's rules return. Only cards and the log ask for their text."""

from dataclasses import dataclass
from typing import Literal

from rules.events import Open, Secret
from rules.pool import Pool
from rules.rundown.chase import COLLATERAL_CAP
from rules.rundown.dice import LETTERS
from rules.rundown.participant import Fix, Participant, Role
from rules.text import Notation, Term, Text, listing, plural, say, sentences


@dataclass(frozen=True)
class PushCost:
    """What a push cost. `left` is the pool after paying, if there is a sheet."""

    points: int
    reserve: str
    left: Pool | None = None
    broken: bool = False

    @property
    def text(self) -> Text:
        if self.left is None:
            return self.veiled
        cost = say(
            "The push costs {n}: {pool} {left}.",
            n=self.points,
            pool=Term(self.reserve),
            left=self.left,
        )
        return sentences(cost, Broken.text) if self.broken else cost

    @property
    def veiled(self) -> Text:
        cost = say("The push costs {n} {pool}.", n=self.points, pool=Term(self.reserve))
        return sentences(cost, Broken.text) if self.broken else cost

    @property
    def item(self) -> Text:
        """Its text as an item of a list, with no full stop."""
        n, pool = self.points, Term(self.reserve)
        if self.left is None:
            return say("The push costs {n} {pool}", n=n, pool=pool)
        if self.broken:
            return say("The push costs {n}: {pool} {left}. Broken", n=n, pool=pool, left=self.left)
        return say("The push costs {n}: {pool} {left}", n=n, pool=pool, left=self.left)


@dataclass(frozen=True)
class OnesOnDriving(Open):
    dice: int

    @property
    def text(self) -> Text:
        return plural(
            self.dice,
            "{n} die shows 1 on Driving: the GM decides.",
            "{n} dice show 1 on Driving: the GM decides.",
        )

    @property
    def item(self) -> Text:
        """Its text as an item of a list, with no full stop."""
        return plural(
            self.dice,
            "{n} die shows 1 on Driving: the GM decides",
            "{n} dice show 1 on Driving: the GM decides",
        )


@dataclass(frozen=True)
class LeadSet(Open):
    lead: int

    @property
    def text(self) -> Text:
        return say("LEAD {lead}", lead=self.lead)


@dataclass(frozen=True)
class CollateralSet(Open):
    halves: int

    @property
    def text(self) -> Text:
        points = self.halves / 2 if self.halves % 2 else self.halves // 2
        return say("Collateral {points}/{cap}", points=points, cap=COLLATERAL_CAP)


@dataclass(frozen=True)
class RoundSet(Open):
    round: int

    @property
    def text(self) -> Text:
        return say("round {n}", n=self.round)


@dataclass(frozen=True)
class BankSet(Open):
    who: Participant
    bank: int

    @property
    def text(self) -> Text:
        return say("{who}'s bank is {n}", who=self.who, n=self.bank)


@dataclass(frozen=True)
class EdgeSet(Open):
    who: Participant
    edge: bool

    @property
    def text(self) -> Text:
        if self.edge:
            return say("{who} has an edge", who=self.who)
        return say("{who} has no edge", who=self.who)


@dataclass(frozen=True)
class VehicleSet(Open):
    who: Participant
    maneuverability: int

    @property
    def text(self) -> Text:
        rating = LETTERS[self.maneuverability]
        return say("{who}'s Maneuverability is {rating}", who=self.who, rating=rating)


@dataclass(frozen=True)
class ResultSet(Open):
    who: Participant
    role: Role
    successes: int

    @property
    def text(self) -> Text:
        return say("{who} is {role} {n}", who=self.who, role=self.role, n=self.successes)


@dataclass(frozen=True)
class FixApplied(Open):
    who: Participant
    fix: Fix

    @property
    def text(self) -> Text:
        return {
            "skip": say("{who} is skipped", who=self.who),
            "waive-toll": say("{who}'s Toll is waived", who=self.who),
            "refund-gambit": say("{who}'s Gambit is refunded", who=self.who),
            "roll-again": say("{who} rolls again", who=self.who),
            "remove": say("{who} is removed", who=self.who),
            "bring-back": say("{who} is back in", who=self.who),
        }[self.fix]


@dataclass(frozen=True)
class AllyLoss(Open):
    """Something that an ally loses because the roll that gave it was corrected."""

    who: Participant
    what: Literal["negation", "die", "roll"]

    @property
    def text(self) -> Text:
        return {
            "negation": say("{who}'s Toll is no longer negated", who=self.who),
            "die": say("{who} loses the Spotter's die", who=self.who),
            "roll": say("{who}'s roll is struck out", who=self.who),
        }[self.what]


@dataclass(frozen=True)
class PushRefunded(Open):
    """A push's cost, owed back to a participant's sheet because the roll is struck out."""

    who: Participant
    reserve: str
    points: int

    @property
    def text(self) -> Text:
        return say(
            "{who} gets back the {n} {pool} that pushing cost",
            who=self.who,
            n=self.points,
            pool=Term(self.reserve),
        )


@dataclass(frozen=True)
class ArmorRolled(Secret):
    rating: int
    faces: tuple[int, int]
    damage: int
    stopped: int

    @property
    def text(self) -> Text:
        rating, faces = LETTERS[self.rating], listing(self.faces)
        if self.stopped:
            return say(
                "Armor {rating} rolls {faces}, and stops {n} of {damage}.",
                rating=rating,
                faces=faces,
                n=self.stopped,
                damage=self.damage,
            )
        return say(
            "Armor {rating} rolls {faces}, and stops none of {damage}.",
            rating=rating,
            faces=faces,
            damage=self.damage,
        )


@dataclass(frozen=True)
class Damaged:
    """`points` is the full damage, even past 0, since capping it would reveal an NPC's Health."""

    points: int
    left: Pool

    @property
    def text(self) -> Text:
        if self.points:
            return say("Takes {n} damage: Health {left}.", n=self.points, left=self.left)
        return say("Takes no damage: Health {left}.", left=self.left)

    @property
    def veiled(self) -> Text:
        return say("Takes {n} damage.", n=self.points) if self.points else say("Takes no damage.")


@dataclass(frozen=True)
class Stressed:
    points: int
    left: Pool

    @property
    def text(self) -> Text:
        if self.points:
            return say("Takes {n} stress: Resolve {left}.", n=self.points, left=self.left)
        return say("Takes no stress: Resolve {left}.", left=self.left)

    @property
    def veiled(self) -> Text:
        return say("Takes {n} stress.", n=self.points) if self.points else say("Takes no stress.")


@dataclass(frozen=True)
class Healed:
    reserve: str
    points: int
    now: Pool

    @property
    def text(self) -> Text:
        return say("Heals {n}: {pool} {now}.", n=self.points, pool=Term(self.reserve), now=self.now)

    @property
    def veiled(self) -> Text:
        return say("Regains {pool}.", pool=Term(self.reserve))


@dataclass(frozen=True)
class Broken(Open):
    text = say("Broken.")


@dataclass(frozen=True)
class Recovered(Open):
    text = say("No longer Broken.")


@dataclass(frozen=True)
class CriticalInjury(Open):
    """A critical injury. If the crit die is unknown, `faces` is empty and the GM rolls."""

    dice: int
    size: int | None = None
    faces: tuple[int, ...] = ()

    @property
    def text(self) -> Text:
        if not self.faces:
            return plural(
                self.dice,
                "Critical injury: the GM rolls {n} crit die.",
                "Critical injury: the GM rolls {n} crit dice.",
            )
        dice = Notation(f"{self.dice}d{self.size}")
        return say(
            "Critical injury, on {dice}: {faces}. The GM looks that up in the rulebook.",
            dice=dice,
            faces=listing(self.faces),
        )
