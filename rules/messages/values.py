"""The types of message, and how each is put into words."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rules.messages.language import ENGLISH, Conjunction, Language
from rules.messages.length import clip
from rules.messages.references import NOBODY, Name

# What a message holds.
Value: TypeAlias = "Message | str | float"
_NUMBER = int, float
_TOKEN = re.compile(r"(\*\*|~~|`|\{[a-z_]\w*(?::[+-]?,?(?:\.[0-9][f%])?)?\})")
# Square brackets hold a label, which a user typed.
_DIE = re.compile(r"(?<![^\W\d])d(?=[0-9%F(])(?![^\[]*\])")


class Markdown(str):
    """Text that is Markdown already, and so is not escaped. It is stored as any other text."""


class _Style(Markdown):
    """Where bold, code or a strike begins or ends. Plain words leave it out."""


class Slot(NamedTuple):
    """A place for an argument in a sentence, such as `{price:,}`."""

    name: str
    form: str
    written: str
    in_code: bool


class Message:
    """Something that a person reads. `str` gives it in English, as plain text."""

    # No message is ever changed. They are not `frozen`, which would double the cost of making one.
    __slots__ = ()

    def write(self, language: Language, out: list[str]) -> None:
        """Appends its words, in pieces. All are plain text, except those that are `Markdown`."""
        raise NotImplementedError

    def __str__(self) -> str:
        return words(self)


@dataclass(slots=True, unsafe_hash=True)
class Sentence(Message):
    """An English sentence with named slots and Markdown's styles, and its arguments."""

    english: str
    arguments: tuple[tuple[str, Value], ...] = ()
    # Its plural form, which the argument `n` selects.
    many: str = ""

    def write(self, language: Language, out: list[str]) -> None:
        given = dict(self.arguments)
        if self.many and isinstance(n := given.get("n"), _NUMBER):
            template = language.plural(self.english, self.many, n)
        else:
            template = language.sentence(self.english)
        for part in parse(template):
            if isinstance(part, str):
                out.append(part)
                continue
            value = given.get(part.name, part.written)
            value = language.number(value, part.form) if isinstance(value, _NUMBER) else value
            if part.in_code:
                out.append(Markdown(words(value, language).replace("`", "'")))
            else:
                write(value, language, out)


@dataclass(slots=True, unsafe_hash=True)
class Term(Message):
    """Words that the rules hold as a string, such as a skill, and that `N_` has catalogued."""

    english: str

    def write(self, language: Language, out: list[str]) -> None:
        out.append(language.sentence(self.english))


@dataclass(slots=True, unsafe_hash=True)
class Joined(Message):
    """Parts that each stand alone, with punctuation between them."""

    separator: str
    parts: tuple[Value, ...]

    def write(self, language: Language, out: list[str]) -> None:
        for at, part in enumerate(self.parts):
            if at:
                out.append(language.punctuation(self.separator))
            write(part, language, out)


@dataclass(slots=True, unsafe_hash=True)
class Listing(Message):
    """A list as a sentence has it, such as “Jin, Okoro and Kade”."""

    conjunction: Conjunction
    parts: tuple[Value, ...]

    def write(self, language: Language, out: list[str]) -> None:
        last: list[str] = []
        write(self.parts[-1] if self.parts else "", language, last)
        between, before_last = language.list_marks(self.conjunction, _unstyled(last))
        for at, part in enumerate(self.parts[:-1], 2):
            write(part, language, out)
            out.append(between if at < len(self.parts) else before_last)
        out += last


@dataclass(slots=True, unsafe_hash=True)
class Notation(Message):
    """Dice such as `2d6 + 1`, which a language may write with another letter."""

    english: str

    def write(self, language: Language, out: list[str]) -> None:
        plain = language.die == "d"
        out.append(self.english if plain else _DIE.sub(language.die, self.english))


@dataclass(slots=True, unsafe_hash=True)
class Shortened(Message):
    """A message that is cut to a length, without its styles, if its words run longer."""

    limit: int
    whole: Value

    def write(self, language: Language, out: list[str]) -> None:
        pieces: list[str] = []
        write(self.whole, language, pieces)
        full = _unstyled(pieces)
        out += pieces if (cut := clip(full, self.limit)) == full else [cut]


def N_(english: str) -> str:
    """Puts a string in the catalogue, as gettext's marker does. `Term` then translates it."""
    return english


@lru_cache(maxsize=4096)
def parse(template: str) -> tuple[str | Slot, ...]:
    """Splits a sentence into its words, styles and slots. Any other braces are words."""
    parts: list[str | Slot] = []
    in_code = False
    for at, token in enumerate(_TOKEN.split(template)):
        if at % 2 and token[0] == "{":
            name, _, form = token[1:-1].partition(":")
            parts.append(Slot(name, form, token, in_code))
        elif at % 2:
            in_code ^= token == "`"
            parts.append(_Style(token))
        elif token:
            parts.append(Markdown(token) if in_code else token)
    return tuple(parts)


def write(value: Value, language: Language, out: list[str]) -> None:
    """Appends the words of anything that a message can hold."""
    if isinstance(value, Message):
        value.write(language, out)
    elif not isinstance(value, str):
        out.append(language.number(value, ""))
    elif type(value) is Name and value.whose == NOBODY:
        out.append(language.sentence(value))
    else:
        out.append(value)


def words(value: Value, language: Language = ENGLISH) -> str:
    """Returns a message as plain text."""
    if type(value) is str:
        return value
    pieces: list[str] = []
    write(value, language, pieces)
    return _unstyled(pieces)


def _unstyled(pieces: list[str]) -> str:
    return "".join([piece for piece in pieces if type(piece) is not _Style])
