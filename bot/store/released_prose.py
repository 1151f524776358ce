"""Where formats 1 and 2 kept names, notes and finished English. It never changes.

A path leads through lists, and one that ends in `*` means every value there.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

_NOTICE = "title heading lines"
_REPORT = f"{_NOTICE} notice.title notice.heading notice.lines"
_CHASE = "participants.name host.name"
_SETTLED = "stake.patient_name settlement.lines note"
_PATHS = {
    "notice": _NOTICE,
    "roll": "who note",
    "lanerunner.report": _REPORT,
    "lanerunner.roll": f"who {_SETTLED}",
    "lanerunner.contest": f"seats.name {_SETTLED}",
    "lanerunner.attack": "name targets.name targets.upshot targets.settlement.lines",
    "rundown.roll": "who note costs",
    "rundown.call": "note called.name called.rolled.who called.rolled.note called.rolled.costs",
    "rundown.contest": "active.who active.note active.costs opponents.name opponents.lines",
    "rundown.chase": _CHASE,
    "rundown.ending": _CHASE,
    "hardware.report": _REPORT,
    "hardware.call": "note answers.*",
    "hardware.turn": "results.name results.lines",
}
# Any game could store a request for consent, under a name of its own.
_REQUEST = "name what proposer"
_NAMING = ("name", "who", "patient_name", "proposer")
# /note logged this, and these notices of Hardware's ended with the note, if they had one.
_LOGGED_NOTE = re.compile(r"Note(?: on .+?)?: (.+)")
_NOTED = re.compile(r"(Success|Failure)\b.*|.* at risk|.* who saves|Reaction|Die of Fate")
# These name a member who need not have acted under that name.
_MEMBER = re.compile(
    r".+ now belongs to (.+)|(.+) is (?:now|no longer) a GM of .+"
    r"|New campaign: .+\n(.+) is its GM\..+\n.+"
)
# These name a character who was made, renamed or deleted.
_CHARACTER = re.compile(r"(.+): (?:deleted|new .+ character)|(.+?) is now .+")
# How an undo quoted the action with that number.
CITATION = re.compile(r"#([0-9]{1,15}) ")

Json = dict[str, Any]
# Given some text and the object that has it, returns what to store in its place.
Marker = Callable[[str, Json], Any]


def has_prose(kind: str, body: str) -> bool:
    """Whether a stored value could hold anything to mark."""
    return kind in _PATHS or '"proposer"' in body


def mark(kind: str, value: Json, *, name: Marker, note: Marker, prose: Marker) -> None:
    """Replaces each name, note and line of prose in a stored value."""
    request = {"proposer", "harm"} <= value.keys()
    for path in (_REQUEST if request else _PATHS.get(kind, "")).split():
        *way, field = path.split(".")
        # A request's `name` lists all whom it is for.
        named = field in _NAMING and not (request and field == "name")
        marker = name if named else note if field == "note" else prose
        for holder in _follow(value, way):
            for key in holder.keys() & (holder if field == "*" else [field]):
                holder[key] = _marked(holder[key], holder, marker)


def notes(kind: str, value: Json) -> Iterator[str]:
    """Yields what a member typed in a stored value: its notes, or its macros."""
    if kind == "macros":
        for macro in _follow(value, ["macros"]):
            yield from (macro["name"], macro["roll"].partition(" # ")[2])
    elif kind in ("notice", "hardware.report"):
        notice = value.get("notice", value)
        if any(_NOTED.fullmatch(notice.get(field, "")) for field in ("title", "heading")):
            yield from notice.get("lines", [])[-1:]
    else:
        ways = (path.split(".") for path in _PATHS.get(kind, "note").split())
        holders = (each for *way, field in ways if field == "note" for each in _follow(value, way))
        yield from (each["note"] for each in holders if isinstance(each.get("note"), str))


def logged_notes(summary: str) -> list[str]:
    """Returns what /note may have been given, since a name can hold a colon as well as a note."""
    pieces = note[1].split(": ") if (note := _LOGGED_NOTE.fullmatch(summary)) else []
    return [": ".join(pieces[at:]) for at in range(len(pieces))]


def member_named(summary: str) -> str:
    """Returns the name of the member whom a step gave a character or a campaign, or nothing."""
    return _captured(_MEMBER, summary)


def character_named(summary: str) -> str:
    """Returns the name of the character whom a step made, renamed or deleted, or nothing."""
    return _captured(_CHARACTER, summary)


def _captured(pattern: re.Pattern[str], summary: str) -> str:
    return "".join(found.groups("")) if (found := pattern.fullmatch(summary)) else ""


def may_be_an_untraced_repeat(kind: str, value: Json) -> bool:
    """Whether it is a roll of format 1, whose Again copied a note and left no link."""
    return (
        "rolled" in value if kind == "roll" else kind == "lanerunner.roll" and "home" not in value
    )


def seated(kind: str, value: Json) -> Iterator[tuple[str, int]]:
    """Yields each name under which a member took part with no sheet, and their id."""
    ways = (path.split(".") for path in _PATHS.get(kind, "").split())
    for place in (each for *way, field in ways if field == "name" for each in _follow(value, way)):
        if place.get("user") and place.get("name") and not place.get("character"):
            yield place["name"], place["user"]


def _follow(value: Any, way: list[str]) -> Iterator[Json]:
    if isinstance(value, list):
        for each in value:
            yield from _follow(each, way)
    elif isinstance(value, dict) and way:
        yield from _follow(value.get(way[0]), way[1:])
    elif isinstance(value, dict):
        yield value


def _marked(text: Any, holder: Json, marker: Marker) -> Any:
    if isinstance(text, list):
        return [_marked(each, holder, marker) for each in text]
    return marker(text, holder) if text and isinstance(text, str) else text
