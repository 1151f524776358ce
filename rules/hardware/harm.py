"""Damage and Stress: through protection and Stamina, into an Attribute and its critical save."""

from dataclasses import dataclass, replace
from typing import Literal

from rules import expression
from rules.dice import Dice
from rules.errors import Refusal, within
from rules.events import Outcome, told
from rules.hardware import inventory, save
from rules.hardware.sheet import AT_ZERO, DIE_SIZES, Attribute, Item, Sheet
from rules.text import quote

AMOUNT_LIMIT = 999
_SEVERITIES = ("Superficial", "Minor", "Serious", "Major", "Critical", "Lethal")


@dataclass(frozen=True)
class Harm:
    amount: int
    sort: Literal["damage", "Stress"] = "damage"
    cover: int = 0
    # Harm outside combat comes straight off this Attribute.
    direct: Attribute | None = None
    # How the amount was rolled, or the hack that it comes from.
    working: str = ""
    hack: str = ""

    def __post_init__(self) -> None:
        within("The amount", self.amount, 0, AMOUNT_LIMIT)
        within("Cover", self.cover, 0, 2)
        if self.cover and self.direct:
            raise Refusal("Direct harm ignores Cover. Leave one of the two out.")

    def __str__(self) -> str:
        return f"{self.amount} {f'{self.direct.name} lost' if self.direct else self.sort}"


def roll_amount(text: str, dice: Dice) -> tuple[int, str]:
    """A number or dice, and its working. Dice joined by + are attacks, and the highest counts."""
    terms = expression.parse(text)
    if any(term.negative and term.sides for term in terms):
        raise Refusal(f"I cannot read {quote(text)} as harm. Write a number, d6, or d8+d8.")
    within("The number of dice", sum(term.count for term in terms if term.sides), 0, 20)
    rolled = expression.roll(terms, dice)
    attacks = [each for each in rolled if each.term.sides]
    amount = max((a.total for a in attacks), default=0) + sum(
        r.total for r in rolled if not r.faces
    )
    if not attacks:
        return within("The amount", amount, 1, AMOUNT_LIMIT), ""
    faces = " and ".join("+".join(map(str, attack.faces)) for attack in attacks)
    highest = ", and the highest counts" if len(attacks) > 1 else ""
    return max(0, amount), f"{expression.written(terms)} rolls {faces}{highest}."


def parse_die(text: str) -> int:
    """The size of a Module's or a Trigger's die, from `d6`, `1d6` or `6`."""
    first, *rest = expression.parse(text)
    size = first.sides or first.count
    if rest or first.negative or (first.sides and first.count != 1) or size not in DIE_SIZES:
        raise Refusal(f"Give one die, such as d6 or d8, not {quote(text)}.")
    return size


def severity(amount: int) -> str:
    return _SEVERITIES[min((max(amount, 1) - 1) // 2, len(_SEVERITIES) - 1)]


def scar(sort: Literal["wound", "strain"], amount: int) -> Item:
    return Item(f"{severity(amount)} {sort.title()}", sort)


@dataclass(frozen=True)
class Harmed:
    outcome: Outcome[Sheet]
    # The worst that came of it, if more than lost points.
    verdict: str = ""
    # An NPC's reason to check morale.
    morale: Literal["", "lone foe", "stress"] = ""


def suffer(sheet: Sheet, harm: Harm, dice: Dice, *, npc: bool) -> Harmed:
    if harm.direct:
        return _lose(Outcome(sheet), harm.direct, harm.amount)
    physical = harm.sort == "damage"
    stops = {"Armor": sheet.armor, "Cover": harm.cover} if physical else {"Damping": sheet.damping}
    taken = max(0, harm.amount - sum(stops.values()))
    outcome = Outcome(sheet)
    if said := " and ".join(f"{name} {points}" for name, points in stops.items() if points):
        outcome = outcome.note(f"After {said}: {taken}.", f"{taken} gets through.")
    stamina = sheet.stamina.plus(-taken)
    outcome = outcome.then(replace(sheet, stamina=stamina), f"ST {stamina}.", "")
    harmed = Harmed(outcome)
    if excess := max(0, taken - sheet.stamina.current):
        attribute = Attribute.BOD if physical else Attribute.CTR
        harmed = _lose(outcome, attribute, excess)
        if not harmed.verdict:
            harmed = _critical_save(harmed.outcome, attribute, taken, dice, npc=npc)
    spent = npc and sheet.stamina.current and not stamina.current
    if spent and not harmed.verdict and not harmed.morale:
        return replace(harmed, morale="lone foe")
    return harmed


def _lose(outcome: Outcome[Sheet], attribute: Attribute, amount: int) -> Harmed:
    pool = outcome.sheet.scores[attribute].plus(-amount)
    outcome = outcome.then(
        outcome.sheet.with_score(attribute, pool), f"{attribute.name} {pool}.", ""
    )
    return Harmed(outcome, "" if pool.current else AT_ZERO[attribute])


def _critical_save(
    outcome: Outcome[Sheet], attribute: Attribute, taken: int, dice: Dice, *, npc: bool
) -> Harmed:
    sheet, physical = outcome.sheet, attribute is Attribute.BOD
    rolled = save.roll(sheet.scores[attribute].current, dice)
    outcome = outcome.note(f"The {attribute.name} save {rolled}: {rolled.verdict}.")
    if rolled.passed:
        return Harmed(outcome)
    if npc and physical:
        return Harmed(
            outcome.then(replace(sheet, killed=True), "Critical Damage kills an NPC."), "Dead"
        )
    if npc:
        return Harmed(outcome, morale="stress")
    if physical:
        item, sheet, said = scar("wound", taken), replace(sheet, critical_damage=True), "Damage"
    else:
        item, sheet, said = scar("strain", taken), replace(sheet, critical_stress=True), "Stress"
    outcome = outcome.note(f"Critical {said}: a {item.name} fills a slot.")
    return Harmed(outcome.followed_by(inventory.burden(sheet, [item])), item.name)


def worst_hit(before: Sheet, after: Sheet) -> str:
    """The Attribute that harm reached, or else Stamina, as it now stands."""
    reached = (a for a in Attribute if after.scores[a] != before.scores[a])
    return next((f"{a.name} {after.scores[a]}" for a in reached), f"ST {after.stamina}")


def hack_works(before: Sheet, after: Sheet) -> bool:
    """It does if its target loses ST or CTR, or has neither to lose."""

    def left(sheet: Sheet) -> int:
        return sheet.stamina.current + sheet.scores[Attribute.CTR].current

    return left(after) < left(before) or not left(before)


def stabilize(sheet: Sheet, remedy: Literal["medkit", "drugs"] | None) -> Outcome[Sheet]:
    """With no remedy named, whichever is needed."""
    if sheet.dead:
        raise Refusal("They are dead. Only the Admin's /character set changes that.")
    outcome = Outcome(sheet)
    if sheet.critical_damage and remedy != "drugs":
        outcome = told(replace(sheet, critical_damage=False), "A medkit ends the Critical Damage.")
    if sheet.critical_stress and remedy != "medkit":
        outcome = outcome.then(
            replace(outcome.sheet, critical_stress=False), "Drugs end the Critical Stress."
        )
    if not outcome.events:
        raise Refusal(
            "There is nothing to treat. Medkits end Critical Damage, and drugs Critical Stress."
        )
    return outcome.note("Nothing is healed, and the slot stays full.")
