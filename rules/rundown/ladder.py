"""Obstacle ladders, and the text that a GM writes them in."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.errors import Refusal
from rules.rundown.dice import SKILL_NAMES, Skill
from rules.text import bounded, candidates, clean_name, fold, quote, term

RUNGS = 6
OBSTACLE_LIMIT = 200
EXAMPLE = "Night market | toll | crowded | tilt prey"


class Side(StrEnum):
    PREY = "prey"
    PURSUERS = "pursuers"


class Terrain(StrEnum):
    FOOT = "foot"
    VEHICLE = "vehicle"
    SPINNER = "spinner"

    @property
    def skill(self) -> Skill:
        return Skill.MOBILITY if self is Terrain.FOOT else Skill.DRIVING

    @property
    def start(self) -> int:
        return 5 if self is Terrain.SPINNER else 4

    @property
    def rate(self) -> int:
        """Half-points of Collateral for each one generated."""
        return {Terrain.FOOT: 2, Terrain.VEHICLE: 4, Terrain.SPINNER: 1}[self]


@dataclass(frozen=True)
class Rung:
    obstacle: str
    toll: bool = False
    # The Toll's skill, if it is not the layer's own.
    skill: Skill | None = None
    tilt: Side | None = None
    crowded: bool = False

    def __post_init__(self) -> None:
        clean_name(self.obstacle, "An obstacle", OBSTACLE_LIMIT)

    @property
    def marks(self) -> list[str]:
        toll = f"Toll {self.skill.label}" if self.skill else "Toll"
        marks = (self.toll and toll, self.crowded and "crowded", self.tilt and f"Tilt {self.tilt}")
        return [mark for mark in marks if mark]

    def __str__(self) -> str:
        return " | ".join((self.obstacle, *self.marks))


@dataclass(frozen=True)
class Ladder:
    rungs: tuple[Rung, ...]

    def __post_init__(self) -> None:
        if len(self.rungs) != RUNGS:
            raise Refusal(f"A ladder has {RUNGS} rungs, one a line; this has {len(self.rungs)}.")

    def __str__(self) -> str:
        return "\n".join(f"{number}. {rung}" for number, rung in enumerate(self.rungs, 1))


_MARK = re.compile(
    r"(?P<crowded>crowded|crowd|c)"
    r"|toll(?:[ :]+\(?(?P<skill>[a-z -]+)\)?)?"
    r"|(?:tilt[ :]+(?:to )?(?:the )?)?(?P<tilt>prey|pursuers?)"
    r"|no (?:toll|tilt)|none|-|"
)


def _loses_a_mark(rung: Rung) -> bool:
    """Whether a mark is set off by other punctuation than |, and would pass for scenery."""
    text = fold(rung.obstacle)
    _, *parts = re.split(r"[,;.:/()\[\]]| -|- ", text)
    words = [part.strip().partition(" ")[::2] for part in parts]
    toll = any(
        first == "toll" and (not rest or candidates(rest, SKILL_NAMES)) for first, rest in words
    )
    tilt = re.search(r"\btilt:? (to )?(the )?(prey|pursuer)", text)
    said = ((toll, rung.toll), (("crowded", "") in words, rung.crowded), (tilt, rung.tilt))
    return any(written and not read for written, read in said)


def parse_rung(line: str) -> Rung:
    line, crowded = re.subn(r"\[c\]", "", bounded("A rung", line, 400), flags=re.IGNORECASE)
    obstacle, *cells = re.split(r"[|\t]", line.strip(" |"))
    obstacle = clean_name(re.sub(r"^\s*[1-6][.):] ", "", obstacle), "An obstacle", OBSTACLE_LIMIT)
    rung = Rung(obstacle, crowded=bool(crowded))
    for mark in (fold(part) for cell in cells for part in re.split("[,;]", cell)):
        match = _MARK.fullmatch(mark)
        if (
            match is None
            or (match["tilt"] and rung.tilt)
            or (mark.startswith("toll") and rung.toll)
        ):
            raise Refusal(
                f"I cannot read {quote(mark)} on the rung {quote(obstacle)}. A rung takes each "
                "of these once: toll (with a skill, if you like), crowded, tilt prey or pursuers."
            )
        if match["crowded"]:
            rung = replace(rung, crowded=True)
        elif match["tilt"]:
            rung = replace(rung, tilt=Side.PREY if match["tilt"] == "prey" else Side.PURSUERS)
        elif mark.startswith("toll"):
            skill = term("skill", match["skill"], SKILL_NAMES) if match["skill"] else None
            rung = replace(rung, toll=True, skill=skill)
    if _loses_a_mark(rung):
        raise Refusal(f"In {quote(line)}, put a | before each mark, as in: {EXAMPLE}")
    return rung


def parse_ladder(text: str) -> Ladder:
    """Six lines, or one line with semicolons, since a slash option cannot hold line breaks."""
    lines = [line for line in bounded("A ladder", text, 4000).splitlines() if line.strip()]
    if len(lines) == 1:
        lines = [part for part in lines[0].split(";") if part.strip()]
    return Ladder(tuple(map(parse_rung, lines)))
