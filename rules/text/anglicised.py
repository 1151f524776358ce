"""Text whose game terms have been put into English, and the way back to what was typed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar
from functools import cache
from itertools import chain
from typing import NamedTuple

from rules.context import set_for_block

_WORD = re.compile(r"[^\W\d_]+|\d+")


class Stretch(NamedTuple):
    """Part of a text in English and, if that stands for other words, those."""

    english: str
    typed: str = ""


class Anglicised:
    """What a game's readers, which know only English, are given in place of what was typed."""

    def __init__(self, stretches: Sequence[Stretch]) -> None:
        self.english, self._stretches = "".join([s.english for s in stretches]), stretches
        found = [(w, at) for at, each in enumerate(stretches) for w in _WORD.findall(each.english)]
        # Only words are compared, since readers strip Markdown and straighten marks as they go.
        self._words = f" {' '.join([word for word, _ in found])} "
        self._folded = self._words.casefold()
        self._stretch_of = [at for _, at in found]
        # Readers try each entry in several ways.
        self.as_typed = cache(self._as_typed)

    def _as_typed(self, part: str) -> str:
        words = list(_WORD.finditer(part))
        pieces, done, last = [], 0, -1
        for word, at in zip(words, self._locate([word[0] for word in words]), strict=True):
            if at >= 0 and (stretch := self._stretches[at]).typed:
                pieces += [] if at == last else [part[done : word.start()], stretch.typed]
                # An elision, as in d'eau, was given a space.
                padded = stretch.english.endswith(" ") and part.startswith(" ", word.end())
                done = word.end() + padded
            last = at
        return "".join([*pieces, part[done:]])

    def _locate(self, words: list[str]) -> Iterator[int]:
        """Yields the stretch that each word is in, or −1. A reader may have cut some out."""
        while words:
            start, found = -1, 1
            # The longest run that the text has, which is nearly always all of them.
            for n in chain([len(words)], range(1, len(words))):
                if (at := self._find(words[:n])) >= 0:
                    start, found = at, n
                if (at >= 0) == (n == len(words)):
                    break
            yield from self._stretch_of[start : start + found] if start >= 0 else [-1]
            words = words[found:]

    def _find(self, words: list[str]) -> int:
        """Returns the number of the word at which those begin, best in their own case, or −1."""
        run = f" {' '.join(words)} "
        for whole, wanted in ((self._words, run), (self._folded, run.casefold())):
            if (at := whole.find(wanted)) >= 0:
                return whole.count(" ", 0, at)
        return -1


_being_read: ContextVar[Anglicised | None] = ContextVar("anglicised", default=None)


def being_read(text: Anglicised) -> AbstractContextManager[None]:
    return set_for_block(_being_read, text)


def is_being_read() -> bool:
    """Whether the text at hand has been put into English already."""
    return _being_read.get() is not None


def as_typed(part: str) -> str:
    """Returns part of the text that is being read in the user's own words, to keep or to quote."""
    text = _being_read.get()
    return text.as_typed(part) if text else part
