"""Blanks a member's id, names and notes in text and in stored values."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter

from bot.store.records import Kind
from bot.store.upgrades import types_in

SOMEONE = "Someone"
ELISION = "…"
# Shorter words, such as a note of “1”, identify nobody and would match all over.
_SHORTEST = 3
# The fields in which the games say who someone is.
_NAMING = ("name", "who", "heading", "patient_name", "proposer")


def _walk(value: Any) -> Iterator[Any]:
    """Everything in a JSON value at any depth, with the keys of its objects."""
    waiting = [value]
    while waiting:
        yield (each := waiting.pop())
        if isinstance(each, dict | list):
            waiting += each
        if isinstance(each, dict):
            waiting += each.values()


def _strings_in(value: Any) -> set[str]:
    return {each for each in _walk(value) if isinstance(each, str)}


def strings(body: str) -> set[str]:
    """All the text in a stored value."""
    return _strings_in(json.loads(body))


@cache
def vocabulary(kind: Kind[Any]) -> frozenset[str]:
    """Returns the strings that a kind's type fixes, such as field names, which nobody typed."""
    nodes = (node for node in _walk(TypeAdapter(kind.type).json_schema()) if isinstance(node, dict))
    fixed = [[node.get("enum"), node.get("const"), *node.get("properties", ())] for node in nodes]
    return frozenset(_strings_in(fixed))


def shapes_in(kind: Kind[Any]) -> set[frozenset[str]]:
    """The fields of each type of object that a kind's values can hold."""
    return {frozenset(field.name for field in fields(each)) for each in types_in(kind.type)}


def mentions(text: str, name: str) -> bool:
    """Whether the text has that name as whole words."""
    return name in text and bool(_finder((name,)).search(text))


@lru_cache(256)
def _finder(phrases: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?<!\w-)(?:{longest_first})(?!-?\w)")


@dataclass(frozen=True)
class Mask:
    """What to take out of one step or record."""

    member: int
    # What each name becomes. Another's becomes itself, so that “Jin” leaves “Jin Two” whole.
    names: Mapping[str, str]
    typed: Collection[str] = ()
    # Such as a macro's name, which is theirs only where it begins a note or a line of its own.
    captions: Collection[str] = ()
    # What a card holds of others' things: their text, and the shapes of sheets and their parts.
    in_common: Collection[str] = ()
    sheet_shapes: Collection[frozenset[str]] = ()

    def is_their_note(self, note: str) -> bool:
        return note in self.typed or note.partition(" · ")[0] in self.captions

    def text(self, text: str) -> str:
        """Returns the text with their names replaced, and what they typed left out."""
        if self.captions:
            text = "\n".join(ELISION if self.is_their_note(it) else it for it in text.split("\n"))
        found = {said: ELISION for said in self.typed if len(said) >= _SHORTEST and said in text}
        found |= {name: new for name, new in self.names.items() if name in text}
        return _finder((*found,)).sub(lambda match: found[match[0]], text) if found else text

    def body(self, body: str, kind: Kind[Any]) -> str | None:
        """Blanks all the free text in a stored value. Returns None if that changes nothing.

        Their id becomes 0.
        """
        near = self._within(body)
        if near is None:
            return None
        value = json.loads(body)
        masked = near._value(value, kind)
        return None if masked == value else json.dumps(masked)

    def _within(self, body: str) -> "Mask | None":
        """Returns the part of the mask that could match in some JSON, or None if nothing could."""
        if "\\" in body:
            return self
        names = {name: new for name, new in self.names.items() if name in body}
        typed = {said for said in self.typed if said in body}
        traces = (*typed, *self.captions, str(self.member), *(n for n in names if n != names[n]))
        bears = any(trace in body for trace in traces)
        return replace(self, names=names, typed=typed) if bears else None

    def _value(self, value: Any, kind: Kind[Any]) -> Any:
        fixed, member = vocabulary(kind), self.member
        parts = (each for each in _walk(value) if type(each) is dict)
        copied = _strings_in([each for each in parts if frozenset(each) in self.sheet_shapes])
        quoted = copied.difference(self.typed)

        def masked(value: Any, field: str, of_a_sheet: bool) -> Any:
            sort = type(value)
            if sort is dict:
                inside = of_a_sheet or frozenset(value) in self.sheet_shapes
                # Someone else's place at the table keeps its name, even if theirs is a word of it.
                anothers = (
                    value.get("user", member) != member and value.get("name") not in self.names
                )
                return {
                    k if k in fixed else masked(k, "", inside): (
                        v if anothers and k == "name" else masked(v, k, inside)
                    )
                    for k, v in value.items()
                }
            if sort is list:
                return [masked(each, field, of_a_sheet) for each in value]
            if sort is not str:
                return sort(0) if value == member else value
            if value == str(member):
                return "0"
            if of_a_sheet:  # Only what came from a sheet of their own, such as a weapon's name.
                own = (
                    value in self.typed and value not in self.in_common and value not in self.names
                )
                return ELISION if own and len(value) >= _SHORTEST else value
            if field in kind.typed and self.is_their_note(value):
                return ""
            # A number as text is a key of a dict.
            if not value or value in fixed or (value.isdecimal() and not field):
                return value
            if field not in _NAMING and (value in quoted or value in self.in_common):
                return value
            return self.text(value)

        return masked(value, "", False)
