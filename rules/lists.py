"""Lists of plain words among a sheet's stats, such as `Gear: Rope, Medkit x2`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.counts import with_count
from rules.errors import Refusal
from rules.mistakes import all_mistakes, possible_mistake
from rules.names import as_name, find_named, shown
from rules.numerals import split_count
from rules.remarks import remark_unapplied
from rules.text import (
    N_,
    NAME_LIMIT,
    Term,
    Text,
    clean_name,
    clip,
    fold,
    join,
    labelled,
    nearest,
    quote,
    say,
    straighten,
    tidy,
    unfilled,
)

# A larger count, as in `Bullets x200`, stays part of one entry's name.
COUNT_LIMIT = 20
_OUTSIDE_BRACKETS = r"(?![^()]*\))"
_COMMA = re.compile(rf"(?:(?<![0-9]),|,(?![0-9]{{3}})|[、，·•]){_OUTSIDE_BRACKETS}")
_END = re.compile(rf"[;|]{_OUTSIDE_BRACKETS}")
_SCORED = re.compile(
    r"(?P<label>[^\W\d][^\d():=]*?)[ :=]*(?:[+-]?d?[0-9]+(?:/[0-9]+)?|\b[a-d])(?: ?\(.*\))?\.?"
)
_BALANCED = re.compile(r"[^()]*(?:\([^()]*\)[^()]*)*")


@dataclass(frozen=True)
class ListType:
    """One of a sheet's lists. An entry that is there several times is shown with its count."""

    label: str
    # Other labels that it can be typed under.
    aliases: tuple[str, ...]
    entry_limit: int
    # In characters, so that the sheet's form can hold it.
    length_limit: int

    @property
    def labels(self) -> tuple[str, ...]:
        return (self.label, *self.aliases)

    def validate(self, entries: Sequence[str]) -> None:
        """Refuses a list that is too long, or that the form could not write out and read back."""
        if len(entries) > self.entry_limit or len(", ".join({*entries})) > self.length_limit:
            raise Refusal(
                "{list}: a sheet holds {n} at most, in {length:,} characters.",
                list=Term(self.label),
                n=self.entry_limit,
                length=self.length_limit,
            )
        for entry in entries:
            _validate_entry(entry)

    def entry(self, entries: Sequence[str]) -> Text:
        """Returns the list as `stats` has it, or nothing if it is empty."""
        return labelled(Term(self.label), describe(entries)) if entries else ""


@lru_cache(maxsize=2048)  # A sheet is validated whenever any of it changes.
def _validate_entry(entry: str) -> None:
    whole = _BALANCED.fullmatch(entry) and not (_COMMA.search(entry) or _END.search(entry))
    if clean_name(entry, say("An entry of a list")) != entry or not whole:
        raise Refusal("{typed} is not one entry of a list.", typed=quote(entry))


GEAR = ListType(N_("Gear"), ("Equipment", "Inventory", "Items"), 50, 1000)


def describe(entries: Iterable[str]) -> Text:
    """Returns the entries with commas between them, and each count."""
    return join(", ", (with_count(shown(name), n) for name, n in Counter(entries).items()))


def as_entry(name: str) -> str:
    """Returns a name from another program as one that a list can hold, which may be empty."""
    return clip(tidy(re.sub(r"[(),;|、，·•:]", " ", straighten(name[:200]))), NAME_LIMIT)


@dataclass(frozen=True)
class ListReader:
    """Takes a game's lists out of its stats."""

    types: Sequence[ListType]
    # The game's other labels, and whether some text opens with one of its stats.
    terms: Sequence[str]
    is_stat: Callable[[str], bool]

    def extract(self, text: str) -> tuple[str, dict[ListType, list[str]]]:
        """Returns the text without its lists, and their entries.

        A list ends with its line, or at a semicolon, a stat or another label. One whose label is
        alone on a line goes on through the lines below.
        """
        labels = {fold(label): each for each in self.types for label in each.labels}
        opening = re.compile(
            rf"(?<![^\W\d])({'|'.join(labels)}) ?[:=：]{_OUTSIDE_BRACKETS}|^({'|'.join(labels)})$",
            re.IGNORECASE,
        )
        found: dict[ListType, list[str]] = {}
        rest, heading = [], None
        for line in map(tidy, text.splitlines()):
            before, *lists = opening.split(line)
            after = self._read_list(before, found[heading]) if heading else before
            heading = None if after else heading
            kept = [after]
            for label, alone, listed in zip(*[iter(lists)] * 3, strict=True):
                entries = found.setdefault(labels[fold(label or alone)], [])
                kept.append(self._read_list(listed, entries))
                heading = None if listed.strip() else labels[fold(label or alone)]
            rest.append(", ".join(filter(None, kept)))
        return "\n".join(rest), found

    def read_entries(self, text: str) -> tuple[str, ...]:
        """Reads a list that has no label, and refuses a stat in it."""
        entries: list[str] = []
        with all_mistakes():
            if rest := self._read_list(tidy(text).replace(";", ","), entries):
                raise Refusal(
                    "{typed} is a stat. Edit, on the sheet, sets those.", typed=quote(rest)
                )
        return with_entries((), entries)

    def _read_list(self, text: str, entries: list[str]) -> str:
        """Adds the entries that the text opens with, and returns what follows them."""
        listed, *after = _END.split(text, maxsplit=1)
        parts = [part for each in _COMMA.split(listed) if (part := each.strip())]
        while parts and not self.is_stat(parts[0]):
            with possible_mistake():
                entries.append(self._vet(parts.pop(0)))
        return ", ".join([*parts, *after])

    def _vet(self, entry: str) -> str:
        scored = _SCORED.fullmatch(fold(entry))
        if scored and (near := nearest(scored["label"], self.terms, 0.8)):
            raise Refusal(
                "{typed} is in a list, but looks like a stat. Did you mean {stat}?",
                typed=quote(entry),
                stat=Term(near[0]),
            )
        if rules := re.search(
            r"\([^()]*\b(?:d[0-9]+|armou?r|[0-9]+ damage)\b[^()]*\)", fold(entry)
        ):
            remark_unapplied(rules[0], quote(entry))
        return entry


def with_entries(had: Sequence[str], typed: Sequence[str]) -> tuple[str, ...]:
    """Returns a list with those typed, in place of their namesakes.

    `none` empties it, and `Rope (none)` takes that out.
    """
    if [fold(each).rstrip(".") for each in typed] in (["none"], ["-"]):
        return ()
    counts, given = Counter(had), set[str]()
    for entry in typed:
        if fold(entry).endswith("(none)"):  # Not shown.
            missing = unfilled("There is nothing called {name} in that list.")
            del counts[find_named(missing, entry.rpartition("(")[0], {n: n for n in counts})]
            continue
        name, n = _take_count(entry)
        name = _as_listed(as_name(name), counts)
        counts[name] = n + counts[name] * (name in given)
        given.add(name)
    return tuple(counts.elements())


def _as_listed(name: str, entries: Iterable[str]) -> str:
    return next((old for old in entries if fold(old) == fold(name)), name)


def with_entry(entries: Sequence[str], entry: str) -> tuple[str, ...]:
    """Returns a list with one more of that entry."""
    return tuple(Counter([*entries, _as_listed(entry, entries)]).elements())


def _take_count(entry: str) -> tuple[str, int]:
    counted = split_count(entry)
    if counted and counted.certain and 0 < counted.n <= COUNT_LIMIT:
        return counted.name, counted.n
    return entry, 1


def without_entry(entries: Sequence[str], entry: str) -> tuple[str, ...]:
    """Returns a list with one fewer of that entry."""
    return tuple((Counter(entries) - Counter([entry])).elements())
