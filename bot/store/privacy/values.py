"""Decides what forget-me does to each record: the member's own go, and shared ones are blanked."""

import json
from collections.abc import Iterator
from dataclasses import replace

from pydantic import ValidationError

from bot.store.privacy.mask import Mask
from bot.store.privacy.scratch import Refs, not_in
from bot.store.privacy.traces import Traces, is_kept_whole
from bot.store.records import Row, erase, keep, share

_COUNT = """
UPDATE cards SET counted = 1
WHERE key IN (SELECT atom FROM json_tree(?1) UNION ALL SELECT key FROM json_tree(?1))
"""
_CARDS = "WHERE (kind, key) IN (SELECT kind, key FROM cards WHERE counted)"


def changed(traces: Traces, gone: Refs) -> Iterator[Row]:
    """Yields the records to rewrite, and adds those to delete to `gone`."""
    for row, kept in _fates(traces):
        if kept is None:
            gone.add(row.ref)
        elif kept != row:
            yield kept
    uncounted = "INSERT INTO gone SELECT kind, key FROM cards WHERE NOT counted"
    traces.trail.scratch.run(uncounted)


def _fates(traces: Traces) -> Iterator[tuple[Row, Row | None]]:
    """Yields each row with its replacement. Their card stays, nameless, if a total counts it."""
    trail, scratch = traces.trail, traces.trail.scratch
    for kind in (kind for kind in traces.kinds.values() if kind.forget is erase):
        cards = "records JOIN theirs USING (kind, key) WHERE body IS NOT NULL AND name = ''"
        scratch.run(f"INSERT INTO cards SELECT key, kind, 0 FROM {cards} AND kind = ?", kind.name)
    for row in trail.rows(f"WHERE {not_in('cards', 'records')}"):
        if not (traces.may_hold_them(row) or row.ref in traces.belongings):
            continue
        yield row, (kept := without(traces, row, traces.record_mask(row.ref)))
        if kept and kept.body:
            scratch.run(_COUNT, kept.body)
    for row in trail.rows(_CARDS):
        yield row, _masked(traces, row, traces.record_mask(row.ref))


def without(traces: Traces, row: Row, mask: Mask) -> Row | None:
    """Returns a row with the member taken out, or None if it must be deleted."""
    if row.ref in traces.belongings:
        return None
    kind, theirs = traces.kinds.get(row.kind), row.ref in traces.theirs
    owned = theirs or row.owner == traces.member
    if kind is None or row.body is None:
        # A value of a game that is not loaded cannot be mended.
        text = json.dumps(json.loads(row.body or "0"), ensure_ascii=False)
        holds_them = owned or (row.body is not None and mask.text(text) != text)
        return row if not holds_them or (row.name and not theirs) else None
    if kind.forget in (keep, erase):
        return None if theirs else _masked(traces, row, mask)
    if kind.forget is share:
        return _masked(traces, row, mask)
    if not owned and mask.body(row.body, kind) is None:
        return row
    value = kind.forget(kind.load(row.body), traces.member)
    if value is None:
        return None
    return _masked(traces, replace(row, body=kind.dump(value)), mask)


def _masked(traces: Traces, row: Row, mask: Mask) -> Row | None:
    kind = traces.kinds[row.kind]
    row = replace(row, owner=0) if row.owner == traces.member else row
    if is_kept_whole(kind) or (body := mask.body(str(row.body), kind)) is None:
        return row
    try:
        return replace(row, body=kind.dump(kind.load(body)))
    except ValidationError:
        # Its type needs the very words. A card can go for that, but not someone's sheet.
        return row if row.name else None
