"""Events of hacks and Triggers."""

from dataclasses import dataclass

from rules.events import Open
from rules.hardware.events.sheet import Rolled
from rules.hardware.profile import Effect
from rules.hardware.stance import Running


@dataclass(frozen=True)
class StressRolled(Open):
    """The roll of a hack or a Trigger. `cause` is what made it roll twice."""

    size: int
    faces: tuple[int, ...]
    own: int
    theirs: int
    cause: str = ""

    @property
    def text(self) -> str:
        rolled = Rolled(self.size, self.faces, self.cause).text
        return f"{rolled} They take the {self.own}." if self.cause else rolled


@dataclass(frozen=True)
class HackNoticed(Open):
    text = "NetCops will notice, and so will rival hackers."


@dataclass(frozen=True)
class NoConsequence(Open):
    text = "Nothing comes of it."


@dataclass(frozen=True)
class EffectStarted(Open):
    running: Running

    @property
    def text(self) -> str:
        does = {
            Effect.BARRIER: "3 Armor against ranged attacks",
            Effect.CHRONOWARE: "The next blast does them no damage",
            Effect.SPEEDWARE: "They take one more action on their turn",
            Effect.DODGE: "They dodge the next attack",
            Effect.TARGET_LOCK: "Their next attack has an Edge",
            Effect.PAIN_EDITOR: "Wounds and Strain have no effect",
            Effect.REDLINE: "Attacks on them, and their own ranged attacks, are Impaired",
            Effect.CAMO: "They stay unseen on the move",
        }[self.running.effect]
        rounds = self.running.rounds
        until = {0: "", 1: ", until their next turn"}.get(rounds, f", for {rounds} rounds")
        return f"{does}{until}."
