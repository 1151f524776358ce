"""Damage and Stress: through protection and Stamina, into an Attribute and its critical save."""

from dataclasses import dataclass, replace
from typing import Literal

from rules import expression
from rules.circumstances.modifiers import Modifiers
from rules.dice import Dice
from rules.errors import Refusal, within
from rules.events import Outcome, happened
from rules.hardware import inventory, protection, recovery, save, wounds
from rules.hardware.attributes import Attribute, score_text
from rules.hardware.events.harm import (
    Bled,
    CriticalIgnored,
    FellToZero,
    Injured,
    Killed,
    Mugged,
    Protected,
    PutOut,
    Saved,
    Shaken,
    Snapped,
    StateGained,
    Verdict,
)
from rules.hardware.events.recovery import Stabilized, Unhealed
from rules.hardware.events.sheet import Rolled, ScoreNow, StaminaNow
from rules.hardware.items import Item, Severity
from rules.hardware.profile import DIE_SIZES, Cause, Effect
from rules.hardware.protection import Reach
from rules.hardware.sheet import Sheet
from rules.hardware.stance import Feature, State
from rules.text import Notation, Text, listing, quote, say

AMOUNT_LIMIT = 999


@dataclass(frozen=True)
class Harm:
    amount: int
    sort: Literal["damage", "Stress"] = "damage"
    cover: int = 0
    # Harm outside combat comes straight off this Attribute.
    direct: Attribute | None = None
    # How the amount was rolled, or the hack that it comes from.
    working: Text = ""
    hack: str = ""
    cause: Cause = ""
    # These four are set by attacks. `source` holds the attacker's special rules.
    reach: Reach = ""
    piercing: bool = False
    lethal: bool = True
    source: tuple[Feature, ...] = ()

    def __post_init__(self) -> None:
        within(say("The amount"), self.amount, 0, AMOUNT_LIMIT)
        within(say("Cover"), self.cover, 0, 2)
        if self.cover and self.direct:
            raise Refusal("Direct harm ignores Cover. Leave one of the two out.")

    @property
    def text(self) -> Text:
        if self.direct:
            return say("{n} {attribute} lost", n=self.amount, attribute=self.direct)
        if self.sort == "Stress":
            return say("{n} Stress", n=self.amount)
        return say("{n} damage", n=self.amount)


def roll_amount(text: str, dice: Dice) -> tuple[int, Text]:
    """Returns a typed amount, rolled, and its working. Of dice joined by +, the highest counts."""
    terms = expression.parse(text)
    if any(term.negative and term.sides for term in terms):
        raise Refusal(
            "I cannot read {typed} as harm. Write a number, d6, or d8+d8.", typed=quote(text)
        )
    within(say("The number of dice"), sum(term.count for term in terms if term.sides), 0, 20)
    rolled = expression.roll(terms, dice)
    attacks = [each for each in rolled if each.term.sides]
    amount = max((a.total for a in attacks), default=0) + sum(
        r.total for r in rolled if not r.faces
    )
    if not attacks:
        return within(say("The amount"), amount, 1, AMOUNT_LIMIT), ""
    written = Notation(expression.written(terms))
    faces = ["+".join(map(str, attack.faces)) for attack in attacks]
    if faces[1:]:
        return max(0, amount), say(
            "{dice} rolls {faces}, and the highest counts", dice=written, faces=listing(faces)
        )
    return max(0, amount), say("{dice} rolls {faces}", dice=written, faces=faces[0])


def parse_die(text: str) -> int:
    """Reads the size of a Module's or a Trigger's die, from `d6`, `1d6` or `6`."""
    first, *rest = expression.parse(text)
    size = first.sides or first.count
    if rest or first.negative or (first.sides and first.count != 1) or size not in DIE_SIZES:
        raise Refusal("Give one die, such as d6 or d8, not {typed}.", typed=quote(text))
    return size


def injury_for(sort: wounds.Sort, amount: int, cause: Cause = "") -> Item:
    """Returns the Wound or Strain that a hit of that size leaves."""
    return wounds.make_injury(sort, Severity.of(amount), cause)


@dataclass(frozen=True)
class Harmed:
    outcome: Outcome[Sheet]
    # The worst result, such as "Dead". Empty if only points were lost.
    verdict: Text = ""
    # An NPC's reason to check morale.
    morale: Literal["", "lone foe", "stress"] = ""


def apply_protection(sheet: Sheet, harm: Harm) -> Protected:
    if harm.sort == "Stress":
        damping = protection.damping(sheet)
        return Protected(max(0, harm.amount - damping), damping=damping)
    armor = 0 if harm.piercing else protection.armor(sheet, harm.reach)
    guard, points = protection.extra_armor(sheet, harm.reach)
    taken = max(0, harm.amount - harm.cover - armor)
    return Protected(taken, armor, harm.cover, guard=guard if points and armor else "")


def apply_harm(sheet: Sheet, harm: Harm, dice: Dice, *, npc: bool) -> Harmed:
    """Applies damage or Stress to a sheet, with any critical save that follows."""
    if harm.direct:
        outcome = _lose_attribute(Outcome(sheet), harm.direct, harm.amount)
    else:
        outcome = _harm_through_stamina(sheet, harm, dice, npc)
    if outcome.sheet.scores[Attribute.BOD] != sheet.scores[Attribute.BOD]:
        outcome = outcome.followed_by(_apply_adrenal_booster(outcome.sheet, dice))
    worst = [event.verdict for event in outcome.events if isinstance(event, Verdict)]
    if not npc or worst:
        return Harmed(outcome, worst[-1] if worst else "")
    if outcome.of(Shaken):
        return Harmed(outcome, morale="stress")
    spent = sheet.stamina.current and not outcome.sheet.stamina.current
    return Harmed(outcome, morale="lone foe" if spent else "")


def _harm_through_stamina(sheet: Sheet, harm: Harm, dice: Dice, npc: bool) -> Outcome[Sheet]:
    protected, physical = apply_protection(sheet, harm), harm.sort == "damage"
    hit = replace(sheet, stamina=sheet.stamina.plus(-protected.taken))
    if physical and protected.taken:
        hit = hit.with_stance(hit.stance.ending(Effect.CAMO))
    outcome = happened(hit, protected, StaminaNow(hit.stamina))
    if protected.taken <= sheet.stamina.current:
        return outcome
    attribute = Attribute.BOD if physical else Attribute.CTR
    excess, body = protected.taken - sheet.stamina.current, sheet.scores[attribute].current
    if not harm.lethal and excess >= body:
        outcome = _lose_attribute(outcome, attribute, body - 1)
        return outcome.followed_by(put_out(outcome.sheet, "subdued"))
    outcome = _lose_attribute(outcome, attribute, excess)
    if outcome.of(FellToZero):
        return outcome
    if physical and Feature.HARDENED in sheet.features and protection.armor(sheet):
        return outcome.plus(CriticalIgnored())
    saved = make_save(outcome.sheet, attribute, dice)
    outcome = outcome.followed_by(saved)
    if save_passed(saved):
        return outcome
    critical = _critical_damage if physical else _critical_stress
    return outcome.followed_by(critical(outcome.sheet, harm, protected.taken, dice, npc))


def make_save(
    sheet: Sheet,
    attribute: Attribute,
    dice: Dice,
    difficulty: save.Difficulty | None = None,
    modifiers: Modifiers = (),
) -> Outcome[Sheet]:
    """Rolls a save on a sheet's Attribute. Whoever lacks the Attribute fails, with no die."""
    pool, unrolled = sheet.scores[attribute], save.Save(0, ())
    rolled = save.roll(pool.current, dice, difficulty, modifiers) if pool.maximum else unrolled
    outcome = happened(sheet, Saved(attribute, rolled))
    return (
        outcome.plus(Snapped()) if would_snap(sheet, attribute) and not rolled.passed else outcome
    )


def would_snap(sheet: Sheet, attribute: Attribute) -> bool:
    """Returns whether failing that save would set off their Lethal Strain."""
    return attribute is Attribute.CTR and bool(sheet.active_injury("strain", Severity.LETHAL))


def save_passed(outcome: Outcome[Sheet]) -> bool:
    return outcome.of(Saved)[-1].save.passed


def evasion_difficulty(sheet: Sheet) -> save.Difficulty | None:
    """Returns the difficulty of an AGL save to escape harm."""
    return "easy" if sheet.has(Effect.CHRONOWARE) else None


def put_out(sheet: Sheet, how: Literal["fled", "routed", "subdued"]) -> Outcome[Sheet]:
    return happened(sheet.with_stance(replace(sheet.stance, out=how)), PutOut(how))


def _lose_attribute(outcome: Outcome[Sheet], attribute: Attribute, amount: int) -> Outcome[Sheet]:
    pool = outcome.sheet.scores[attribute].plus(-amount)
    outcome = outcome.plus(
        ScoreNow(attribute, pool), sheet=outcome.sheet.with_score(attribute, pool)
    )
    return outcome if pool.current or not pool.maximum else outcome.plus(FellToZero(attribute))


def _critical_stress(
    sheet: Sheet, harm: Harm, taken: int, _dice: Dice, npc: bool
) -> Outcome[Sheet]:
    if npc:
        return happened(sheet, Shaken())
    return _add_injury(
        replace(sheet, critical_stress=True), injury_for("strain", taken, harm.cause)
    )


def _critical_damage(sheet: Sheet, harm: Harm, taken: int, dice: Dice, npc: bool) -> Outcome[Sheet]:
    doomed = npc or sheet.active_injury("wound", Severity.LETHAL)
    if Feature.SQUAD in sheet.features or (doomed and not harm.lethal):
        return put_out(sheet, "routed" if Feature.SQUAD in sheet.features else "subdued")
    if doomed:
        killed = Killed("critical damage" if npc else "lethal wound")
        return happened(replace(sheet, killed=True), killed)
    marked = _apply_threat_features(replace(sheet, critical_damage=True), harm.source, dice)
    wound = _add_injury(marked.sheet, injury_for("wound", taken, harm.cause))
    return wound.plus(*marked.events)


def _add_injury(sheet: Sheet, item: Item) -> Outcome[Sheet]:
    return happened(sheet, Injured(item)).followed_by(inventory.add_burdens(sheet, [item]))


def _apply_threat_features(sheet: Sheet, source: tuple[Feature, ...], dice: Dice) -> Outcome[Sheet]:
    """Applies what some threats' special rules add to the Critical Damage that they deal."""
    outcome = Outcome(sheet)
    loot = [at for at, i in enumerate(sheet.items) if not i.burden and i.profile.form != "vehicle"]
    if Feature.MUGGER in source and loot:
        at = loot[dice.roll(len(loot)) - 1 if loot[1:] else 0]
        outcome = happened(inventory.remove_item(sheet, at), Mugged(sheet.items[at]))
    if Feature.BLOODLETTER in source:
        outcome = outcome.plus(Bled(), sheet=replace(outcome.sheet, deprived=True))
    if Feature.HIJACKER in source:
        hijacked = outcome.sheet.with_stance(sheet.stance.gaining(State.HIJACKED))
        outcome = outcome.plus(StateGained(State.HIJACKED), sheet=hijacked)
    return outcome


def _apply_adrenal_booster(sheet: Sheet, dice: Dice) -> Outcome[Sheet]:
    booster = sheet.has(Effect.ADRENAL)
    if not booster or sheet.dead or sheet.is_deprived or sheet.stamina == sheet.stamina.refilled():
        return Outcome(sheet)
    face = dice.roll(6)
    rolled = happened(sheet, Rolled(6, (face,), booster.name))
    return rolled.followed_by(recovery.regain(sheet, face))


def cap_direct_harm(harm: Harm, sheet: Sheet) -> Harm:
    """Caps direct harm at what is left of the Attribute."""
    left = sheet.scores[harm.direct].current if harm.direct else harm.amount
    return replace(harm, amount=min(harm.amount, left))


def describe_loss(before: Sheet, after: Sheet) -> Text:
    """Describes the Attribute that harm reached, or else Stamina, as it stands afterwards."""
    reached = (a for a in Attribute if after.scores[a] != before.scores[a])
    return next((score_text(a, after.scores[a]) for a in reached), score_text(None, after.stamina))


def hack_works(before: Sheet, after: Sheet) -> bool:
    """Returns whether a hack works: its target lost something, or has no ST or CTR to lose."""

    def left(sheet: Sheet) -> int:
        return sheet.stamina.current + sheet.scores[Attribute.CTR].current

    return left(after) < left(before) or after.scores != before.scores or not left(before)


def stabilize(sheet: Sheet, remedy: Literal["medkit", "drugs"] | None) -> Outcome[Sheet]:
    """Ends Critical Damage or Critical Stress. With no remedy named, ends whichever they have."""
    if sheet.dead:
        raise Refusal("They are dead. Only the Admin's /character set changes that.")
    outcome = Outcome(sheet)
    if sheet.critical_damage and remedy != "drugs":
        outcome = happened(replace(sheet, critical_damage=False), Stabilized("medkit"))
    if sheet.critical_stress and remedy != "medkit":
        outcome = outcome.plus(
            Stabilized("drugs"), sheet=replace(outcome.sheet, critical_stress=False)
        )
    if not outcome.events:
        raise Refusal(
            "There is nothing to treat. Medkits end Critical Damage, and drugs Critical Stress."
        )
    return outcome.plus(Unhealed())
