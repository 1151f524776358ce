"""Splitting a line of stats into entries, the same way for every game."""

import re
from dataclasses import dataclass

from rules.errors import Refusal
from rules.text import bounded, fold, quote, straighten, whole_number

STATS_LIMIT = 6000
NUMBER = r"[+-]?[0-9]+(?: ?/ ?[0-9]+)?"
_SWITCHES = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_SEPARATOR = re.compile(r"[,;|、](?![^()]*\))")


@dataclass(frozen=True)
class Entry:
    """`Space Operations 7 (Docking)` is a label, a value and a bracket."""

    text: str
    label: str
    value: str = ""
    bracket: str | None = None

    def number(self) -> int:
        if not self.value.isdecimal():
            raise self.unreadable(f"Give it one plain number, such as {self.label} 2.")
        return whole_number(self.label, self.value)

    def pool(self) -> tuple[int, int | None]:
        """The current value, and the maximum if one was written as in 3/5."""
        current, slash, maximum = self.value.replace(" ", "").partition("/")
        if not current.isdecimal():
            raise self.unreadable(f"Write {self.label} 3, or {self.label} 3/5 with its maximum.")
        top = whole_number(self.label, maximum) if slash else None
        return whole_number(self.label, current), top

    def switch(self) -> bool:
        answer = {"": True, "1": True, "0": False, **_SWITCHES}.get(fold(self.value))
        if answer is None:
            raise self.unreadable(f"Write {self.label} yes, or {self.label} no.")
        return answer

    def unreadable(self, advice: str) -> Refusal:
        return Refusal(f"I cannot read {quote(self.text)}. {advice}")


def entries(text: str, value: str = NUMBER, brackets: bool = False) -> list[Entry]:
    """Every entry in the text. `value` is the pattern of this game's scores."""
    pattern = re.compile(
        r"(?P<label>[^\W\d][^\d():=+]*?)[ :=]*(?:\((?P<early>[^()]*)\)[ :=]*)?"
        rf"(?:(?P<value>{value}|\b(?:{'|'.join(_SWITCHES)})\b)(?: ?\((?P<late>[^()]*)\))?"
        r"(?:\.?$| (?=[^\W\d]))|\.?$)",
        re.IGNORECASE,
    )
    found = []
    for line in bounded("Stats", text, STATS_LIMIT).splitlines():
        for part in _SEPARATOR.split(straighten(line)):
            rest = re.sub(r"^[-*•] ", "", part.strip())
            while rest:
                match = pattern.match(rest)
                if not match or (match["early"] is not None and match["late"] is not None):
                    raise Entry(rest, rest).unreadable("Write a name and then its value.")
                bracket = match["late"] if match["early"] is None else match["early"]
                entry = Entry(match[0].strip(), match["label"], match["value"] or "", bracket)
                if bracket is not None and not brackets:
                    raise entry.unreadable("Leave out the brackets.")
                found.append(entry)
                rest = rest[match.end() :]
    return found


class Seen:
    """Refuses a value that is given twice, since either could be the one meant."""

    def __init__(self) -> None:
        self._names: set[str] = set()

    def add(self, name: str) -> None:
        if fold(name) in self._names:
            raise Refusal(f"{name} is given twice. Keep one of them.")
        self._names.add(fold(name))
