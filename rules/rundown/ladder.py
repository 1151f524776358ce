"""Obstacle ladders and their rungs, sides and terrains, and parsing a ladder from text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.errors import Refusal
from rules.rundown import rung_marks
from rules.rundown.dice import Skill
from rules.text import N_, Term, Text, bounded, clean_name, fold, join, quote, say, tidy

RUNGS = 6
OBSTACLE_LIMIT = 200
_OBSTACLE = say("An obstacle")


class Side(StrEnum):
    PREY = N_("prey")
    PURSUERS = N_("pursuers")

    @property
    def text(self) -> Text:
        return Term(self.value)

    @property
    def heading(self) -> Text:
        return say("Prey") if self is Side.PREY else say("Pursuers")


class Terrain(StrEnum):
    FOOT = N_("foot")
    VEHICLE = N_("vehicle")
    SPINNER = N_("spinner")

    @property
    def text(self) -> Text:
        return Term(self.value)

    @property
    def skill(self) -> Skill:
        return Skill.MOBILITY if self is Terrain.FOOT else Skill.DRIVING

    @property
    def start_lead(self) -> int:
        return 5 if self is Terrain.SPINNER else 4

    @property
    def collateral_rate(self) -> int:
        """Half-points of Collateral for each point generated."""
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
        clean_name(self.obstacle, _OBSTACLE, OBSTACLE_LIMIT)

    @property
    def marks(self) -> list[Text]:
        toll = say("Toll {skill}", skill=self.skill) if self.skill else say("Toll")
        every = (
            self.toll and toll,
            self.crowded and say("crowded"),
            self.tilt and say("Tilt {side}", side=self.tilt),
        )
        return [mark for mark in every if mark]


@dataclass(frozen=True)
class Ladder:
    rungs: tuple[Rung, ...]

    def __post_init__(self) -> None:
        if len(self.rungs) != RUNGS:
            raise Refusal(
                "A ladder has {rungs} rungs, one a line; this has {n}.",
                rungs=RUNGS,
                n=len(self.rungs),
            )


_CELLS = re.compile(r"[|\t]| · ")
_QUOTED = re.compile(r'["“](?P<obstacle>.+)["”](?P<rest>[^"“”]*)')
# A number with nothing but a space after it may be part of the obstacle, as in “3 dogs”.
_NUMBERED = re.compile(
    r"[ |\t]*(?:(?:rung|round|r) ?|#|\()?(?P<number>[0-9])"
    r"(?:(?P<sure> ?(?:[.:,](?![0-9])|[);|\t]|[-–—] ))| |$)",
    re.IGNORECASE,
)
_COLUMN = r"#|no\.?|rungs?|round|obstacles?|tolls?|tilts?|crowd(?:ed)?|\[?c\]?|skill|marks"
_HEADER = re.compile(rf"(?:[ |\t,;]*+(?:{_COLUMN})\??){{2,7}}[ |\t,;]*+(?=$|1\b)", re.IGNORECASE)
# The columns of the rulebook's chase sheet, assumed when there is no header.
_DEFAULT_COLUMNS = ("toll", "tilt")


def parse_rung(line: str) -> Rung:
    """Parses an obstacle and its marks, however they are separated."""
    numbered = _NUMBERED.match(bounded(say("A rung"), line, 400))
    return _parse_row(line[numbered.end() :] if numbered and numbered["sure"] else line, ())


def _parse_row(line: str, columns: Sequence[str]) -> Rung:
    """Parses one rung. `columns` are those that a header named after Obstacle."""
    line = bounded(say("A rung"), line, 400).lstrip(" |\t")
    quoted = _QUOTED.fullmatch(line)
    first, *cells = map(tidy, _CELLS.split(quoted["rest"] if quoted else line))
    if quoted and rung_marks.only_marks(first):
        obstacle, marks = quoted["obstacle"], rung_marks.parse_cell(first, "", quoted["obstacle"])
    else:
        first, *cells = map(tidy, _CELLS.split(line))
        obstacle, marks = rung_marks.split_marks(
            first, "cells" if cells else "flattened" if columns else "prose"
        )
    for at, cell in enumerate(cells):
        marks += rung_marks.parse_cell(
            cell, "".join((columns or _DEFAULT_COLUMNS)[at : at + 1]), obstacle
        )
    found = rung_marks.merge_marks(marks, obstacle)
    return Rung(
        clean_name(obstacle, _OBSTACLE, OBSTACLE_LIMIT),
        found.get("toll") == rung_marks.YES,
        Skill(found["skill"]) if "skill" in found else None,
        Side(found["tilt"]) if found.get("tilt") else None,
        found.get("crowded") == rung_marks.YES,
    )


def parse_ladder(text: str) -> Ladder:
    """Parses six lines or rows, or a slash option's one line split by semicolons or numbers."""
    lines = [
        line for line in bounded(say("A ladder"), text, 4000).splitlines() if line.strip(" |\t")
    ]
    columns: Sequence[str] = ()
    # A title can stand above the header.
    for at, line in enumerate(lines[:2]):
        if (header := _HEADER.match(line)) and "obstacle" in fold(header[0]):
            columns = re.findall(_COLUMN, fold(header[0]).partition("obstacle")[2])
            lines = [each for each in (line[header.end() :], *lines[at + 1 :]) if each]
            break
    if len(lines) == 1:
        lines = _split_single_line(lines[0])
    return Ladder(tuple(_parse_row(line, columns) for line in _strip_numbers(lines)))


def _split_single_line(line: str) -> list[str]:
    """Splits a ladder on one line into rungs, by semicolons, numbers or bullets."""
    parts = [part for part in line.split(";") if part.strip()]
    if len(parts) == RUNGS or not (first := _NUMBERED.match(line)):
        return parts if parts[1:] else re.split(" [-•] ", line)
    # Every rung is numbered as the first is, and each number must be there just once.
    before, after = (re.escape(part) for part in first[0].lstrip().split(first["number"]))
    starts = list(re.finditer(rf"(?<![^\s;]){before}([1-{RUNGS}]){after}", line))
    if [int(start[1]) for start in starts] != list(range(1, RUNGS + 1)):
        return parts
    edges = [*(start.start() for start in starts), len(line)]
    return [line[edges[at] : edges[at + 1]].rstrip("; ") for at in range(RUNGS)]


def _strip_numbers(lines: list[str]) -> list[str]:
    """Returns the rungs without their numbers.

    If six lines are numbered, a line above them is a title, and any other continues a rung.
    """
    found = [_NUMBERED.match(line) for line in lines]
    if [int(each["number"]) for each in found if each] != list(range(1, RUNGS + 1)):
        found = [each if each and each["sure"] else None for each in found]
    numbers = [int(each["number"]) for each in found if each]
    if numbers != sorted(numbers):
        raise Refusal(
            "The rungs are numbered {numbers}. Put them in order.", numbers=join(", ", numbers)
        )
    rungs: list[str] = []
    for line, numbered in zip(lines, found, strict=True):
        if numbered or len(numbers) != RUNGS:
            rungs.append(line[numbered.end() if numbered else 0 :])
        elif rungs:
            rungs[-1] += f"{' | ' if rung_marks.only_marks(line) else ' '}{line.strip()}"
        elif _CELLS.search(line.strip()):
            raise Refusal(
                "I cannot read {typed}. The columns are #, Obstacle, Toll, Tilt.", typed=quote(line)
            )
    return rungs
