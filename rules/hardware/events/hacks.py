"""Events of hacks and Triggers."""

from dataclasses import dataclass

from rules.events import Open
from rules.hardware.events.sheet import Rolled
from rules.hardware.profile import Effect
from rules.hardware.stance import Running
from rules.text import Text, plural, say, sentences

# Those that last for one round, or until they are used.
_BRIEF_EFFECTS = {
    Effect.BARRIER: say("3 Armor against ranged attacks, until their next turn."),
    Effect.CHRONOWARE: say("The next blast does them no damage, until their next turn."),
    Effect.SPEEDWARE: say("They take one more action on their turn."),
    Effect.DODGE: say("They dodge the next attack, until their next turn."),
    Effect.TARGET_LOCK: say("Their next attack has an Edge."),
    Effect.REDLINE: say(
        "Attacks on them, and their own ranged attacks, are Impaired, until their next turn."
    ),
    Effect.CAMO: say("They stay unseen on the move, until their next turn."),
}


@dataclass(frozen=True)
class StressRolled(Open):
    """The roll of a hack or a Trigger. `cause` is what made it roll twice."""

    size: int
    faces: tuple[int, ...]
    own: int
    theirs: int
    cause: str = ""

    @property
    def text(self) -> Text:
        rolled = Rolled(self.size, self.faces, self.cause).text
        return sentences(rolled, say("They take the {n}.", n=self.own) if self.cause else None)


@dataclass(frozen=True)
class HackNoticed(Open):
    text = say("NetCops will notice, and so will rival hackers.")


@dataclass(frozen=True)
class NoConsequence(Open):
    text = say("Nothing comes of it.")


@dataclass(frozen=True)
class EffectStarted(Open):
    running: Running

    @property
    def text(self) -> Text:
        effect, rounds = self.running.effect, self.running.rounds
        if effect is Effect.PAIN_EDITOR:
            return plural(
                rounds,
                "Wounds and Strain have no effect, for {n} round.",
                "Wounds and Strain have no effect, for {n} rounds.",
            )
        if effect is Effect.REDLINE and rounds > 1:
            return plural(
                rounds,
                "Attacks on them, and their own ranged attacks, are Impaired, for {n} round.",
                "Attacks on them, and their own ranged attacks, are Impaired, for {n} rounds.",
            )
        if effect is Effect.CAMO and rounds > 1:
            return plural(
                rounds,
                "They stay unseen on the move, for {n} round.",
                "They stay unseen on the move, for {n} rounds.",
            )
        return _BRIEF_EFFECTS[effect]
