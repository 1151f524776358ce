"""Decides what forget-me does to each row, as slices of a server's tables are handed to it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from bot.store import snapshots, summaries
from bot.store.jobs import batches
from bot.store.jobs.runner import Task
from bot.store.jobs.scratch import Scratch
from bot.store.jobs.slices import by_kind, chunks
from bot.store.privacy.blanking import SOMEONE, Subject
from bot.store.records import GENERATED_KEY, Ref, Row
from bot.store.undo import UNDONE
from rules.text import say

TABLES = """
CREATE TABLE gone (kind, key, PRIMARY KEY (kind, key)) WITHOUT ROWID;
-- The keys that the records which stay refer to.
CREATE TABLE counted (key PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE erased (seq INTEGER PRIMARY KEY);
"""
Columns = Mapping[Any, Any]
_REWRITTEN = 50
_NAMELESS = {"member": 0, "member_name": SOMEONE, "interaction": None, "dice": ""}
# All that is left of an action's first step, when others' steps hang on it.
_STUB = _NAMELESS | {
    "owner": 0,
    "summary": summaries.pack([say("Erased")]),
    "before": snapshots.NONE,
}


class Erasure:
    """Each method returns tasks for the job. They are to be called in the order written here."""

    def __init__(self, subject: Subject, scratch: Scratch) -> None:
        self._subject, self._scratch = subject, scratch

    def records(self, rows: Sequence[Row], deleted: Mapping[Ref, Row]) -> Iterator[Task]:
        """Deals with all but the member's cards. `deleted` has deleted records' last values."""
        without, fates = self._subject.without, list[tuple[Row, Row | None]]()
        for row in rows:
            if row.ref in deleted and without(deleted[row.ref]) is None:
                fates.append((row, None))
            elif not self._subject.is_their_card(row):
                fates.append((row, without(row)))
        bodies = (kept.body or "" for _, kept in fates if kept)
        self._scratch.add("counted", zip(GENERATED_KEY.findall(" ".join(bodies))))
        yield from self._store(fates)

    def cards(self, rows: Sequence[Row]) -> Iterator[Task]:
        """Deletes their cards. One stays, nameless, if another record counts it."""
        yield from self._store(
            [
                (row, self._subject.blanked(row) if self._is_counted(row) else None)
                for row in filter(self._subject.is_their_card, rows)
            ]
        )

    def steps(self, steps: Sequence[Columns]) -> Iterator[Task]:
        """Blanks the steps that are others' history too, and marks the member's own to go."""
        member, stubs = self._subject.member, list[int]()
        rewritten, sealed, spoilt, kept = [], set(), [], []
        for step in steps:
            was = snapshots.unpack(step["before"])
            lasting = [image for image in was if not self._is_gone(image.ref)]
            if self._is_theirs_alone(step, lasting):
                self._scratch.add("erased", [(step["seq"],)])
                spoilt += [step] * (step["status"] == "undo")
                continue
            kept.append(step)
            if self._scratch.run("DELETE FROM erased WHERE seq = ?", step["action"]).rowcount:
                stubs.append(step["action"])
            before = list(filter(None, map(self._subject.without, lasting)))
            summary = self._subject.blanked_summary(step["summary"])
            if before != was or step["member"] == member:
                sealed.add(step["action"])
                spoilt += [step] * (step["status"] == "undo")
            if (summary, before) != (step["summary"], was):
                packed = snapshots.pack(before)
                rewritten.append({"seq": step["seq"], "summary": summary, "before": packed})
        yield from ((batches.rewrite_steps, some) for some in chunks(rewritten, _REWRITTEN))
        yield from ((batches.seal, some) for some in chunks({*sealed, *stubs}))
        yield from _stamp(stubs, _STUB)
        yield from _stamp((step["seq"] for step in kept if step["member"] == member), _NAMELESS)
        yield from _stamp((step["seq"] for step in kept if step["owner"] == member), {"owner": 0})
        # What those undid can no longer be redone.
        for some in chunks(str(step["seq"]) for step in spoilt):
            yield batches.drop_touches, UNDONE, some

    def erased_steps(self) -> Iterator[Task]:
        """Deletes the steps that were marked to go."""
        numbers = (seq for (seq,) in self._scratch.run("SELECT seq FROM erased ORDER BY seq"))
        return ((batches.drop_steps, some) for some in chunks(numbers))

    def touches(self, touches: Sequence[Columns]) -> Iterator[Task]:
        """Deletes the touches of those steps, and marks those under the member's id to go."""
        member = str(self._subject.member)
        theirs = (each for each in touches if each["key"].partition(".")[0] == member)
        self._scratch.add("gone", {(each["kind"], each["key"]) for each in theirs})
        erased = "SELECT 1 FROM erased WHERE seq = ?"
        for some in chunks(each for each in touches if self._scratch.has(erased, each["seq"])):
            numbers = [each["seq"] for each in some]
            for kind, keys in by_kind(sorted({(each["kind"], each["key"]) for each in some})):
                yield batches.drop_strays, kind, keys, min(numbers), max(numbers)

    def gone_records(self) -> Iterator[Task]:
        """Deletes the records that were marked to go, and what is left of their touches."""
        for kind, keys in by_kind(self._scratch.run("SELECT * FROM gone ORDER BY kind, key")):
            yield batches.drop_records, kind, keys
            yield batches.drop_touches, kind, keys

    def _store(self, fates: Sequence[tuple[Row, Row | None]]) -> Iterator[Task]:
        self._scratch.add("gone", (row.ref for row, kept in fates if kept is None))
        changed = sorted((new for old, new in fates if new and new != old), key=attrgetter("kind"))
        for kind, alike in groupby(changed, attrgetter("kind")):
            for some in chunks(alike, _REWRITTEN):
                columns = [{"key": r.key, "owner": r.owner, "body": r.body} for r in some]
                yield batches.rewrite_records, kind, columns

    def _is_gone(self, ref: Ref) -> bool:
        return self._scratch.has("SELECT 1 FROM gone WHERE kind = ? AND key = ?", *ref)

    def _is_counted(self, card: Row) -> bool:
        keys = GENERATED_KEY.findall(card.key)
        return any(self._scratch.has("SELECT 1 FROM counted WHERE key = ?", key) for key in keys)

    def _is_theirs_alone(self, step: Columns, lasting: Sequence[Row]) -> bool:
        """Whether a step of theirs wrote nothing that stays and names nobody else, or is a stub."""
        if step["member"] != self._subject.member:
            return (step["member"], step["summary"]) == (0, _STUB["summary"])
        return not lasting and not self._subject.names_another(step["summary"])


def _stamp(numbers: Iterable[int], values: Columns) -> Iterator[Task]:
    return ((batches.stamp_steps, some, values) for some in chunks(numbers))
