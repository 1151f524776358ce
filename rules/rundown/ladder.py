"""Obstacle ladders and their rungs, sides and terrains, and parsing a ladder from text."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from rules.errors import Refusal
from rules.mistakes import read_each
from rules.names import as_name
from rules.rundown import rung_marks
from rules.rundown.dice import SKILL_NAMES, Skill
from rules.text import N_, Term, Text, bounded, clean_name, fold, join, quote, say, tidy, unfilled
from rules.vocabulary import Vocabulary, synonyms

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
    FOOT = "foot"
    VEHICLE = N_("vehicle")
    SPINNER = N_("spinner")

    @property
    def text(self) -> Text:
        return say("terrain\x04foot") if self is Terrain.FOOT else Term(self.value)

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
_NUMBER_COLUMN, _OBSTACLES = r"#|no\.?|rungs?|round", ("obstacle", "obstacles")
_UNKNOWN_COLUMN = unfilled("I cannot read {typed}. The columns are #, Obstacle, Toll, Tilt.")
_COLUMN = rf"{_NUMBER_COLUMN}|obstacles?|tolls?|tilts?|crowd(?:ed)?|\[?c\]?|skill|marks"
_HEADER = re.compile(rf"(?:[ |\t,;]*+(?:{_COLUMN})\??){{2,7}}[ |\t,;]*+(?=$|1\b)", re.IGNORECASE)
# The columns of the rulebook's chase sheet, assumed when there is no header.
_DEFAULT_COLUMNS = ("toll", "tilt")
_WORDS = Vocabulary(
    *(say("Toll"), N_("Toll {skill}"), say("crowded"), N_("Tilt {side}")),
    *SKILL_NAMES,
    *(side.text for side in Side),
    *(
        synonyms("no toll"),
        synonyms("Obstacle"),
        synonyms("Rung"),
        synonyms("yes"),
        synonyms("no"),
        synonyms("none"),
    ),
)


@_WORDS.reader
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
        clean_name(as_name(obstacle), _OBSTACLE, OBSTACLE_LIMIT),
        found.get("toll") == rung_marks.YES,
        Skill(found["skill"]) if "skill" in found else None,
        Side(found["tilt"]) if found.get("tilt") else None,
        found.get("crowded") == rung_marks.YES,
    )


@_WORDS.reader
def parse_ladder(text: str) -> Ladder:
    """Parses six lines or rows, or a slash option's one line split by semicolons or numbers."""
    lines = [
        line for line in bounded(say("A ladder"), text, 4000).splitlines() if line.strip(" |\t")
    ]
    lines = _csv_as_tabs(lines)
    columns: Sequence[str] = ()
    # A title can stand above the header.
    for at, line in enumerate(lines[:2]):
        if (header := _HEADER.match(line)) and "obstacle" in fold(header[0]):
            before, _, after = fold(header[0]).partition("obstacle")
            if re.search("toll|tilt|crowd|skill|marks", before):
                raise Refusal("Put the Obstacle column before those of the marks.")
            columns = re.findall(_COLUMN, after)
            lines = [each for each in (line[header.end() :], *lines[at + 1 :]) if each]
            break
    if len(lines) == 1:
        lines = _split_single_line(lines[0])
    return Ladder(tuple(read_each(lambda line: _parse_row(line, columns), _strip_numbers(lines))))


def _csv_as_tabs(lines: list[str]) -> list[str]:
    """Returns a CSV, from its header on, as rows of tabs. Any other text is left as it is."""
    for at, separator in product(range(min(len(lines) - 1, RUNGS)), ",;"):
        source = (f"{line}\n" for line in lines[at:])
        header, *rows = csv.reader(source, delimiter=separator, skipinitialspace=True)
        names = [fold(name).rstrip("?") for name in header]
        if names[1:] and (obstacle := next((n for n in names if n in _OBSTACLES), "")):
            filled = (row for row in (header, *rows) if any(map(tidy, row)))
            return [_csv_row(row, names, names.index(obstacle)) for row in filled]
    return lines


def _csv_row(row: list[str], names: list[str], at: int) -> str:
    """Returns a row's number, its obstacle, which is at that index, and then its marks."""
    # A row typed by hand may have commas in its obstacle, with no quotes around it.
    end = at + 1 + max(0, len(row) - len(names))
    cells = [*row[:at], ", ".join(filter(None, row[at:end])), *row[end:]]
    numbers, marks = [], []
    for name, cell in zip(names, map(tidy, cells), strict=False):
        # Markdown takes a header's leading # for a heading.
        if re.fullmatch(_NUMBER_COLUMN, name) or (not name and cell.isdecimal()):
            numbers += [cell] if re.fullmatch("[0-9]", cell) else []
        elif re.fullmatch(_COLUMN, name):
            marks += [] if name in _OBSTACLES else [cell]
        elif cell:
            raise Refusal(_UNKNOWN_COLUMN(typed=quote(cell)))
    return "\t".join([*numbers, tidy(cells[at]), *marks])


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
            raise Refusal(_UNKNOWN_COLUMN(typed=quote(line)))
    return rungs
