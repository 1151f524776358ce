"""The pool: all the dice that are rolled against one target, made into one attack."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.hardware import harm
from rules.hardware.attacks import ASSIST
from rules.hardware.harm import Harm
from rules.hardware.profile import Effect, Profile
from rules.hardware.sheet import Sheet
from rules.hardware.stance import Feature
from rules.hardware.tags import Tag


@dataclass(frozen=True)
class Die:
    face: int
    weapon: Profile
    # The attacker's key, and their special rules.
    by: str = ""
    source: tuple[Feature, ...] = ()


@dataclass(frozen=True)
class Arrangement:
    """One die is the attack, and brings its tags. `assists` others are given up for 1 each."""

    die: Die
    assists: int

    def against(self, target: Sheet) -> Harm:
        weapon = self.die.weapon
        return Harm(
            self.die.face + self.assists,
            cover=0 if Tag.SMART in weapon.tags else target.stance.cover,
            cause=weapon.cause,
            reach="ranged" if weapon.ranged else "melee",
            piercing=Tag.PIERCING in weapon.tags,
            lethal=weapon.effect is not Effect.RUBBER,
            source=self.die.source,
        )


def best(pool: Sequence[Die], target: Sheet) -> Arrangement:
    """Whichever does most harm. Of equals, one that shreds or shocks, then the higher die."""
    spare = sum(die.face >= ASSIST for die in pool)
    # The attack is the highest die that is left, and a low one cannot be given up.
    least = max((die.face for die in pool if die.face < ASSIST), default=0)
    ways = [Arrangement(die, spare - (die.face >= ASSIST)) for die in pool if die.face >= least]

    def worth(way: Arrangement) -> tuple[int, bool, bool, int]:
        taken, tags = harm.protect(target, way.against(target)).taken, way.die.weapon.tags
        return taken, bool(taken) and Tag.SHRED in tags, Tag.SHOCK in tags, way.die.face

    return max(ways, key=worth)
