"""Searches the entries of /help and /rules by keyword, in the table's words and in English."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from rules.errors import Refusal
from rules.messages.language import ENGLISH, Language
from rules.messages.values import words
from rules.text import Text, Unfilled, fold, nearest, unaccented, unknown
from rules.vocabulary import synonyms

_FILLER = synonyms("a|an|the|i|my|do|does|how|what|is|to|of|and|for|can")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|(?<!s)s)$")
# The stems of “saves”, “stunned” and “injuries” must match “save”, “stun” and “injury”.
_STEM_END = re.compile(r"(?<=\w{3})(?:ie|[eiy])$|(?<=\w\w(\w))\1$")
# Of other languages, only as much is known as their plurals have in common.
_PLURAL = re.compile(r"(?<=\w{4})(?:e?[ns]|e)$")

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
def _words(text: str, language: Language) -> Words:
    # “The rest of the scene” is not about resting, and the books spell armour both ways.
    plain = unaccented(text).replace("the rest ", "").replace("armour", "armor")
    found, filler = re.findall(r"[^\W_]+", plain), unaccented(words(_FILLER, language)).split("|")
    return tuple(word for word in found if word not in filler) or tuple(found)


@lru_cache(maxsize=4096)
def _stems(text: str, language: Language) -> Words:
    if language is not ENGLISH:
        return tuple(_PLURAL.sub("", word) for word in _words(text, language))
    return tuple(_STEM_END.sub("", _ENDING.sub("", word)) for word in _words(text, language))


def _all_are_prefixes(typed: Words, known: Words) -> bool:
    return all(any(word.startswith(start) for word in known) for start in typed)


def _rank(typed: str, entry: Entry, language: Language) -> tuple[int, int] | None:
    """Ranks a match, lowest best: whole words before prefixes, and a name before the text."""
    if fold(typed) == fold(words(entry.label, language)):
        return 0, 0
    split, stem = partial(_words, language=language), partial(_stems, language=language)
    spelled = [form for name in entry.names if name for form in words(name, language).split("|")]
    if any("".join(split(typed)) == "".join(split(name)) for name in spelled):
        return 1, 0
    body = words(entry.text, language)
    wanted, text = set(stem(typed)), stem(body)
    wanted = wanted.difference(stem(entry.context)) or wanted
    names = [stem(name) for name in spelled]
    if whole := [name for name in names if wanted.issubset(name)]:
        return 1, min(map(len, whole))
    named = {word for name in names for word in name}
    if wanted.difference(named).issubset(text):
        return 2 if wanted & named else 3, -sum(word in wanted for word in text)
    if any(_all_are_prefixes(split(typed), split(n) + split(entry.context)) for n in spelled):
        return 4, 0
    return (5, 0) if _all_are_prefixes(split(typed), split(body)) else None


def with_english(language: Language) -> tuple[Language, ...]:
    """Returns the languages in which typed text is matched, the table's first."""
    return (ENGLISH,) if language is ENGLISH else (language, ENGLISH)


def search(typed: str, language: Language, *groups: Iterable[Entry]) -> list[Entry]:
    """Returns the entries that match, best first. An earlier group wins a tie."""
    typed, languages = typed[:100], with_english(language)
    if not _words(typed, language):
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
