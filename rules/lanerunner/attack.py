"""A saved attack, and its text form: `Attack Rifle (REF + Ballistics, damage 4)`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from rules import expression
from rules.clauses import extract_clauses, merge_details
from rules.errors import Refusal, Unknown, within
from rules.lanerunner.notation import Test, parse
from rules.lanerunner.phrases import scored
from rules.lanerunner.status import RULES, Name, Status
from rules.lanerunner.terms import (
    ATTRIBUTE_NAMES,
    DEFAULT_LOCATION,
    REROLL_LIMIT,
    DamageType,
    validate_label,
)
from rules.names import shown
from rules.text import (
    N_,
    Notation,
    Term,
    Text,
    bracketed,
    fold,
    join,
    plural,
    say,
    sentences,
    term,
    unfilled,
    whole_number,
)

BARE_EXAMPLE = say("Rifle (REF + Ballistics, damage 4)")
EXAMPLE = say("Attack {attack}", attack=BARE_EXAMPLE)
_DETAILS_HINT = say(
    "Beside its test, an attack can hold: "
    "vs DEX + Physical Mastery, damage d6+1, damage 3 + margin, thermal, Bleeding 1, rerolls 1, −2."
)
# The name of an attack that has none of its own.
UNNAMED = N_("An attack")
ATTACK_LIMIT = 12
DAMAGE_DICE_LIMIT = 20
DAMAGE_LIMIT = 400

_TYPE = "|".join(DamageType)
_DAMAGE = re.compile(
    rf"(?:(?P<early>{_TYPE}) )?(?:damage|dmg)[ :=]*(?P<after>.+?)(?: (?P<late>{_TYPE}))?"
    rf"|(?P<before>(?:[0-9]|d[0-9]).*?)(?: (?P<between>{_TYPE}))? (?:damage|dmg)"
    rf"(?: (?P<last>{_TYPE}))?"
)
_STATUS = re.compile(
    rf"(?P<name>{'|'.join(Name)})(?: (?P<attribute>[a-z]+))? ?(?P<level>[0-9]+)?"
    r"(?: (?:for )?(?P<rounds>[0-9]+) rounds?)?"
)


@dataclass(frozen=True)
class Attack:
    name: str
    test: Test
    # A number or dice, as /roll reads them. With `margin`, the lead in successes is added.
    damage: str = ""
    margin: bool = False
    type: DamageType = DamageType.PHYSICAL
    versus: Test | None = None
    status: Status | None = None
    rerolls: int = 0

    def __post_init__(self) -> None:
        validate_label(say("An attack's name"), self.name, r"^[:=]|[:=]$|[(),;|]")
        within(say("Rerolls"), self.rerolls, 0, REROLL_LIMIT)
        for test in filter(None, (self.test, self.versus)):
            validate_opposable(test)
        if self.damage:
            # Only its size is checked, so that a stored attack loads however its dice are read.
            validate_damage(self.damage, least=-expression.NUMBER_LIMIT)
        if self.status and self.status.name is Name.INSPIRED:
            raise Refusal("An attack cannot make its target Inspired.")

    @property
    def deals_damage(self) -> bool:
        return bool(self.damage or self.margin)

    @property
    def title(self) -> Text:
        return Term(UNNAMED) if self.name == UNNAMED else shown(self.name)

    @property
    def text(self) -> Text:
        """Its name and details, whose English `parse_attack` reads back."""
        details = (
            self.test,
            say("vs {test}", test=self.versus) if self.versus else "",
            _format_damage(self),
            "" if self.type is DamageType.PHYSICAL else self.type,
            _format_status(self.status) if self.status else "",
            say("rerolls {n}", n=self.rerolls) if self.rerolls else "",
        )
        return bracketed(self.title, join(", ", details))


def validate_opposable(test: Test) -> Test:
    """Refuses a test with no Attribute, since it is rolled at one tap, or with an [N]."""
    if not test.has_approach:
        raise Refusal("Name the Attribute too, as in REF + {test}.", test=test)
    if test.needed or test.collective:
        raise Refusal("In an attack the most successes win, so leave out the [N].")
    return test


@lru_cache(maxsize=256)  # Every sheet that is loaded asks again.
def validate_damage(damage: str, least: int = 1) -> str:
    """Refuses damage that can never be above 0, or that can be too high."""
    lowest, most = (
        expression.roll(expression.parse(damage), _LoadedDice(top)) for top in (False, True)
    )
    dice = sum(len(each.faces) for each in most)
    within(say("The number of damage dice"), dice, 0, DAMAGE_DICE_LIMIT)
    highest = sum(max(low.total, high.total) for low, high in zip(lowest, most, strict=True))
    within(say("Damage, at its highest,"), highest, least, DAMAGE_LIMIT)
    return damage


@dataclass(frozen=True)
class _LoadedDice:
    """Dice that always roll their highest face, or always 1."""

    top: bool

    def roll(self, sides: int) -> int:
        return sides if self.top else 1


def _format_damage(attack: Attack) -> Text:
    amount = join(
        " + ", [attack.damage and Notation(attack.damage), say("margin") if attack.margin else ""]
    )
    return say("damage {amount}", amount=amount) if amount else ""


def _format_status(status: Status) -> Text:
    if status.name is Name.AFFLICTED:
        return scored(status.name, status.level)
    if status.rounds == 1:
        return status.label
    return plural(
        status.rounds, "{status} for {n} round", "{status} for {n} rounds", status=status.label
    )


def parse_attack(text: str) -> Attack:
    """Parses one attack as a sheet writes it. The word Attack is optional."""
    rest, clauses = extract_clauses(
        re.sub(r"(?i)^\s*(?:attack\b(?!\s*\())?", "Attack ", text), "attack", BARE_EXAMPLE
    )
    if len(clauses) != 1 or rest.strip(", \n") or not clauses[0].name:
        raise Refusal("Write one attack, with its name first: {example}.", example=BARE_EXAMPLE)
    return build_attack(clauses[0].name, clauses[0].details)


def build_attack(name: str, details: Iterable[str]) -> Attack:
    """Builds an attack from the details in its brackets, which come in any order."""
    found = merge_details(name, details, _parse_detail)
    if "test" not in found:
        raise Refusal(
            "{name} needs a test, as in {example}.", name=name or Term(UNNAMED), example=EXAMPLE
        )
    test = found.pop("test")
    return Attack(name, replace(test, modifier=test.modifier + found.pop("modifier", 0)), **found)


def _parse_detail(typed: str) -> dict[str, Any]:
    """Returns the fields that one detail sets, such as `damage d6` or `Bleeding 1`."""
    text = fold(typed)
    if versus := re.match(r"(?:vs\b\.?|versus\b|against\b):?", typed, re.IGNORECASE):
        return {"versus": parse(typed[versus.end() :])}
    if damage_type := re.fullmatch(rf"({_TYPE})(?: damage)?", text):
        return {"type": DamageType(damage_type[1])}
    if damage := _DAMAGE.fullmatch(text):
        named = damage["early"] or damage["late"] or damage["between"] or damage["last"]
        amount = _parse_damage(damage["after"] or damage["before"])
        return amount | ({"type": DamageType(named)} if named else {})
    if re.fullmatch(r"\+ ?margin", text):
        return {"margin": True}
    if rerolls := re.fullmatch(r"rerolls?[ :=]*([0-9]+)|([0-9]+) rerolls?", text):
        return {"rerolls": whole_number(say("Rerolls"), rerolls[1] or rerolls[2])}
    if re.fullmatch(r"[+-] ?[0-9]+", text):
        return {"modifier": whole_number(say("A modifier"), text)}
    if status := _STATUS.fullmatch(text):
        harmless = status["level"] == "0" and status["name"] != Name.SUFFOCATION
        return {} if harmless else {"status": _parse_status(status)}
    try:
        return {"test": parse(typed)}
    except Refusal as refusal:
        error_type = Unknown if isinstance(refusal, Unknown) else Refusal
        raise error_type(sentences(refusal.text, _DETAILS_HINT)) from None


def _parse_damage(text: str) -> dict[str, Any]:
    rest, margins = re.subn(r"^margin(?: ?\+ ?|$)| ?\+ ?margin$", "", text, count=1)
    damage = (
        "" if rest in ("", "0") else expression.written(expression.parse(validate_damage(rest)))
    )
    return {"damage": damage} | ({"margin": True} if margins else {})


def _parse_status(found: re.Match[str]) -> Status:
    name = Name(found["name"])
    if RULES[name].levels and RULES[name].usual_level is None and not found["level"]:
        raise Refusal("Give {status} its level, as in {status} 1.", status=name)
    if found["rounds"] and name is not Name.STUNNED:
        raise Refusal("{status} has no duration.", status=name)
    usual = RULES[name].usual_level
    level = whole_number(say("A level"), found["level"] or str(1 if usual is None else usual))
    rounds = whole_number(say("A duration"), found["rounds"] or "1")
    attribute = found["attribute"] and term(
        unfilled("There is no Attribute called {name}."), found["attribute"], ATTRIBUTE_NAMES
    )
    # Afflicted takes its type and location from each hit.
    damage_type, at = (
        (DamageType.PHYSICAL, DEFAULT_LOCATION) if name is Name.AFFLICTED else (None, "")
    )
    return Status(name, level, attribute or None, damage_type, at, rounds, rounds)
