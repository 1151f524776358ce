"""Searches the entries of /help and /rules by keyword."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.text import fold

_FILLER = re.compile(r"an?|the|i|my|do|does|how|what|is|to|of|and|for|can")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|(?<!s)s)$")
# The stems of “saves”, “stunned” and “injuries” must match “save”, “stun” and “injury”.
_STEM_END = re.compile(r"(?<=\w{3})(?:ie|[eiy])$|(?<=\w\w(\w))\1$")

Words = tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    """Something to find. Its `label` is unique, and is what autocomplete offers."""

    label: str
    names: Sequence[str]
    text: str
    # Words that can narrow a search, such as its game's title.
    context: str = ""


@lru_cache(maxsize=4096)
def _words(text: str) -> Words:
    # “The rest of the scene” is not about resting, and the books spell armour both ways.
    words = re.findall(r"[^\W_]+", fold(text).replace("the rest ", "").replace("armour", "armor"))
    return tuple(word for word in words if not _FILLER.fullmatch(word)) or tuple(words)


@lru_cache(maxsize=4096)
def _stems(text: str) -> Words:
    return tuple(_STEM_END.sub("", _ENDING.sub("", word)) for word in _words(text))


def _all_are_prefixes(typed: Words, words: Words) -> bool:
    return all(any(word.startswith(start) for word in words) for start in typed)


def _rank(typed: str, entry: Entry) -> tuple[int, int] | None:
    """Ranks a match, lowest best: whole words before prefixes, and a name before the text."""
    if fold(typed) == fold(entry.label):
        return 0, 0
    if any("".join(_words(typed)) == "".join(_words(name)) for name in entry.names):
        return 1, 0
    wanted, text = set(_stems(typed)), _stems(entry.text)
    wanted = wanted.difference(_stems(entry.context)) or wanted
    names = [_stems(name) for name in entry.names]
    if whole := [name for name in names if wanted.issubset(name)]:
        return 1, min(map(len, whole))
    named = {word for name in names for word in name}
    if wanted.difference(named).issubset(text):
        return 2 if wanted & named else 3, -sum(word in wanted for word in text)
    if any(
        _all_are_prefixes(_words(typed), _words(name) + _words(entry.context))
        for name in entry.names
    ):
        return 4, 0
    return (5, 0) if _all_are_prefixes(_words(typed), _words(entry.text)) else None


def search(typed: str, *groups: Iterable[Entry]) -> list[str]:
    """Returns the labels that match, best first. An earlier group wins a tie."""
    typed = typed[:100]
    if not _words(typed):
        return []
    ranks = {
        entry.label: (rank[0], group, rank[1])
        for group, entries in enumerate(groups)
        for entry in entries
        if (rank := _rank(typed, entry))
    }
    return sorted(ranks, key=ranks.__getitem__)
