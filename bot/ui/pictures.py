"""Pictures and dice faces as values. The gateway turns them into attachments and emoji."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Literal

from rules.messages.language import Language
from rules.messages.values import Markdown, write
from rules.text import Message, Text

# Puts a picture's labels into words, as `Table.words` does.
Words = Callable[[Text], str]
# `bane` is a die that costs something, and `dropped` one that does not count.
Mark = Literal["plain", "success", "double", "bane", "dropped"]
_BY_SCORE: dict[int, Mark] = {-1: "bane", 0: "plain", 1: "success", 2: "double"}


@dataclass(frozen=True, slots=True)
class Picture:
    """A picture that is yet to be painted: `paint(*of)` makes its file, and `alt` is it in words.

    Equal pictures are painted and uploaded once, so `of` holds just what is drawn, and no secret.
    Its labels are words already, from `Table.words`.
    """

    paint: Callable[..., bytes]
    of: tuple[Hashable, ...]
    alt: Text
    format: Literal["png", "webp"] = "png"


@dataclass(frozen=True, slots=True)
class Face:
    """What one die shows, and what that is worth."""

    sides: int
    number: int
    mark: Mark = "plain"

    @classmethod
    def scoring(cls, sides: int, number: int, score: int) -> "Face":
        """The face of a die that is worth from −1 to 2 successes."""
        return cls(sides, number, _BY_SCORE[score])


@dataclass(init=False)
class DiceLine(Message):
    """A card's line, or a field's text, with its dice above it wherever there are emoji for them.

    The words must say all that the faces do. A message that is built from it has no faces.
    """

    line: Text
    faces: tuple[Face, ...]
    # If it is several lines, how many of them come before the faces.
    after: int

    def __init__(self, text: Text, faces: Iterable[Face] = (), after: int = 0) -> None:
        self.line = Markdown(text) if type(text) is str else text
        self.faces, self.after = tuple(faces), after

    def write(self, language: Language, out: list[str]) -> None:
        write(self.line, language, out)
