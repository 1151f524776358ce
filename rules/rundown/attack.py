"""A saved attack, and parsing one: `Attack Blaster (Firearms, damage 2, crit d12)`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.clauses import extract_clauses, merge_details
from rules.errors import Refusal, within
from rules.names import shown
from rules.rundown.dice import Skill, check_sizes, parse_rating, parse_skill
from rules.text import Text, bracketed, clean_name, fold, join, say, straighten, whole_number

# By itself, and as an entry among stats.
LONE_EXAMPLE = say("Blaster (Firearms, damage 2, crit d12)")
EXAMPLE = say("Attack {attack}", attack=LONE_EXAMPLE)
ATTACK_LIMIT = 12
NAME_LIMIT = 40
DAMAGE_LIMIT = 20
_NAME, _DAMAGE = say("An attack's name"), say("An attack's damage")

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
        clean_name(self.name, _NAME, NAME_LIMIT)
        if re.search(r"^[:=]|[:=]$|[(),;|、]", straighten(self.name)):
            raise Refusal("An attack's name takes no brackets, commas, semicolons or bars.")
        within(_DAMAGE, self.damage, 1, DAMAGE_LIMIT)
        check_sizes(*([] if self.crit is None else [self.crit]))

    @property
    def text(self) -> Text:
        """The attack as an entry among stats, which `parse_attack` reads."""
        return say("Attack {attack}", attack=self.label)

    @property
    def label(self) -> Text:
        """Its name and details."""
        details = (
            self.skill,
            say("vs {skill}", skill=self.versus) if self.versus else "",
            say("damage {n}", n=self.damage),
            say("crit d{size}", size=self.crit) if self.crit else "",
        )
        return bracketed(shown(self.name), join(", ", details))


def parse_attack(text: str) -> Attack:
    """Parses one attack, with or without the word Attack in front."""
    typed = re.sub(r"^\s*attack\b(?! *\()", "", text, flags=re.IGNORECASE)
    entry = f"Attack {typed.strip()}"  # Not shown.
    rest, clauses = extract_clauses(entry, "attack", EXAMPLE)
    if len(clauses) != 1 or rest.strip(" ,\n"):
        raise Refusal("Write one attack, like this: {example}", example=LONE_EXAMPLE)
    return parse_details(clauses[0].name, clauses[0].details)


def parse_details(name: str, details: Iterable[str]) -> Attack:
    """Builds an attack from the parts in its brackets, which come in any order."""
    name = clean_name(name, _NAME, NAME_LIMIT)
    # "Hand-to-Hand vs Mobility" is two parts, with or without a comma.
    parts = (part for each in details for part in re.split(r" (?=vs\b|versus\b)", fold(each)))
    found = merge_details(name, parts, _parse_detail)
    if "skill" not in found or "damage" not in found:
        raise Refusal(
            "{name} needs a skill and its damage, as in: {example}", name=name, example=EXAMPLE
        )
    return Attack(name, **found)


def _parse_detail(text: str) -> dict[str, Any]:
    match = _DETAIL.fullmatch(text)
    if match is None:
        advice = say(
            "Write it like this, adding vs and a skill to oppose it: {example}", example=EXAMPLE
        )
        return {"skill": parse_skill(text, advice)}
    if match["versus"]:
        return {"versus": parse_skill(match["versus"])}
    if match["crit"]:
        return {"crit": None if match["crit"] in ("0", "none") else parse_rating(match["crit"])}
    return {"damage": whole_number(_DAMAGE, match["damage"] or match["early"])}
