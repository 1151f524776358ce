"""Searches the entries of /help and /rules by keyword, in the table's words and in English."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.errors import Refusal
from rules.messages.language import ENGLISH, Language
from rules.messages.values import words
from rules.text import Text, Unfilled, fold, nearest, unknown

_FILLER = re.compile(r"an?|the|i|my|do|does|how|what|is|to|of|and|for|can")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|(?<!s)s)$")
# The stems of “saves”, “stunned” and “injuries” must match “save”, “stun” and “injury”.
_STEM_END = re.compile(r"(?<=\w{3})(?:ie|[eiy])$|(?<=\w\w(\w))\1$")

Words = tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    """Something to find. Its `label` is unique, and is what autocomplete offers."""

    label: Text
    names: Sequence[Text]
    text: Text
    # Words that can narrow a search, such as its game's title.
    context: str = ""

    @property
    def key(self) -> str:
        """Its label in English, which links hold, so that they work in any language."""
        return str(self.label)


@lru_cache(maxsize=4096)
def _words(text: str) -> Words:
    # “The rest of the scene” is not about resting, and the books spell armour both ways.
    found = re.findall(r"[^\W_]+", fold(text).replace("the rest ", "").replace("armour", "armor"))
    return tuple(word for word in found if not _FILLER.fullmatch(word)) or tuple(found)


@lru_cache(maxsize=4096)
def _stems(text: str) -> Words:
    return tuple(_STEM_END.sub("", _ENDING.sub("", word)) for word in _words(text))


def _all_are_prefixes(typed: Words, known: Words) -> bool:
    return all(any(word.startswith(start) for word in known) for start in typed)


def _rank(typed: str, entry: Entry, language: Language) -> tuple[int, int] | None:
    """Ranks a match, lowest best: whole words before prefixes, and a name before the text."""
    if fold(typed) == fold(words(entry.label, language)):
        return 0, 0
    spelled = [words(name, language) for name in entry.names]
    if any("".join(_words(typed)) == "".join(_words(name)) for name in spelled):
        return 1, 0
    body = words(entry.text, language)
    wanted, text = set(_stems(typed)), _stems(body)
    wanted = wanted.difference(_stems(entry.context)) or wanted
    names = [_stems(name) for name in spelled]
    if whole := [name for name in names if wanted.issubset(name)]:
        return 1, min(map(len, whole))
    named = {word for name in names for word in name}
    if wanted.difference(named).issubset(text):
        return 2 if wanted & named else 3, -sum(word in wanted for word in text)
    if any(_all_are_prefixes(_words(typed), _words(n) + _words(entry.context)) for n in spelled):
        return 4, 0
    return (5, 0) if _all_are_prefixes(_words(typed), _words(body)) else None


def with_english(language: Language) -> tuple[Language, ...]:
    """Returns the languages in which typed text is matched, the table's first."""
    return (ENGLISH,) if language is ENGLISH else (language, ENGLISH)


def search(typed: str, language: Language, *groups: Iterable[Entry]) -> list[Entry]:
    """Returns the entries that match, best first. An earlier group wins a tie."""
    typed, languages = typed[:100], with_english(language)
    if not _words(typed):
        return []
    found = [
        ((rank[0], group, rank[1]), entry)
        for group, entries in enumerate(groups)
        for entry in entries
        if (rank := min(filter(None, (_rank(typed, entry, it) for it in languages)), default=None))
    ]
    return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]


def _near(typed: str, language: Language, names: Sequence[Text], cutoff: float) -> dict[Text, str]:
    """Returns the names that the typist may have meant, each with its spelling that was nearest."""
    spelled = {words(name, each): name for each in with_english(language) for name in names}
    near: dict[Text, str] = {}
    for spelling in nearest(typed, spelled, cutoff):
        near.setdefault(spelled[spelling], spelling)
    return near


def suggest(
    typed: str, language: Language, *groups: Sequence[Entry], cutoff: float = 0.6
) -> list[str]:
    """Returns the labels that match, in words, or else the nearest of the first group's."""
    found = [entry.label for entry in search(typed, language, *groups)]
    labels = found or _near(typed, language, [entry.label for entry in groups[0]], cutoff)
    return [words(label, language) for label in labels]


def not_found(
    missing: Unfilled, typed: str, language: Language, names: Sequence[Text], advice: Text
) -> Refusal:
    """Returns a refusal that suggests the near names, or else gives the advice."""
    near = {spelling: name for name, spelling in _near(typed, language, names, 0.6).items()}
    return unknown(missing, typed, near, advice, near.__getitem__)
