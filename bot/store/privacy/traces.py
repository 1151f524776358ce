"""Finds what in a trail is the member's: their records, their names and their notes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, product
from typing import Any

import orjson

from bot.store.privacy.mask import SOMEONE, Mask, mentions, shapes_in, strings, vocabulary
from bot.store.privacy.scratch import Refs
from bot.store.privacy.trail import Trail, objects
from bot.store.records import Kind, Kinds, Ref, Row, erase, keep
from rules.text import tidy

_REMEMBERED = 2000

# A deleted record is its last owner's.
_OWNED = """
INSERT INTO theirs SELECT kind, key
FROM (SELECT kind, key, owner, max(seq) FROM versions GROUP BY kind, key) WHERE owner = ?
"""
_AMONG = "IN (SELECT value FROM json_each(?))"
_OWN_WRITES = "FROM touches CROSS JOIN steps USING (seq) WHERE wrote AND member = ?"
_FIRST_WRITES = """
SELECT kind, key, min(seq) AS first FROM steps CROSS JOIN touches USING (seq) WHERE wrote
GROUP BY kind, key ORDER BY first
"""
_TYPED_NEAR = "SELECT said, caption FROM typed WHERE key IN (SELECT key FROM touches WHERE {})"
_NEAR_STEP = _TYPED_NEAR.format("seq = ?")
_NEAR_RECORD = _TYPED_NEAR.format(
    "seq IN (SELECT seq FROM touches JOIN steps USING (seq) WHERE kind = ? AND key = ? AND wrote)"
)
_VERDICTS = {"Success", "Failure", "No progress", "Hit", "Miss"}


def is_kept_whole(kind: Kind[Any]) -> bool:
    """Whether no word of such a record is changed for anyone but its owner: a sheet, for one."""
    return kind.everywhere or kind.forget is keep


class Traces:
    """The member's records, names and notes. `characters` names the kinds of sheet."""

    def __init__(self, trail: Trail, name: str, kinds: Kinds, characters: Collection[str]) -> None:
        self.trail, self.member, self._scratch = trail, trail.member, trail.scratch
        self.kinds, self.characters = kinds, characters
        self.theirs = Refs(self._scratch, "theirs")
        # Every name and owner that each character has had.
        self._sheets: dict[Ref, set[tuple[str, int]]] = defaultdict(set)
        query = f"SELECT DISTINCT kind, key, name, owner FROM versions WHERE kind {_AMONG}"
        for kind, key, *known in self._scratch.run(query, _listed(characters)):
            self._sheets[kind, key].add(tuple(known))
        # The records with names, such as counters, that belong to a character of theirs.
        self.belongings: set[Ref] = set()
        self._find_theirs()
        # Each is asked again for every step of its record.
        self.anothers_character = lru_cache(_REMEMBERED)(self._anothers_character)
        self.others_seated = lru_cache(_REMEMBERED)(self._others_seated)
        self._names = self._all_names(name)
        self._names |= self._other_meanings()
        self._shapes = {shape for kind in kinds.values() if kind.limit for shape in shapes_in(kind)}
        self._find_typed()

    def step_mask(self, seq: int) -> Mask:
        """Returns a step's mask. Notes may be common words, so only nearby records' count."""
        return self._mask(self._scratch.run(_NEAR_STEP, seq).fetchall())

    def record_mask(self, ref: Ref) -> Mask:
        """The masks of all the steps that wrote it, as one."""
        return self._mask(self._scratch.run(_NEAR_RECORD, *ref).fetchall())

    def _mask(self, near: list[tuple[str, bool]]) -> Mask:
        typed, captions = ({said for said, it in near if it == wanted} for wanted in (False, True))
        return Mask(self.member, self._names, typed, captions, self._in_common, self._shapes)

    def may_hold_them(self, row: Row) -> bool:
        """Whether a step of the trail wrote a record or, with its history pruned, it names them."""
        wrote = "SELECT 1 FROM followed WHERE kind = ? AND key = ? AND last"
        named = any(key in str(row.body) for key in self._keys)
        return named or row.ref in self.theirs or self._scratch.has(wrote, *row.ref)

    def _find_theirs(self) -> None:
        """Finds the records that they own, or that are stored under their id or character."""
        self._scratch.run(_OWNED, self.member)
        self._keys = {str(self.member), *(ref[1] for ref in self._sheets if ref in self.theirs)}
        keys = _listed(self._keys)
        under = f"INSERT OR IGNORE INTO theirs SELECT kind, key FROM records WHERE key {_AMONG}"
        self._scratch.run(under, keys)
        held = f"SELECT DISTINCT kind, key FROM versions WHERE holder {_AMONG}"
        self.belongings.update(self._scratch.run(held, keys))

    def _find_typed(self) -> None:
        """Collects their notes, oldest first, since Again copies a note to the next card."""
        for kind, key in self.theirs:
            if key in self._keys:
                texts = {
                    t for _, row in self.trail.versions((kind, key)) for t in self._free_text(row)
                }
                self._scratch.add(
                    "typed", ((key, said, kind not in self.characters) for said in texts)
                )
        for kind, key, first in self._scratch.run(_FIRST_WRITES):
            if key not in self._keys and kind in self.kinds and not is_kept_whole(self.kinds[kind]):
                self._scratch.add(
                    "typed", ((key, s, False) for s in self._typed_in((kind, key), first))
                )

    def _anothers_character(self, ref: Ref) -> set[str]:
        """Every name that a character has had, unless it is the member's."""
        if ref[0] not in self.characters or ref in self.theirs:
            return set()
        now = [self.trail.named[ref].name] if ref in self.trail.named else []
        return {*now, *(name for name, _ in self._sheets.get(ref, ()))} - {""}

    def _others_seated(self, ref: Ref) -> set[str]:
        """The names that others have had in a shared record."""
        bodies = (str(row.body) for _, row in self.trail.versions(ref))
        names = (node.get("name") for body in bodies for node in objects(body))
        return {n for n in names if n and isinstance(n, str) and self._names.get(n) != SOMEONE}

    def _all_names(self, name: str) -> dict[str, str]:
        """Maps each known name to its replacement. For a shared name, a later line here wins."""
        members = self._scratch.run("SELECT DISTINCT member, member_name FROM steps").fetchall()
        own = {name, str(self.member), f"<@{self.member}>", *self.trail.seated_as}
        own |= {called for member, called in members if member == self.member}
        others = {called for member, called in members if member != self.member}
        living = {row.name for row in self.trail.named.values() if row.owner != self.member}
        names = {n: n for ref in self._sheets for n in self.anothers_character(ref)}
        names |= {n: SOMEONE for each in own for n in (each, tidy(each))}
        names |= {n: n for n in others}
        names |= dict.fromkeys(self._character_names(), SOMEONE)
        names |= {n: n for n in living}
        names.pop("", None)
        return names

    def _character_names(self) -> Iterator[str]:
        """Yields their characters' names, except those given after a character changed hands."""
        for ref, known in self._sheets.items():
            since = {name for name, owner in known if owner != self.member}
            yield from {name for name, _ in known} - (set() if ref in self.theirs else since)

    def _other_meanings(self) -> dict[str, str]:
        """Returns phrases where their name means something else: another's gear, or a verdict."""
        own = {name for name, new in self._names.items() if new != name}
        longer = (text for text in self._in_common - own for name in own if mentions(text, name))
        same = [*longer, *(f"({name})" for name in own & self._in_common)]
        same += [form.format(word) for word in own & _VERDICTS for form in ("→ {}", "{} ·")]
        verdicts = product(self._names.items(), own & _VERDICTS)
        return {p: p for p in same} | {f"{n}: {v}": f"{new}: {v}" for (n, new), v in verdicts}

    def _typed_in(self, ref: Ref, first: int) -> set[str]:
        """Returns a card's free text that they typed, that is on their roll, or that was copied."""
        wrote = f"SELECT 1 {_OWN_WRITES} AND kind = ? AND key = ? AND seq >= ? AND seq < ?"
        typed, old, made = set[str](), set[str](), 0
        owned = self.kinds[ref[0]].forget is erase and ref in self.theirs
        for replaced, row in self.trail.versions(ref):
            if added := (new := self._free_text(row)) - old:
                rolled = owned or orjson.loads(str(row.body)).get("character") in self._keys
                own = rolled or self._scratch.has(wrote, self.member, *ref, made, replaced)
                typed.update(added if own else filter(self.step_mask(first).is_their_note, added))
            old, made = new, replaced
        return typed

    def _free_text(self, row: Row) -> set[str]:
        """Returns a row's `typed` fields or, on their own sheet, all of its text."""
        kind, body = self.kinds.get(row.kind), str(row.body)
        if kind is None:
            return set()
        if row.name and kind.forget in (keep, erase) and row.ref in self.theirs:
            return (strings(body) | {row.name}) - vocabulary(kind) - self._in_common
        fields = [(node, name) for name in kind.typed if name in body for node in objects(body)]
        return {node[name] for node, name in fields if isinstance(node.get(name), str)} - {""}

    @cached_property
    def _in_common(self) -> set[str]:
        """The strings on other members' sheets, which must not be blanked."""
        query = "SELECT kind, key FROM versions WHERE name != '' EXCEPT SELECT * FROM theirs"
        past = (row for ref in self._scratch.run(query) for _, row in self.trail.versions(ref))
        now = (row for ref, row in self.trail.named.items() if ref not in self.theirs)
        others = (row for row in chain(now, past) if row.ref not in self.belongings)
        return {text for row in others for text in strings(str(row.body))}


def _listed(values: Iterable[str]) -> str:
    return orjson.dumps(list(values)).decode()
