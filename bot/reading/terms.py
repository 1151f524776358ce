"""Telling a game's own words from the titles and headers around them."""

import re
from collections.abc import Collection, Iterable

from rules.biography import BACKGROUND, NOTES
from rules.text import N_, Text, fold, nearest
from rules.vocabulary import Vocabulary, synonyms

# What sheets of any game call their sections and columns.
_TITLE = (
    r"(?:stat(?:istic)?|block|character|sheet|npc|attribute|abilit(?:y|ie)|score|rating|skill"
    r"|aptitude|speciali[sz]ation|derived|value|attack|weapon|defen[cs]e|combat|condition"
    r"|status(?:es)?|nature|type|physical|mental|protection|armou?r|gear|equipment|cyberware|base|core|main|other)s?"
)
TITLES = rf"{_TITLE}(?:(?: and | ?[&/] ?| ){_TITLE}){{0,3}}?"
_VALUE = re.compile(r"yes|no|true|false|none|on|off|\(.*\)|(?:[^\W\d]\b|d[0-9]|[\d\W])++")
NOTES_WORDS = (NOTES, synonyms("notes"), synonyms("GM notes"))
# The words of any game's cards, stats and spreadsheets.
_ON_ANY_SHEET = (
    *(*NOTES_WORDS, BACKGROUND, synonyms("backstory"), N_("Circumstances"), N_("Counters")),
    *(N_("{game} NPC"), synonyms("NPC"), synonyms("Name"), synonyms("Character")),
    *(synonyms("Stats"), synonyms("Attributes"), synonyms("Skills"), synonyms("Weapons")),
    *(synonyms("Equipment"), synonyms("Quantity"), synonyms("Description"), synonyms("Player")),
    *(synonyms("Weapon"), synonyms("Total"), synonyms("Max"), synonyms("damage")),
    *(synonyms("yes"), synonyms("no"), synonyms("none"), synonyms("and")),
)


def is_title(text: str) -> bool:
    """Whether it only names a section, as `Attacks and Defence` does."""
    return bool(re.fullmatch(rf"{TITLES}:?", fold(text)))


def is_value(text: str) -> bool:
    """Whether it could only be a value, such as `3/5`, `B (D10)` or `yes`."""
    return bool(_VALUE.fullmatch(fold(text)))


class Terms:
    """The words that a game's entries begin with. Those in `alone` can stand with no value.

    `lists` are the labels of its lists, such as Gear. Free text ends at one of those, or at one of
    its `tallies` with a number. `phrases` are all else that a translated sheet is written in.
    Words that are `borrowed` from another game are not translated.
    """

    def __init__(
        self,
        words: Iterable[str],
        alone: Iterable[str] = (),
        lists: Iterable[str] = (),
        tallies: Iterable[str] = (),
        phrases: Iterable[Text] = (),
        borrowed: Collection[str] = (),
    ) -> None:
        words, alone, self.lists = tuple(words), tuple(alone), tuple(lists)
        own = (word for word in words if word not in borrowed)
        self.vocabulary = Vocabulary(*own, *phrases, *alone, *self.lists, *_ON_ANY_SHEET)
        listed, tally = ("|".join(map(re.escape, each)) or "(?!)" for each in (self.lists, tallies))
        self.free_text_end = re.compile(
            rf"(?<![^\W_])[*_]{{0,4}}(?:{listed})[*_]* ?[:=：]"
            rf"|(?<=[,;.] )(?:{tally}):? [+-]?[0-9]+(?=[,;.]|$| [^\W\d]+:| (?:{tally}))",
            re.IGNORECASE,
        )
        self._alone = {fold(word) for word in (*alone, *self.lists)}
        self.words = {fold(word) for word in words} | self._alone
        longest_first = sorted(self.words, key=lambda word: (-len(word), word))
        self.pattern = rf"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?![^\W\d])"
        self._leading = re.compile(rf"(?:[0-9]+(?:/[0-9]+)? ?)?({self.pattern})")
        self._scored = re.compile(
            rf"\b[0-9]+(?:/[0-9]+)? ?({self.pattern})"
            rf"|\b({self.pattern})[ :=(]*(?:[+-]?d?[0-9]|[a-d]\b)",
            re.IGNORECASE,
        )

    def __contains__(self, text: str) -> bool:
        return fold(text).rstrip(" :.") in self.words

    def needs_a_value(self, text: str) -> bool:
        """Whether the text is a term that says nothing by itself."""
        return text in self and fold(text).rstrip(" :.") not in self._alone

    def leading(self, text: str) -> str:
        """Returns the term that the text opens with, before its number or after it, if any."""
        found = self._leading.match(fold(text))
        return found[1] if found else ""

    def scored(self, text: str) -> list[str]:
        """Returns the terms that have a value in the text."""
        return [before or after for before, after in self._scored.findall(fold(text))]

    def opening_scores(self, text: str) -> list[str]:
        """Returns a line's terms that have a value, unless it is a sentence that mentions one."""
        scored = self.scored(text)
        before = re.split("[,;:]", fold(text)[: self.first_score(fold(text))])[-1].strip()
        return (
            scored if scored[1:] or not before or is_title(before) or self.leading(before) else []
        )

    def first_score(self, text: str, start: int = 0) -> int:
        """Returns where the first term with a value begins, or 0 if there is none."""
        found = self._scored.search(text, start)
        return found.start() if found else 0

    def count(self, text: str) -> int:
        """Counts the terms that the text uses."""
        english = self.vocabulary.english(text).casefold()
        return len(set(re.findall(rf"(?<![^\W\d]){self.pattern}", english)))

    def resembles(self, text: str) -> bool:
        """Whether the text could be one of them, mistyped."""
        return bool(nearest(text, self.words, 0.8))
