"""A check: building the pool, rolling it, rerolling, and counting successes."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from rules.circumstances.modifiers import Modifiers, total
from rules.dice import Dice
from rules.errors import Refusal, within
from rules.lanerunner.effects import REROLLS, TN
from rules.lanerunner.notation import Test
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.status import Intent, Name
from rules.lanerunner.terms import DICE_LIMIT, REROLL_LIMIT
from rules.text import N_, Term, Text, fold, say

SIDES = 12
_A_FACE = say("A d12's face")


def score(face: int, target: int) -> int:
    """Returns one die's successes: 2 for a 1, −1 for a 12, and 1 at or under the target."""
    if face == 1:
        return 2
    return -1 if face == SIDES else int(face <= target)


@dataclass(frozen=True)
class Effect:
    """What one status does to one check."""

    status: Name
    label: Text
    penalty: int = 0
    shrinks_pool: bool = False
    forced: int = 0
    spares: Intent | None = None


@dataclass(frozen=True)
class Circumstances:
    """What the table grants one roll: rerolls, an intent, waived statuses and a TN change."""

    rerolls: int = 0
    intent: Intent | None = None
    waived: tuple[Name, ...] = ()
    adjustment: int = 0
    # The table's circumstances, and what was picked under Modifier.
    modifiers: Modifiers = ()

    def __post_init__(self) -> None:
        within(say("Rerolls"), self.rerolls, 0, REROLL_LIMIT)


@dataclass(frozen=True)
class Setup:
    """Everything that went into a check, kept so that its card can show the working."""

    test: Test
    natural: int
    cyberware: int
    aptitude: int
    effects: tuple[Effect, ...] = ()
    circumstances: Circumstances = Circumstances()
    # The Specialization that gives its reroll, and those that could still be claimed for it.
    specialization: str = ""
    claimable: tuple[str, ...] = ()

    def applies(self, effect: Effect) -> bool:
        spared = effect.spares is not None and effect.spares == self.circumstances.intent
        return not spared and effect.status not in self.circumstances.waived

    @cached_property
    def active(self) -> list[Effect]:
        return [effect for effect in self.effects if self.applies(effect)]

    @property
    def pool(self) -> int:
        natural = 1 if any(effect.shrinks_pool for effect in self.active) else self.natural
        return min(DICE_LIMIT, natural + self.cyberware)

    @property
    def unclamped(self) -> int:
        """The target number before it is held to 1–11."""
        penalties = sum(effect.penalty for effect in self.active)
        given = self.circumstances.adjustment + total(self.circumstances.modifiers, TN)
        return self.aptitude + self.test.modifier + given - penalties

    @cached_property
    def target(self) -> int:
        return max(1, min(SIDES - 1, self.unclamped))

    @property
    def needed(self) -> int:
        return self.test.needed or 1

    @property
    def forced(self) -> int:
        """The number of successful dice that Exhaustion rerolls."""
        return sum(effect.forced for effect in self.active)

    @property
    def rerolls(self) -> int:
        given = self.circumstances.rerolls + total(self.circumstances.modifiers, REROLLS)
        return min(REROLL_LIMIT, given) + bool(self.specialization)


@dataclass(frozen=True)
class Die:
    """One d12, with every face that it has shown, oldest first."""

    trail: tuple[int, ...]
    # Its first reroll was Exhaustion's.
    forced: bool = False

    def __post_init__(self) -> None:
        for face in self.trail or (0,):
            within(_A_FACE, face, 1, SIDES)

    @property
    def face(self) -> int:
        return self.trail[-1]


@dataclass(frozen=True)
class Check:
    setup: Setup
    dice: tuple[Die, ...]
    rerolls_used: int = 0
    tokens_used: int = 0

    @cached_property
    def scores(self) -> list[int]:
        target = self.setup.target
        return [score(die.face, target) for die in self.dice]

    @property
    def total(self) -> int:
        """The sum of the dice's scores, which can be negative."""
        return sum(self.scores)

    @property
    def successes(self) -> int:
        return max(0, self.total)

    @property
    def side_effects(self) -> int:
        return sum(die.face == SIDES for die in self.dice)

    @property
    def passed(self) -> bool:
        return self.total >= self.setup.needed

    @property
    def rerolls_left(self) -> int:
        return max(0, self.setup.rerolls - self.rerolls_used)

    def chances_left(self, tokens: int) -> int:
        """Counts free rerolls, an unclaimed Specialization and tokens. At 0 the roll is final."""
        return self.rerolls_left + bool(self.setup.claimable) + tokens


def prepare_check(test: Test, sheet: Sheet | None, circumstances: Circumstances) -> Setup:
    """Works out the pool and the target number. Numbers in the test override the sheet's."""
    natural, cyberware, aptitude = test.dice, 0, test.target
    if sheet and test.attribute and natural is None:
        natural = sheet.attributes[test.attribute]
        cyberware = sheet.cyberware.get(test.attribute, 0)
    if sheet and test.aptitude and aptitude is None:
        aptitude = sheet.aptitude(test.aptitude)
    if natural is None or aptitude is None:
        raise Refusal(
            "With no sheet, give the numbers: Perception 4 + Medicine 7, or 4d12 tn 7. "
            "Or make one with /character create."
        )
    if sheet is None:
        return Setup(test, natural, 0, aptitude, (), circumstances, test.specialization)
    known = sheet.specializations.get(test.aptitude, ()) if test.aptitude else ()
    named = next((n for n in known if _same_specialization(n, test.specialization)), "")
    claimable = () if test.specialization else known
    effects = _find_status_effects(sheet, test)
    return Setup(test, natural, cyberware, aptitude, effects, circumstances, named, claimable)


def _same_specialization(one: str, other: str) -> bool:
    """Compares names loosely: First Aid, first-aid and firstaid are the same."""
    return len({fold(name).replace("-", "").replace(" ", "") for name in (one, other)}) == 1


def _find_status_effects(sheet: Sheet, test: Test) -> tuple[Effect, ...]:
    effects = []
    for status in sheet.statuses:
        effect = Effect(status.name, status.label)
        if test.attribute in status.impairs:
            effects.append(replace(effect, shrinks_pool=True))
        elif test.attribute in status.rule.hinders:
            effects.append(replace(effect, penalty=status.level))
        elif status.rule.spares:
            effects.append(replace(effect, penalty=2, spares=status.rule.spares))
        elif status.name is Name.EXHAUSTION:
            effects.append(replace(effect, forced=status.level))
    return tuple(effects)


def roll_check(setup: Setup, dice: Dice) -> Check:
    return _roll_missing_dice(Check(setup, ()), dice)


def _roll_missing_dice(check: Check, dice: Dice) -> Check:
    """Rolls the dice that the pool lacks, and then any rerolls that Exhaustion still forces."""
    setup, had = check.setup, len(check.dice)
    pool = [*check.dice, *(Die((dice.roll(SIDES),)) for _ in range(setup.pool - had))]
    scores = {at: score(die.face, setup.target) for at, die in enumerate(pool) if not die.trail[1:]}
    # Plain successes go before 1s, and the sort keeps each group left to right.
    successful = sorted((at for at in scores if scores[at] > 0), key=scores.__getitem__)
    owed = max(0, setup.forced - sum(die.forced for die in check.dice))
    for at in successful[:owed]:
        pool[at] = Die((pool[at].face, dice.roll(SIDES)), forced=True)
    return replace(check, dice=tuple(pool))


def reroll_die(check: Check, index: int, tokens: int, dice: Dice) -> Check:
    """Rerolls one die, spending a free reroll if there is one, and else a token."""
    if index not in range(len(check.dice)):
        raise Refusal("This roll has no such die.")
    if check.rerolls_left:
        check = replace(check, rerolls_used=check.rerolls_used + 1)
    elif tokens:
        check = replace(check, tokens_used=check.tokens_used + 1)
    elif check.setup.claimable:
        raise Refusal("Claim a Specialization first, if one fits. That gives the reroll.")
    else:
        raise Refusal("There is nothing left to reroll with. Press Keep, or ask a GM to Adjust.")
    pool = list(check.dice)
    pool[index] = replace(pool[index], trail=(*pool[index].trail, dice.roll(SIDES)))
    return replace(check, dice=tuple(pool))


def claim_specialization(check: Check, index: int) -> Check:
    if index not in range(len(check.setup.claimable)):
        raise Refusal("A check gets one reroll from Specializations, and this one has had it.")
    setup = replace(check.setup, specialization=check.setup.claimable[index], claimable=())
    return replace(check, setup=setup)


def _with_circumstances(check: Check, circumstances: Circumstances) -> Check:
    return replace(check, setup=replace(check.setup, circumstances=circumstances))


def grant_reroll(check: Check) -> Check:
    given = check.setup.circumstances
    return _with_circumstances(check, replace(given, rerolls=given.rerolls + 1))


def set_target_number(check: Check, target: int, dice: Dice) -> Check:
    given = check.setup.circumstances
    shift = within(say("A target number"), target, 1, SIDES - 1) - check.setup.unclamped
    return _roll_missing_dice(
        _with_circumstances(check, replace(given, adjustment=given.adjustment + shift)), dice
    )


def mark_intent(check: Check, intent: Intent, dice: Dice) -> Check:
    return _roll_missing_dice(
        _with_circumstances(check, replace(check.setup.circumstances, intent=intent)), dice
    )


def waive_status(check: Check, status: Name, dice: Dice) -> Check:
    """Lifts a status from a roll already made, and rolls any dice that it withheld."""
    given = check.setup.circumstances
    check = _with_circumstances(check, replace(given, waived=(*given.waived, status)))
    if status is Name.EXHAUSTION:
        pool = (Die(d.trail[:1]) if d.forced and len(d.trail) == 2 else d for d in check.dice)
        check = replace(check, dice=tuple(pool))
    return _roll_missing_dice(check, dice)


def waive_modifier(check: Check, index: int, dice: Dice) -> Check:
    """Lifts a circumstance from a roll already made. A reroll that it gave and is spent stays."""
    given = check.setup.circumstances
    source = given.modifiers[index].source
    left = tuple(replace(m, waived=m.waived or m.source == source) for m in given.modifiers)
    return _roll_missing_dice(_with_circumstances(check, replace(given, modifiers=left)), dice)


class Verdict(StrEnum):
    SUCCESS = N_("Success")
    FAILURE = N_("Failure")
    NO_PROGRESS = N_("No progress")

    @property
    def text(self) -> Term:
        return Term(self.value)


def opposed_verdict(active: int, opposition: int) -> Verdict:
    """Returns the active side's result, given each side's successes."""
    if active == opposition:
        return Verdict.NO_PROGRESS
    return Verdict.SUCCESS if active > opposition else Verdict.FAILURE
