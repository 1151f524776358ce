"""`Vocabulary`: lets a reader of English take a game's terms in the table's language too.

The terms come from the catalogue, so whatever a card prints can be typed back.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple, TypeVar

from rules.errors import Refusal
from rules.messages.language import CONTEXT, ENGLISH, Language
from rules.messages.values import Sentence, words
from rules.remarks import remark
from rules.text import Term, Text, quote, say, sentences, tidy, unaccented
from rules.text.anglicised import Anglicised, Stretch, being_read, is_being_read
from rules.text.spelling import TOKEN, english_dice, spelling, spellings, typed_language

T = TypeVar("T")
Key = tuple[str, ...]

# The context, in a catalogue, of words that are only ever typed.
TYPED = "typed"
_SLOT = re.compile(r"(?:\b[dW])?\{[^}]*\}")
_AT_THE_ENDS = re.compile(r"^\W+|[^\w.'’]+$")
# What ends an abbreviation or an elision.
_CUT_SHORT = (".", "'", "’")
# They are a rating or a die in every language.
_LETTERS = {(letter,) for letter in "abcd"}


def synonyms(english: str, **slots: Term) -> Sentence:
    """Returns a word that is only typed. A catalogue gives all its forms, with | between."""
    return Sentence(f"{TYPED}{CONTEXT}{english}", tuple(slots.items()))


def maxima(*pools: str) -> list[Sentence]:
    """Returns each pool's maximum as one term, since a language may put “Max” after the pool."""
    return [synonyms("Max {pool}", pool=Term(pool)) for pool in pools]


class _Meaning(NamedTuple):
    printed: str
    english: str


class _Lexicon(NamedTuple):
    """A vocabulary in one language."""

    meanings: dict[Key, list[_Meaning]]
    # Each English term, with its translation.
    english: dict[Key, str]
    # By a phrase's first word, the most words that it can have.
    longest: dict[str, int]


class Vocabulary:
    """A game's terms: catalogued strings, or messages whose words around the slots are terms."""

    def __init__(self, *terms: Text) -> None:
        self.terms = terms
        self.lexicon = cache(self._build)

    @contextmanager
    def reading(self, text: str, shown: Iterable[Text] = ()) -> Iterator[str]:
        """Gives the text with these terms in English. In the block, `as_typed` gives it back.

        A line that is still as a form had it, which is in `shown`, becomes just its English.
        """
        language = typed_language()
        if language is ENGLISH or is_being_read():
            yield text
            return
        read, clash = self._anglicise(text, shown, language)
        with being_read(read):
            try:
                yield read.english
            except Refusal as refusal:
                refusal.text = sentences(refusal.text, clash) if clash else refusal.text
                raise
        if clash:
            remark(clash)

    def reader(self, read: Callable[[str], T]) -> Callable[[str], T]:
        """Returns a reader of English that takes these terms in the table's language too."""

        def in_any_language(text: str) -> T:
            with self.reading(text) as english:
                return read(english)

        return in_any_language

    def english(self, text: str) -> str:
        """Returns the text with these terms in English, where none of it is to be kept."""
        language = typed_language()
        return text if language is ENGLISH else self._anglicise(text, (), language)[0].english

    def _build(self, language: Language) -> _Lexicon:
        lexicon = _Lexicon(defaultdict(list), {}, defaultdict(int))
        for english, printed in (pair for term in self.terms for pair in _pairs(term, language)):
            lexicon.english.setdefault(spelling(english), printed)
            for key in spellings(printed, language) - _LETTERS:
                lexicon.meanings[key].append(_Meaning(printed, english))
        for key, meanings in list(lexicon.meanings.items()):
            for form in _inflected(key) if meanings[0].english.islower() else ():
                if form not in lexicon.english:
                    lexicon.meanings.setdefault(form, meanings)
        for key in (*lexicon.meanings, *lexicon.english):
            lexicon.longest[key[0]] = max(lexicon.longest[key[0]], len(key))
        return lexicon

    def _anglicise(
        self, text: str, shown: Iterable[Text], language: Language
    ) -> tuple[Anglicised, Text]:
        """Returns the text in English, and a word on any term that English has for another."""
        lexicon = self.lexicon(language)
        untouched = {
            tidy(theirs): english
            for each in shown
            for theirs, english in zip(
                words(each, language).splitlines(), str(each).splitlines(), strict=True
            )
        }
        stretches: list[Stretch] = []
        found: dict[Key, str] = {}
        for line in unicodedata.normalize("NFC", text).splitlines(keepends=True):
            if untouched and tidy(line) in untouched:
                stretches.append(Stretch(f"{untouched[tidy(line)]}\n"))
            else:
                stretches += _anglicise_line(line, lexicon, found)
        return Anglicised(stretches), _explain_clash(found, lexicon)


AND = Vocabulary(synonyms("and"))


def _pairs(term: Text, language: Language) -> Iterator[tuple[str, str]]:
    """Yields each run of a term's words in English, with the same in the language."""
    term = Term(term) if isinstance(term, str) else term
    forms = [(str(term), each) for each in words(term, language).split("|")]
    if isinstance(term, Sentence) and term.many:
        both = enumerate((term.english, term.many), 1)
        forms = [(form, language.plural(term.english, term.many, n)) for n, form in both]
    for form in forms:
        ours, theirs = ([_AT_THE_ENDS.sub("", run) for run in _SLOT.split(each)] for each in form)
        if sum(map(bool, ours)) == sum(map(bool, theirs)):  # A word may have crossed a slot.
            ours, theirs = list(filter(None, ours)), list(filter(None, theirs))
        for english, printed in zip(ours, theirs, strict=False):
            if spelling(english) and spelling(printed):
                yield english.rstrip("."), printed.rstrip("." * english.endswith("."))


def _inflected(key: Key) -> list[Key]:
    """Returns how a word such as a tag may end when it agrees with a noun."""
    if key[1:] or len(word := key[0]) < 4:
        return []
    stems = [word + ending for ending in ("", "e", "en", "er")]
    stems += (re.sub("o$", "a", word), re.sub("eux$", "euse", word))
    return [(stem + plural,) for stem in stems for plural in ("", "s")]


def _anglicise_line(line: str, lexicon: _Lexicon, found: dict[Key, str]) -> Iterator[Stretch]:
    """Yields a line with the longest term at each place in English. It notes those in `found`."""
    tokens, dice = list(TOKEN.finditer(line)), english_dice(line)
    keys = [unaccented(token[0]) for token in tokens]
    at = done = 0
    while at < len(tokens):
        runs = (tuple(keys[at : at + n]) for n in range(lexicon.longest.get(keys[at], 0), 0, -1))
        key = next((run for run in runs if run in lexicon.meanings or run in lexicon.english), ())
        start, end = tokens[at].start(), tokens[at + max(len(key), 1) - 1].end()
        english = line[start:end] if key else dice[start:end]
        if key:
            found[key] = english
        if key in lexicon.meanings:
            bracketed = line.rfind("(", 0, start) > line.rfind(")", 0, start)
            meaning = _likeliest(lexicon.meanings[key], english, bracketed=bracketed)
            lowered = english.islower() and not meaning.printed.islower()
            english = meaning.english.lower() if lowered else meaning.english
            short = any(each.printed.endswith(_CUT_SHORT) for each in lexicon.meanings[key])
            if short and line.startswith(_CUT_SHORT, end):
                end += 1
                english += " " * line[end : end + 1].isalnum()
        if english != line[start:end]:
            yield from (Stretch(line[done:start]), Stretch(english, line[start:end]))
            done = end
        at += max(len(key), 1)
    yield Stretch(line[done:])


def _likeliest(meanings: list[_Meaning], typed: str, *, bracketed: bool) -> _Meaning:
    """Picks between such as the heading Cyberware and the tag, which cards tell by their case."""
    return min(meanings, key=lambda m: (m.printed != typed, bracketed != m.english.islower()))


def _explain_clash(found: dict[Key, str], lexicon: _Lexicon) -> Text:
    """Says how a word of both languages was read, if the text has English terms as well."""
    if all(key in lexicon.meanings for key in found):
        return ""
    return sentences(
        *(
            say(
                "{typed} is read in this table's language. For the English term, write {term}.",
                typed=quote(typed),
                term=lexicon.english[key],
            )
            for key, typed in found.items()
            if key in lexicon.english and key in lexicon.meanings
            if all(spelling(each.english) != key for each in lexicon.meanings[key])
        )
    )
