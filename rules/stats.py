"""Splitting a line of stats into entries, the same way for every game."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

from rules.errors import Refusal
from rules.mistakes import possible_mistake
from rules.pool import Pool
from rules.remarks import remark
from rules.text import (
    Argument,
    Text,
    as_typed,
    bounded,
    fold,
    nearest,
    quote,
    say,
    sentences,
    straighten,
    whole_number,
)

STATS_LIMIT = 6000
NUMBER = r"[+-]?[0-9]+(?: ?/ ?[0-9]+)?"
_SWITCHES = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_SEPARATOR = re.compile(r"(?:[,;|、·•]|(?<=[0-9)]) [-/] (?=[^\W\d]{2}))(?![^()]*\))")
# With more after it, only another of the same kind can follow, or `3 BOD 4` would be two things.
_NUMBER_FIRST = re.compile(
    r"(?P<value>[0-9]+(?:/[0-9]+)?) ?(?P<label>[^\W\d]{2,}(?:[ -][^\W\d]+){0,2})"
    r"(?: ?\((?P<bracket>[^()]*)\))?\.?(?:$| (?=[0-9]+(?:/[0-9]+)? ?[^\W\d]{2}))"
)
_ENDS_IN_A_VALUE = re.compile(r"(?:^[0-9].*|[0-9]|\b[a-d]|\))\.?$")

# What a line is for: to change a sheet, to be a whole one, or to be an NPC's stat block, where
# a pool's one number is its maximum too.
Purpose = Literal["change", "whole", "block"]


@dataclass(frozen=True)
class Entry:
    """`Space Operations 7 (Docking)` is a label, a value and a bracket."""

    text: str
    label: str
    value: str = ""
    bracket: str | None = None
    # Whether a dash stood alone before the value, as in `BOD - 3`.
    dashed: bool = False

    @property
    def typed_label(self) -> str:
        """Its label in the user's own words, where `label` is in English."""
        return as_typed(self.label)

    @property
    def signed(self) -> bool:
        """Whether it is a change from the value now, as in `Creds +500`."""
        return self.value.startswith(("+", "-"))

    def amount(self, now: int) -> int:
        """Returns its number or, if that has a sign, `now` changed by it."""
        return now + whole_number(self.typed_label, self.value) if self.signed else self.number()

    def applied(self, name: Text, pool: Pool, least: int = 0) -> Pool:
        """Returns the pool, set or changed by this entry. A change stops at 0 and the maximum."""
        self.require_clear_sign()
        if not self.signed:
            return pool.set(name, *self.pool(), least=least)
        changed = pool.plus(self.amount(0))
        if changed.current < least:
            raise Refusal(
                "{name} is {pool}, and cannot be set below {least}. Use /damage.",
                name=name,
                pool=pool,
                least=least,
            )
        return changed

    def require_clear_sign(self) -> None:
        """Refuses an entry such as `Vitality - 2`, which could be a change or a value."""
        if self.dashed and self.value.isdecimal():
            raise self.unreadable(
                say(
                    "Write {label} -{n} for a change, or else {label} {n}.",
                    label=self.typed_label,
                    n=self.value,
                )
            )

    def absolute(self) -> "Entry":
        """Returns it as an entry of a whole sheet, where a signed change is refused."""
        if self.signed and self.value.strip("+- 0"):
            raise self.unreadable(say("Give the value itself. A sign is for /character set."))
        return replace(self, dashed=False)

    def full(self) -> "Entry":
        """Returns it with a lone number as the pool's maximum too."""
        lone = self.value.isdecimal() and self.value.strip("0")
        return replace(self, value=f"{self.value}/{self.value}") if lone else self

    def number(self) -> int:
        if not self.value.isdecimal():
            raise self.unreadable(
                say("Give it one plain number, such as {label} 2.", label=self.typed_label)
            )
        return whole_number(self.typed_label, self.value)

    def pool(self) -> tuple[int, int | None]:
        """Returns the current value, and the maximum if one was written as in 3/5."""
        current, slash, maximum = self.value.replace(" ", "").partition("/")
        if not current.isdecimal():
            raise self.unreadable(
                say("Write {label} 3, or {label} 3/5 with its maximum.", label=self.typed_label)
            )
        top = whole_number(self.typed_label, maximum) if slash else None
        return whole_number(self.typed_label, current), top

    def switch(self) -> bool:
        answer = {"": True, "1": True, "0": False, **_SWITCHES}.get(fold(self.value))
        if answer is None:
            raise self.unreadable(say("Write {label} yes, or {label} no.", label=self.typed_label))
        return answer

    def unreadable(self, advice: Text) -> Refusal:
        return Refusal(sentences(say("I cannot read {typed}.", typed=quote(self.text)), advice))


def entries(text: str, value: str = NUMBER, brackets: bool = False) -> list[Entry]:
    """Returns every entry in the text. `value` is the pattern of this game's scores."""
    pattern = re.compile(
        r"(?P<label>[^\W\d][^\d():=+]{0,120}?)[ :=]*+(?:\((?P<early>[^()]*)\)[ :=]*+)?"
        rf"(?:(?P<value>{value}|\b(?:{'|'.join(_SWITCHES)})\b)(?: ?\((?P<late>[^()]*)\))?"
        r"(?:\.?$|\.? (?=[^\W\d]))|\.?$)",
        re.IGNORECASE,
    )
    found = []
    for line in bounded(say("Stats"), text, STATS_LIMIT).splitlines():
        for part in _SEPARATOR.split(straighten(line)):
            rest = re.sub(r"^[-*•] |(?<=\+) (?=[0-9])(?![^()]*\))", "", part.strip())
            with possible_mistake():
                while rest:
                    entry, rest = _first_entry(rest, pattern)
                    if entry.bracket is not None and not brackets:
                        raise entry.unreadable(say("Leave out the brackets."))
                    found.append(entry)
    return found


def _first_entry(text: str, pattern: re.Pattern[str]) -> tuple[Entry, str]:
    """Returns the entry that the text opens with, and the rest."""
    if match := _NUMBER_FIRST.match(text):
        entry = Entry(match[0].strip(), match["label"], match["value"], match["bracket"])
        return entry, text[match.end() :]
    match = pattern.match(text)
    if not match and re.search(r"[0-9]\.[0-9]", text):
        raise Entry(text, text).unreadable(say("Give a whole number, with no point in it."))
    twice = match and match["early"] is not None and match["late"] is not None
    if not match or twice or re.search(r"(?: \.|--)[0-9]", match[0]):
        raise Entry(text, text).unreadable(say("Write a name and then its value."))
    bracket = match["late"] if match["early"] is None else match["early"]
    label, dashed = match["label"].rstrip(" -"), match["label"].endswith("-")
    entry = Entry(match[0].strip(), label, match["value"] or "", bracket, dashed)
    return entry, text[match.end() :]


def is_note(line: str, labels: Collection[str]) -> bool:
    """Returns whether a line is words about a character, and no try at one of those labels."""
    parts = [part.strip() for part in _SEPARATOR.split(fold(line)) if part.strip()]
    openers = {fold(label).split()[0] for label in labels}
    return any(" " in part for part in parts) and not any(
        _ENDS_IN_A_VALUE.search(part)
        or part.split()[0].rstrip(":.") in openers
        or (part.count(" ") < 3 and part.split()[-1] in map(fold, labels))
        or nearest(part, labels, 0.8)
        for part in parts
    )


def leave_out_notes(text: str, labels: Collection[str]) -> str:
    """Returns a stat block without its lines of description, for a sheet that keeps none."""
    lines = text.splitlines()
    notes = [line for line in lines if lines[1:] and is_note(line, labels)]
    for note in notes:
        remark(say("{typed} is left out, since this sheet keeps no notes.", typed=quote(note)))
    return "\n".join(line for line in lines if line not in notes)


def remark_on_zero(skill: Text, default: Argument) -> None:
    """Remarks that a skill given as 0, as spreadsheets have an untrained one, is at its default."""
    remark(
        say(
            "{skill} 0 is raised to {default}, the least that it can be.",
            skill=skill,
            default=default,
        )
    )


class Seen:
    """Refuses a value that is given twice, since either could be the one meant."""

    def __init__(self) -> None:
        self._names: set[str] = set()

    def add(self, name: Text) -> None:
        if (folded := fold(str(name))) in self._names:
            raise Refusal("{name} is given twice. Keep one of them.", name=name)
        self._names.add(folded)
