"""Takes one member out of a record or a summary: their id, and the references that are theirs."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

import orjson
from pydantic import ValidationError

from bot.store import belongings, summaries
from bot.store.records import Kind, Kinds, Row, erase, keep
from rules.messages import storage
from rules.messages.references import NOBODY
from rules.messages.storage import NAME, TYPED, WHOSE
from rules.text import N_, Name

SOMEONE = Name(N_("Someone"), NOBODY)
ELISION = "…"


class Subject:
    """The member who is to be forgotten."""

    def __init__(self, member: int, kinds: Kinds) -> None:
        self.member, self._kinds = member, kinds
        # By their id and their characters' keys, every name that each has had.
        self.names: dict[str, set[str]] = defaultdict(set, {str(member): set()})

    def owns(self, row: Row) -> bool:
        """Whether a row is theirs, or is kept under their id or for a character of theirs."""
        under = row.key.partition(".")[0] in self.names or belongings.holder(row) in self.names
        return under or row.owner == self.member

    def is_their_card(self, row: Row) -> bool:
        """Whether a row is a card that goes with them, unless another record counts on it."""
        kind = self._kinds.get(row.kind)
        return bool(kind and kind.forget is erase and not row.name and row.owner == self.member)

    def without(self, row: Row) -> Row | None:
        """Returns a row with the member taken out, or None if it must be deleted."""
        kind, owned = self._kinds.get(row.kind), self.owns(row)
        if row.body is None or not (owned or self._appears_in(row.body)):
            return None if owned else row
        if kind is None:  # A value of a game that is not loaded cannot be mended.
            return row if row.name and not owned else None
        if kind.forget in (keep, erase):
            return None if owned else row if kind.forget is keep else self.blanked(row)
        value = kind.forget(kind.load(row.body), self.member)
        return (
            None if value is None else self.blanked(replace(row, body=kind.dump(value)), row.body)
        )

    def blanked(self, row: Row, was: str = "") -> Row | None:
        """Returns a row that stays, without them. `was` is its body before its kind's `forget`."""
        kind, body = self._kinds[row.kind], str(row.body)
        referred = [key for key in self.names if key in (was or body)]
        referred += [str(self.member)] * (row.owner == self.member)
        plain = kind.has_plain_strings and not kind.everywhere
        names = {name for key in referred for name in self.names[key]} if plain else ()
        value = self._blank(orjson.loads(body), kind, names, "")
        try:
            body = kind.dump(kind.load(orjson.dumps(value).decode()))
        except ValidationError:
            # Its type needs the very words. A card can go for that, but not someone's sheet.
            return row if row.name else None
        return replace(row, body=body, owner=0 if row.owner == self.member else row.owner)

    def blanked_summary(self, summary: str) -> str:
        """Returns a step's summary without them."""
        if not self._appears_in(summary):
            return summary
        return summaries.pack_json(map(self._blank_message, summaries.unpack_json(summary)))

    def names_another(self, summary: str) -> bool:
        """Whether a step's summary refers to someone else, or to someone else's character."""
        named = (each for each in _objects(summaries.unpack_json(summary)) if NAME in each)
        return any(each[WHOSE] != NOBODY and not self._is_theirs(each) for each in named)

    def _appears_in(self, stored: str) -> bool:
        return any(key in stored for key in self.names)

    def _is_theirs(self, reference: dict[str, Any]) -> bool:
        return any(key in self.names for key in reference[WHOSE].split())

    def _blank_message(self, value: Any) -> Any:
        if type(value) is list:
            return list(map(self._blank_message, value))
        if type(value) is not dict:
            return value
        if NAME in value or TYPED in value:
            blank = storage.dump(SOMEONE) if NAME in value else ELISION
            return blank if self._is_theirs(value) else value
        return {slot: self._blank_message(each) for slot, each in value.items()}

    def _blank(self, value: Any, kind: Kind[Any], names: Collection[str], field: str) -> Any:
        """Blanks part of a record. `names` are those that a plain string must not be."""
        if type(value) is list:
            return [self._blank(each, kind, names, "") for each in value]
        if type(value) is dict and not any(key.startswith("@") for key in value):
            return {
                self._blank(key, kind, (), ""): self._blank(each, kind, names, key)
                for key, each in value.items()
            }
        if type(value) is dict:
            # A field that is just a note is left empty, where a line of text shows the gap.
            return "" if (said := self._blank_message(value)) == ELISION and field else said
        if value in (self.member, str(self.member)):
            return type(value)(0)
        if type(value) is str and field in kind.typed:
            return ""
        return str(SOMEONE) if value in names else value


def _objects(value: Any) -> Iterator[dict[str, Any]]:
    """Yields every object in a JSON value."""
    if type(value) is dict:
        yield value
    if type(value) in (dict, list):
        for each in value.values() if type(value) is dict else value:
            yield from _objects(each)
