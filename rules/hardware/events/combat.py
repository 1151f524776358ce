"""Events of a fight."""

from dataclasses import dataclass
from typing import Literal

from rules.events import Open
from rules.hardware.save import Save
from rules.hardware.stance import COVER
from rules.hardware.tags import Tag
from rules.text import count, listing

Reason = Literal["shock", "suppress", "flash", "EMP"]


@dataclass(frozen=True)
class FirstTurnDecided(Open):
    """The first round's AGL save, or the `cause` that decided it with no roll."""

    acts: bool
    save: Save | None = None
    cause: str = ""

    @property
    def text(self) -> str:
        how = f"The AGL save {self.save}" if self.save else self.cause
        return f"{how}: {'acts first' if self.acts else 'misses this turn'}."


@dataclass(frozen=True)
class AttackRolled(Open):
    """An attack's roll against one target. `dice` and `modifiers` come from `AttackDice`."""

    target: str
    weapon: str
    dice: str
    faces: tuple[int, ...]
    modifiers: tuple[str, ...] = ()
    aimed: bool = False
    # The size of the die behind each face.
    sizes: tuple[int, ...] = ()

    @property
    def text(self) -> str:
        shows = f"{'gives' if self.aimed else 'rolls'} {listing(map(str, self.faces))}"
        rolled = f": {self.dice} {shows}" if self.faces else ""
        return " · ".join((f"{self.weapon} at {self.target}{rolled}", *self.modifiers)) + "."


@dataclass(frozen=True)
class Pooled(Open):
    """The die that counted in a pool, its Assists, and the tags that applied."""

    face: int
    assists: int
    by: str
    # Whether there was more than one die to choose from.
    chosen: bool
    tags: tuple[Tag, ...] = ()

    @property
    def text(self) -> str:
        total = self.face + self.assists
        sums = f"{self.by}'s {self.face} and {count(self.assists, 'Assist')} make {total}."
        said = sums if self.assists else f"{self.by}'s {self.face} counts." if self.chosen else ""
        ignores = {Tag.PIERCING: "piercing ignores Armor.", Tag.SMART: "smart ignores Cover."}
        return " ".join(filter(None, (said, *(ignores.get(tag) for tag in self.tags))))


@dataclass(frozen=True)
class CoverWorn(Open):
    before: int
    after: int
    destructive: bool = False

    @property
    def text(self) -> str:
        now = f"is down to {COVER[self.after]}" if self.after else "is gone"
        why = " (destructive)" if self.destructive and self.before > 1 else ""
        return f"The {COVER[self.before]} cover {now}{why}."


@dataclass(frozen=True)
class Avoided(Open):
    implant: str

    @property
    def text(self) -> str:
        return f"{self.implant} gets them clear."


@dataclass(frozen=True)
class SaveForced(Open):
    """Introduces a save that an attack forces, with the reason."""

    reason: Reason

    @property
    def text(self) -> str:
        return f"{self.reason}:"


@dataclass(frozen=True)
class Injected(Open):
    text = "The Injector Round delivers its dose."


@dataclass(frozen=True)
class Jammed(Open):
    weapon: str

    @property
    def text(self) -> str:
        return f"unreliable: {self.weapon} jams."


@dataclass(frozen=True)
class UsedUp(Open):
    name: str

    @property
    def text(self) -> str:
        return f"One {self.name} is used up."


@dataclass(frozen=True)
class Emptied(Open):
    weapon: str

    @property
    def text(self) -> str:
        return f"With no Ammo to reload it, {self.weapon} is empty."


@dataclass(frozen=True)
class AmmoChecked(Open):
    weapon: str
    save: Save

    @property
    def text(self) -> str:
        hard = "Hard (autofire) " if self.save.difficulty else ""
        return f"The {hard}AGL save for {self.weapon} {self.save}: {self.save.verdict}."


@dataclass(frozen=True)
class Hacked(Open):
    module: str
    works: bool

    @property
    def text(self) -> str:
        return f"{self.module} {'works' if self.works else 'has no effect'}."


@dataclass(frozen=True)
class Acted(Open):
    """An action that needs no die."""

    what: Literal["aim", "unjam", "reboot", "other", "hack", "trigger", "use", "retreat", "pass"]
    subject: str = ""

    @property
    def text(self) -> str:
        return {
            "aim": f"Aims at {self.subject}.",
            "unjam": "Clears the jam.",
            "reboot": "Reboots.",
            "other": "Does something else.",
            "hack": f"Deploys {self.subject}.",
            "trigger": f"Triggers {self.subject}.",
            "use": f"Uses {self.subject}.",
            "retreat": "Tries to get away.",
            "pass": "Passes.",
        }[self.what]


@dataclass(frozen=True)
class ActionLost(Open):
    """A declared deed can no longer be done. `why` is the refusal's text."""

    why: str

    @property
    def text(self) -> str:
        return f"The action is lost. {self.why}"


@dataclass(frozen=True)
class Smoked(Open):
    text = "Smoke fills the place, and every attack is Impaired."


@dataclass(frozen=True)
class MoraleChecked(Open):
    save: Save
    reasons: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        why = f" for {listing(self.reasons)}" if self.reasons else ""
        return f"The morale save{why} {self.save}: {self.save.verdict}."


@dataclass(frozen=True)
class CoverSet(Open):
    tier: int

    @property
    def text(self) -> str:
        return f"Behind {COVER[self.tier]} cover." if self.tier else "Out of cover."
