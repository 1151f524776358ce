"""Summaries: the messages that a step logged, in the journal's `summary` column.

Each is one line of JSON. The lines that only the recap tells come last.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import orjson

from rules.messages import storage
from rules.text import Text, join

STORY_LINE = "@story"


def pack(lines: Iterable[Text], story: Iterable[Text] = ()) -> str:
    """Serializes a step's log, and its lines for the recap."""
    told = ({STORY_LINE: storage.dump(line)} for line in story)
    return pack_json([*map(storage.dump, lines), *told])


def pack_json(values: Iterable[Any]) -> str:
    return b"\n".join(map(orjson.dumps, values)).decode()


def unpack_json(stored: str) -> list[Any]:
    return list(map(orjson.loads, stored.split("\n"))) if stored else []


def unpack(stored: str) -> list[Text]:
    """Returns the lines of a step's log."""
    return [storage.load(line) for line in unpack_json(stored) if not _is_story(line)]


def unpack_all(stored: str) -> list[Text]:
    """Returns the lines of a step's log, and then those for the recap."""
    return list(map(load_line, unpack_json(stored)))


def load_line(line: Any) -> Text:
    return storage.load(line[STORY_LINE] if _is_story(line) else line)


def _is_story(line: Any) -> bool:
    return type(line) is dict and STORY_LINE in line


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
