"""What a turn's attacks and hacks do to one target: dodges, the Assist pool and forced saves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.circumstances.modifiers import Modifiers
from rules.dice import Dice
from rules.events import Outcome, happened
from rules.hardware import harm, protection
from rules.hardware.attacks import ASSIST_MINIMUM
from rules.hardware.attributes import Attribute
from rules.hardware.events.combat import (
    Avoided,
    CoverWorn,
    Hacked,
    Injected,
    Pooled,
    Reason,
    SaveForced,
)
from rules.hardware.events.harm import Protected, StateGained
from rules.hardware.events.sheet import ScoreNow
from rules.hardware.harm import Harm
from rules.hardware.profile import Effect, Profile
from rules.hardware.sheet import Sheet
from rules.hardware.stance import Feature, State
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
    """A use of a pool: one die is the attack, with its tags, and `assists` others add 1 each."""

    die: Die
    assists: int

    def harm_to(self, target: Sheet) -> Harm:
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


def best_arrangement(pool: Sequence[Die], target: Sheet) -> Arrangement:
    """Returns the arrangement that does most harm. Ties go to shred, shock, then the higher die."""
    spare = sum(die.face >= ASSIST_MINIMUM for die in pool)
    # The attack is the highest die that is left, and a low one cannot be given up.
    least = max((die.face for die in pool if die.face < ASSIST_MINIMUM), default=0)
    arrangements = [
        Arrangement(die, spare - (die.face >= ASSIST_MINIMUM)) for die in pool if die.face >= least
    ]

    def worth(arrangement: Arrangement) -> tuple[int, bool, bool, int]:
        taken, tags = (
            harm.apply_protection(target, arrangement.harm_to(target)).taken,
            arrangement.die.weapon.tags,
        )
        return taken, bool(taken) and Tag.SHRED in tags, Tag.SHOCK in tags, arrangement.die.face

    return max(arrangements, key=worth)


# For each reason, the Attribute to save on and the state that failure brings.
_FORCED_SAVES: dict[Reason, tuple[Attribute, State]] = {
    "shock": (Attribute.BOD, State.PRONE),
    "suppress": (Attribute.CTR, State.SUPPRESSED),
    "flash": (Attribute.AGL, State.BLINDED),
    "EMP": (Attribute.CTR, State.DISABLED),
}


@dataclass(frozen=True)
class Blow:
    """One attack's share of a pool. A Taser, a Flashbang and suppressing fire have no dice."""

    dice: tuple[Die, ...]
    weapon: Profile
    blast: bool = False
    suppresses: bool = False


@dataclass
class Incoming:
    blows: list[Blow] = field(default_factory=list)
    hacks: list[Harm] = field(default_factory=list)
    # What bears on the saves that the attacks call for. Nothing does on a critical save.
    modifiers: Modifiers = ()


def apply_incoming(
    sheet: Sheet, incoming: Incoming, names: Mapping[str, str], dice: Dice, *, npc: bool
) -> Outcome[Sheet]:
    """Applies a turn's attacks to a target as one pool, then the saves they force, then hacks."""
    outcome, blows = _evade_blows(sheet, incoming.blows)
    reasons = [_save_reason(blow.weapon, blow.suppresses) for blow in blows if not blow.dice]
    if pool := [die for blow in blows for die in blow.dice]:
        arrangement = best_arrangement(pool, outcome.sheet)
        outcome = outcome.followed_by(
            _apply_pool(outcome.sheet, pool, arrangement, names, dice, npc)
        )
        reasons.insert(0, _save_reason(arrangement.die.weapon))
    for reason in filter(None, reasons):
        outcome = outcome.followed_by(_force_save(outcome.sheet, reason, dice, incoming.modifiers))
    for hack in incoming.hacks:
        if not (before := outcome.sheet).dead:
            harmed = harm.apply_harm(before, hack, dice, npc=npc).outcome
            hacked = Hacked(hack.hack, harm.hack_works(before, harmed.sheet))
            outcome = outcome.plus(hacked).followed_by(harmed)
    return outcome


def _evade_blows(sheet: Sheet, blows: list[Blow]) -> tuple[Outcome[Sheet], list[Blow]]:
    """Spends each dodge or Chronoware on the worst blow that it can avoid, and returns the rest."""
    outcome, blows = Outcome(sheet), list(blows)
    for running in sheet.stance.running:
        can = {Effect.DODGE: blows, Effect.CHRONOWARE: [b for b in blows if b.blast and b.dice]}
        if avoidable := can.get(running.effect):
            blows.remove(max(avoidable, key=lambda b: max((d.face for d in b.dice), default=0)))
            after = outcome.sheet.with_stance(outcome.sheet.stance.ending(running.effect))
            outcome = outcome.plus(Avoided(running.name), sheet=after)
    return outcome, blows


def _apply_pool(
    sheet: Sheet,
    pool: list[Die],
    arrangement: Arrangement,
    names: Mapping[str, str],
    dice: Dice,
    npc: bool,
) -> Outcome[Sheet]:
    weapon, cover = arrangement.die.weapon, sheet.stance.cover
    tags = tuple(tag for tag in weapon.tags if tag is not Tag.SMART or cover)
    pooled = Pooled(
        arrangement.die.face, arrangement.assists, names[arrangement.die.by], len(pool) > 1, tags
    )
    harmed = harm.apply_harm(sheet, arrangement.harm_to(sheet), dice, npc=npc).outcome
    outcome = happened(sheet, pooled).followed_by(harmed)
    taken, stance = harmed.of(Protected)[0].taken, harmed.sheet.stance
    if taken and Feature.FIXATED in sheet.features:
        stance = replace(stance, quarry=stance.quarry or arrangement.die.by)
    if cover:
        destructive = any(Tag.DESTRUCTIVE in die.weapon.tags for die in pool)
        stance = replace(stance, cover=max(0, cover - 1 - destructive))
        outcome = outcome.plus(CoverWorn(cover, stance.cover, destructive))
    outcome = outcome.plus(sheet=outcome.sheet.with_stance(stance))
    if taken and Tag.SHRED in weapon.tags and not outcome.sheet.dead:
        outcome = outcome.followed_by(protection.shred(outcome.sheet))
    injected = weapon.effect is Effect.INJECTOR and harmed.of(ScoreNow)
    return outcome.plus(Injected()) if injected else outcome


def _save_reason(weapon: Profile, suppresses: bool = False) -> Reason | None:
    if suppresses:
        return "suppress"
    by_effect: dict[Effect | None, Reason] = {Effect.FLASH: "flash", Effect.EMP: "EMP"}
    return by_effect.get(weapon.effect) or ("shock" if Tag.SHOCK in weapon.tags else None)


def _force_save(sheet: Sheet, reason: Reason, dice: Dice, modifiers: Modifiers) -> Outcome[Sheet]:
    attribute, state = _FORCED_SAVES[reason]
    if sheet.down or state in sheet.stance.states:
        return Outcome(sheet)
    difficulty = harm.evasion_difficulty(sheet) if attribute is Attribute.AGL else None
    saved = harm.make_save(sheet, attribute, dice, difficulty, modifiers)
    outcome = happened(sheet, SaveForced(reason)).followed_by(saved)
    if harm.save_passed(saved):
        return outcome
    return outcome.plus(StateGained(state), sheet=sheet.with_stance(sheet.stance.gaining(state)))
