"""The part of a server's history in which a member may appear, as it is held while it is read."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import orjson

from bot.store import belongings, snapshots
from bot.store.compression import BEFORE, BODY
from bot.store.privacy.scratch import Scratch
from bot.store.records import IMAGE, Ref, Row
from bot.store.schema import FENCE
from bot.store.unit import Status

# How an undo's line names the action that it quotes.
CITATION = re.compile(r"#([0-9]+) ")
# Among a record's versions, the step that replaced its present value.
NEVER = FENCE

_STEPS = """
SELECT *, (
    SELECT json_group_array(json_array(kind, key, wrote)) FROM touches t WHERE t.seq = s.seq
) FROM steps s ORDER BY action, seq
"""
_VERSIONS = """
SELECT seq, packed FROM versions LEFT JOIN steps USING (seq) WHERE kind = ? AND key = ? ORDER BY seq
"""


@dataclass(slots=True)
class Entry:
    """A step of the journal, with the earlier values that it keeps."""

    seq: int
    action: int
    member: int
    member_name: str
    owner: int
    status: Status
    summary: str
    packed: str | bytes
    wrote: list[Ref] = field(default_factory=list)
    # Both what it wrote and what it was only about.
    touched: list[Ref] = field(default_factory=list)

    @property
    def before(self) -> list[Row]:
        return _images(self.packed)


class Trail:
    """The actions by or about a member, the steps around them, and the records of all those.

    Only what is known of records with names is in memory. All else is in `scratch`.
    """

    def __init__(self, scratch: Scratch, member: int, named: dict[Ref, Row]) -> None:
        self.scratch, self.member = scratch, member
        # Every record on the server that has a name.
        self.named = named
        # The records with a name that have been the member's, or have held their id.
        self.once_owned: set[Ref] = set()
        self.once_in: set[Ref] = set()
        # The `name` beside their id in a shared record, as of someone who joined with no sheet.
        self.seated_as: set[str] = set()
        for row in named.values():
            self._note_named(row)

    @property
    def empty(self) -> bool:
        return not self.scratch.has("SELECT 1 FROM steps UNION ALL SELECT 1 FROM records")

    def steps(self) -> Iterator[Entry]:
        """Yields the steps, grouped by action, oldest first."""
        for *columns, touches in self.scratch.run(_STEPS):
            step = Entry(*columns)
            for kind, key, wrote in orjson.loads(touches):
                step.touched.append((kind, key))
                step.wrote += [(kind, key)] * wrote
            yield step

    def rows(self, where: str = "", *values: object) -> Iterator[Row]:
        """The records as they stand, in order."""
        query = f"SELECT * FROM records {where} ORDER BY kind, key"
        return map(_row, self.scratch.run(query, *values))

    def versions(self, ref: Ref) -> Iterator[tuple[int, Row]]:
        """A record's known values, oldest first, with the step that replaced each."""
        for seq, packed in self.scratch.run(_VERSIONS, *ref):
            rows = _images(packed) if packed else self.rows("WHERE kind = ? AND key = ?", *ref)
            yield seq, next(row for row in rows if row.ref == ref and row.body is not None)

    def add_steps(self, found: Sequence[Sequence[Any]]) -> None:
        self.scratch.add("steps", found)
        self._note((seq, image) for seq, *_, packed in found for image in _images(packed))

    def add_rows(self, found: Sequence[Sequence[Any]]) -> None:
        self.scratch.add("records", found)
        self._note((NEVER, _row(columns)) for columns in found)

    def _note(self, values: Iterable[tuple[int, Row]]) -> None:
        versions = []
        for seq, row in values:
            if row.body is None:
                continue
            versions.append((*row.ref, seq, row.owner, row.name, belongings.holder(row)))
            self._note_named(row)
            for node in objects(row.body) if str(self.member) in row.body else ():
                if isinstance(node.get("name"), str) and self.member in node.values():
                    self.seated_as.add(node["name"])
        self.scratch.add("versions", versions)

    def _note_named(self, row: Row) -> None:
        if row.name and row.owner == self.member:
            self.once_owned.add(row.ref)
        elif row.name and str(self.member) in str(row.body):
            self.once_in.add(row.ref)


def _images(packed: str | bytes) -> list[Row]:
    return snapshots.unpack(str(BEFORE.unpack(packed)))


def _row(columns: Sequence[Any]) -> Row:
    row = Row(**dict(zip(IMAGE, columns, strict=True)))
    row.body = BODY.unpack(row.body)
    return row


def objects(body: str) -> list[dict[str, Any]]:
    """Returns every JSON object in a stored value, flat. It is far quicker than a walk."""
    found: list[dict[str, Any]] = []
    json.loads(body, object_hook=found.append)
    return found
