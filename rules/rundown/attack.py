"""A saved attack, and parsing one: `Attack Blaster (Firearms, damage 2, crit d12)`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.clauses import extract_clauses, merge_details
from rules.errors import Refusal, within
from rules.rundown.dice import Skill, check_sizes, parse_rating, parse_skill
from rules.text import clean_name, fold, straighten, whole_number

EXAMPLE = "Attack Blaster (Firearms, damage 2, crit d12)"
ATTACK_LIMIT = 12
NAME_LIMIT = 40
DAMAGE_LIMIT = 20

_DETAIL = re.compile(
    r"(?:damage|dmg)[ :=]*(?P<damage>.+)|(?P<early>[0-9]+) ?(?:damage|dmg)"
    r"|crit(?:ical)?(?: die)?[ :=]*(?P<crit>.+)"
    r"|(?:vs\.?|versus) (?P<versus>.+)"
)


@dataclass(frozen=True)
class Attack:
    name: str
    skill: Skill
    damage: int
    # The size of its crit die. With none, the GM rolls for a critical injury.
    crit: int | None = None
    # What the target rolls against it, if it is opposed.
    versus: Skill | None = None

    def __post_init__(self) -> None:
        clean_name(self.name, "An attack's name", NAME_LIMIT)
        if re.search(r"^[:=]|[:=]$|[(),;|、]", straighten(self.name)):
            raise Refusal("An attack's name takes no brackets, commas, semicolons or bars.")
        within("An attack's damage", self.damage, 1, DAMAGE_LIMIT)
        check_sizes(*([] if self.crit is None else [self.crit]))

    @property
    def details(self) -> str:
        """The text in its brackets, as `parse_details` reads it."""
        parts = (
            self.skill.label,
            f"vs {self.versus.label}" if self.versus else "",
            f"damage {self.damage}",
            f"crit d{self.crit}" if self.crit else "",
        )
        return ", ".join(filter(None, parts))

    def __str__(self) -> str:
        return f"{self.name} ({self.details})"


def parse_attack(text: str) -> Attack:
    """Parses one attack, with or without the word Attack in front."""
    typed = re.sub(r"^\s*attack\b(?! *\()", "", text, flags=re.IGNORECASE)
    rest, clauses = extract_clauses(f"Attack {typed.strip()}", "attack", EXAMPLE)
    if len(clauses) != 1 or rest.strip(" ,\n"):
        raise Refusal(f"Write one attack, like this: {EXAMPLE.removeprefix('Attack ')}")
    return parse_details(clauses[0].name, clauses[0].details)


def parse_details(name: str, details: Iterable[str]) -> Attack:
    """Builds an attack from the parts in its brackets, which come in any order."""
    name = clean_name(name, "An attack's name", NAME_LIMIT)
    # "Hand-to-Hand vs Mobility" is two parts, with or without a comma.
    parts = (part for each in details for part in re.split(r" (?=vs\b|versus\b)", fold(each)))
    found = merge_details(name, parts, _parse_detail)
    if "skill" not in found or "damage" not in found:
        raise Refusal(f"{name} needs a skill and its damage, as in: {EXAMPLE}")
    return Attack(name, **found)


def _parse_detail(text: str) -> dict[str, Any]:
    match = _DETAIL.fullmatch(text)
    if match is None:
        advice = f"Write it like this, adding vs and a skill to oppose it: {EXAMPLE}"
        return {"skill": parse_skill(text, advice)}
    if match["versus"]:
        return {"versus": parse_skill(match["versus"])}
    if match["crit"]:
        return {"crit": None if match["crit"] in ("0", "none") else parse_rating(match["crit"])}
    return {"damage": whole_number("An attack's damage", match["damage"] or match["early"])}
