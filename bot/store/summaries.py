"""Summaries: the messages that a step logged, in the journal's `summary` column.

Each is one line of JSON. The facts that only the recap tells come last.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

import orjson
from pydantic import Field, TypeAdapter

from rules.messages import storage
from rules.text import Text, join

STORY_LINE = "@story"
_Number = Annotated[int, Field(ge=0, lt=2**53, strict=True)]


@dataclass(frozen=True)
class Fact:
    """Something for the recap. One with no `topic` is a whole line, told as it is.

    Otherwise the `Narrator` of that topic says what the fields mean, and folds facts into lines.
    """

    topic: str = ""
    sort: str = ""
    text: Text = ""
    who: tuple[Text, ...] = ()
    whom: tuple[Text, ...] = ()
    where: Text = ""
    # A step's number, which tells one scene or chase from the next.
    since: _Number = 0
    count: _Number = 1
    price: _Number = 0


_FACT = TypeAdapter(Fact)


def pack(lines: Iterable[Text], story: Iterable[Fact] = ()) -> str:
    """Serializes a step's log, and its facts for the recap."""
    told = ({STORY_LINE: _FACT.dump_python(fact, exclude_defaults=True)} for fact in story)
    return pack_json([*map(storage.dump, lines), *told])


def pack_json(values: Iterable[Any]) -> str:
    return b"\n".join(map(orjson.dumps, values)).decode()


def unpack_json(stored: str) -> list[Any]:
    return list(map(orjson.loads, stored.split("\n"))) if stored else []


def unpack(stored: str) -> list[Text]:
    """Returns the lines of a step's log."""
    return [storage.load(line) for line in unpack_json(stored) if not _is_story(line)]


def unpack_story(stored: str) -> list[Fact]:
    """Returns a step's facts for the recap."""
    return [_load_fact(line) for line in unpack_json(stored) if _is_story(line)]


def unpack_all(stored: str) -> list[Text | Fact]:
    """Returns a step's log and its facts. Raises `ValueError` if it holds anything else."""
    return [_load_fact(it) if _is_story(it) else storage.load(it) for it in unpack_json(stored)]


def _load_fact(line: Any) -> Fact:
    return _FACT.validate_python(line[STORY_LINE], extra="forbid")


def _is_story(line: Any) -> bool:
    return type(line) is dict and len(line) == 1 and STORY_LINE in line


def with_references(prose: str, references: Mapping[str, Text]) -> Text:
    """Returns plain text with those phrases replaced, wherever they stand as whole words."""
    found = tuple(phrase for phrase in references if phrase and phrase in prose)
    pieces = _finder(found).split(prose) if found else ()
    marked = (references[piece] if at % 2 else piece for at, piece in enumerate(pieces))
    return join("", marked) if pieces[1:] else prose


@lru_cache(512)
def _finder(phrases: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?<!\w-)({longest_first})(?!-?\w)")
