"""Marks the names, former names and notes in a history of format 1 or 2, which is all prose.

It runs once: in migration 0003, or as such an export is imported. Where it cannot tell whose a
word is, it marks it as everyone's that it could be.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import orjson
from sqlalchemy import Connection, Select, Table, Update, bindparam, select, tuple_, update

from bot.store import released_prose, snapshots, summaries
from bot.store.jobs.scratch import Scratch
from bot.store.jobs.slices import key_of
from bot.store.records import GENERATED_KEY, IMAGE, Row
from bot.store.released_prose import Json
from bot.store.schema import FENCE, journal, records, touches
from bot.store.unit import MEMBER
from rules.messages import storage
from rules.text import Name, Text, Typed, join, tidy

TABLES = """
-- What was typed in each record, by its key. `whose` is empty until its first step is reached.
CREATE TABLE notes (key, said, whose, PRIMARY KEY (key, said)) WITHOUT ROWID;
-- The steps about those records.
CREATE TABLE near (seq, key, PRIMARY KEY (seq, key)) WITHOUT ROWID;
-- The steps that may have copied a note from a roll that cannot be found.
CREATE TABLE untraced (seq INTEGER PRIMARY KEY);
-- Everyone who has typed each note so far.
CREATE TABLE authors (said, member, PRIMARY KEY (said, member)) WITHOUT ROWID;
"""
Rows = Sequence[Mapping[Any, Any]]
# It takes a slice of a table, and returns the parameters of `rewrite` for the rows that change.
Pass = Callable[[Rows], list[dict[str, Any]] | None]
_PAGE = 200
_WORD = re.compile(r"\w+")
_NEAR = "SELECT key, said, whose FROM near JOIN notes USING (key) WHERE seq = ?"
_AUTHORS = "SELECT member FROM authors WHERE said = ?"


@dataclass
class _Mention:
    """A name that may be known only from one step's prose, and who that step is about."""

    name: str
    actor: str
    # The earlier owners of what the step changed.
    owners: set[str]
    members: set[str] = field(default_factory=set)
    characters: set[str] = field(default_factory=set)
    of_a_member: bool = False


class Marker:
    """Learns a server's names and notes from its rows, and then marks them there."""

    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        # By a name's first word, and by that name: the members and characters who have had it.
        self._names: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        # The characters who still exist or have had a player. Spawned NPCs are too many to hold.
        self._lasting: set[str] = set()
        self._mentions: dict[int, _Mention] = {}

    def passes(self) -> list[tuple[Table, Pass]]:
        """Returns what to hand all the rows of each table to, in this order and in key order."""
        return [
            (records, self._learn_records),
            (journal, self._learn_steps),
            (touches, self._learn_touches),
            (journal, self._mark_steps),
            (records, self._mark_records),
        ]

    def _learn_records(self, rows: Rows) -> None:
        living = [Row(**{name: row[name] for name in IMAGE}) for row in rows]
        self._lasting.update(row.key for row in living if row.name)
        self._learn(living)

    def _learn_steps(self, steps: Rows) -> None:
        for step in steps:
            for name in (step["member_name"], tidy(step["member_name"])) if step["member"] else ():
                self._learn_name(name, step["member"])
            self._learn(images := snapshots.unpack(step["before"]))
            self._learn_undone(step, images)
            seq, summary, actor = step["seq"], step["summary"], str(step["member"])
            if noted := released_prose.logged_notes(summary):
                self._scratch.add("notes", ((f"#{seq}", said, "") for said in noted))
                self._scratch.add("near", [(seq, f"#{seq}")])
            elif name := released_prose.member_named(summary):
                owners = {str(image.owner) for image in images}
                self._mentions[seq] = _Mention(name, actor, owners, of_a_member=True)
            # A campaign's file has no snapshots, and no deleted characters.
            elif not images and (name := released_prose.character_named(summary)):
                self._mentions[seq] = _Mention(name, actor, set())

    def _learn_undone(self, step: Mapping[Any, Any], images: Iterable[Row]) -> None:
        """Takes an undone card's last line for a note, unless the undo still has the card."""
        if step["status"] == "undone" and step["card_key"] and "\n" in step["summary"]:
            key = f"?{step['card_key']}"
            self._scratch.add("notes", [(key, step["summary"].splitlines()[-1], "")])
            self._scratch.add("near", [(step["seq"], key)])
        for image in images if step["status"] == "undo" else ():
            self._scratch.run("DELETE FROM notes WHERE key = ?", f"?{image.key}")

    def _learn(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if row.name and row.kind.endswith(".sheet") and (row.owner or row.key in self._lasting):
                self._learn_name(row.name, row.key)
            elif row.body and not row.name and isinstance(value := orjson.loads(row.body), dict):
                whose = row.key.partition(".")[0] if row.kind == "macros" else ""
                typed = list(filter(None, released_prose.notes(row.kind, value)))
                self._scratch.add("notes", ((row.key, said, whose) for said in typed))
                if typed and released_prose.may_be_an_untraced_repeat(row.kind, value):
                    self._scratch.add("untraced", [(row.action,)])
                for name, member in released_prose.seated(row.kind, value):
                    self._learn_name(name, member)

    def _learn_name(self, name: str, whose: str | int) -> None:
        self._names[_first_word(name)][name].add(str(whose))

    def _learn_touches(self, rows: Rows) -> None:
        noted = "SELECT 1 FROM notes WHERE key = ?"
        keys = {key for key in {row["key"] for row in rows} if self._scratch.has(noted, key)}
        self._scratch.add("near", ((row["seq"], row["key"]) for row in rows if row["key"] in keys))
        for row in rows:
            # Forget-me may have erased the roll that an Again repeated.
            if row["kind"].endswith("roll") and not row["wrote"] and row["key"] not in keys:
                self._scratch.add("untraced", [(row["seq"],)])
            elif (mention := self._mentions.get(row["seq"])) and row["kind"] == MEMBER:
                mention.members.add(row["key"])
            elif mention and row["kind"].endswith(".sheet") and row["wrote"]:
                mention.characters.add(row["key"])

    def _learn_mentions(self) -> None:
        while self._mentions:
            _, each = self._mentions.popitem()
            if each.of_a_member:
                bearers = each.members - each.owners
            else:
                players = each.characters and (each.members or {each.actor})
                bearers = (each.characters & self._lasting) or players
            for whose in bearers:
                self._learn_name(each.name, whose)

    def _mark_steps(self, steps: Rows) -> list[dict[str, Any]]:
        self._learn_mentions()
        return [self._marked_step(step) for step in steps if step["seq"] != FENCE]

    def _marked_step(self, step: Mapping[Any, Any]) -> dict[str, Any]:
        self._find_authors(step["seq"], step["member"])
        quoted = released_prose.CITATION.findall(step["summary"]) * (step["status"] == "undo")
        near = (self._scratch.run(_NEAR, int(seq)) for seq in (step["seq"], *quoted))
        notes = _by_text(note for found in near for note in found)
        lines = [self._marked_prose(line, notes) for line in step["summary"].splitlines()]
        images = snapshots.unpack(step["before"])
        for image in images:
            image.body = self._marked_body(image)
        columns = {"summary": summaries.pack(lines), "before": snapshots.pack(images)}
        return columns | {"at_seq": step["seq"]}

    def _find_authors(self, seq: int, member: int) -> None:
        """Gives a step's new notes to its member, and to whoever's note or macro they repeat."""
        near = self._scratch.run(_NEAR, seq).fetchall()
        known = _by_text(near)
        for key, said, _ in (note for note in near if not note[2]):
            copied = (whose for part in (said, *said.split(" · ")) for whose in known.get(part, ()))
            authors = {str(member), *copied}
            if self._scratch.has("SELECT 1 FROM untraced WHERE seq = ?", seq):
                authors.update(each for (each,) in self._scratch.run(_AUTHORS, said))
            self._scratch.add("authors", ((said, each) for each in authors))
            self._scratch.run(
                "UPDATE notes SET whose = ? WHERE (key, said) = (?, ?)", _spaced(authors), key, said
            )

    def _mark_records(self, rows: Rows) -> list[dict[str, Any]]:
        bodies = ((row, self._marked_body(Row(**{c: row[c] for c in IMAGE}))) for row in rows)
        return [
            {"at_kind": row["kind"], "at_key": row["key"], "body": body}
            for row, body in bodies
            if body != row["body"]
        ]

    def _marked_body(self, row: Row) -> str | None:
        if row.body is None or not released_prose.has_prose(row.kind, row.body):
            return row.body
        if not isinstance(value := orjson.loads(row.body), dict):
            return row.body
        query = "SELECT key, said, whose FROM notes WHERE key = ?"
        keys = {row.key, *self._lasting.intersection(GENERATED_KEY.findall(row.body))}
        found = (note for key in keys for note in self._scratch.run(query, key))
        # With its history pruned, a note is its record's owner's.
        notes = _by_text((key, said, whose or str(row.owner)) for key, said, whose in found)
        released_prose.mark(
            row.kind,
            value,
            name=lambda name, holder: storage.dump(Name(name, self._bearer(name, holder))),
            note=lambda said, _: storage.dump(Typed(said, _spaced(notes.get(said, ())))),
            prose=lambda line, _: storage.dump(self._marked_prose(line, notes)),
        )
        return orjson.dumps(value).decode()

    def _bearer(self, name: str, holder: Json) -> str:
        """Returns whose a name is: as the object that has it says, or else as history does."""
        bearers = self._names.get(_first_word(name), {}).get(name, set())
        if key := holder.get("patient") or ("proposer" not in holder and holder.get("character")):
            return str(key) if key in bearers else _spaced({str(key), *bearers})
        if "user" in holder:
            return str(holder["user"] or "")
        return _spaced(bearers)

    def _marked_prose(self, line: str, notes: Mapping[str, Collection[str]]) -> Text:
        names = self._names_in(line)
        typed = {
            said: _as_typed(said, whose, names) for said, whose in notes.items() if said in line
        }
        for name in names.keys() & typed.keys():  # It could be either.
            typed[name] = Name(name, _spaced({*notes[name], *names[name].whose.split()}))
        return summaries.with_references(line, names | typed)

    def _names_in(self, line: str) -> dict[str, Name]:
        words = self._names.keys() & {"", *_WORD.findall(line)}
        known = (each for word in words for each in self._names[word].items())
        return {name: Name(name, _spaced(whose)) for name, whose in known if name in line}


def _as_typed(said: str, authors: Collection[str], names: Mapping[str, Name]) -> Text:
    """Marks a note as its authors', and a name in it as also its bearer's."""
    shared = {name: Name(name, _spaced({*authors, *n.whose.split()})) for name, n in names.items()}
    pieces = getattr(summaries.with_references(said, shared), "parts", [said])
    return join("", (p if type(p) is Name else Typed(p, _spaced(authors)) for p in pieces))


def _by_text(notes: Iterable[tuple[str, str, str]]) -> dict[str, set[str]]:
    authors: dict[str, set[str]] = defaultdict(set)
    for _, said, whose in notes:
        authors[said].update(whose.split())
    return authors


def _first_word(name: str) -> str:
    return word[0] if (word := _WORD.search(name)) else ""


def _spaced(whose: Iterable[str]) -> str:
    return " ".join(sorted(whose))


@cache
def rewrite(table: Table) -> Update:
    """Returns the statement that stores what a pass returns, given also `at_guild`."""
    return update(table).where(*(c == bindparam(f"at_{c.name}") for c in table.primary_key))


@cache
def _page(table: Table, *, first: bool) -> Select[*tuple[Any, ...]]:
    key = key_of(table)
    query = select(table).where(table.c.guild == bindparam("guild")).order_by(*key).limit(_PAGE)
    last = tuple_(*(bindparam(column.name, type_=column.type) for column in key))
    return query if first else query.where(tuple_(*key) > last)


def _pages(connection: Connection, table: Table, guild: int) -> Iterator[Rows]:
    rows = connection.execute(_page(table, first=True), {"guild": guild}).mappings().all()
    yield rows
    while len(rows) == _PAGE:
        last = {column.name: rows[-1][column.name] for column in table.primary_key}
        yield (rows := connection.execute(_page(table, first=False), last).mappings().all())


def mark_server(connection: Connection, guild: int, read: Callable[[int], object] = int) -> None:
    """Marks a server's history, in the caller's transaction.

    `read` is told of each number of steps that is read, which comes to twice those there are.
    """
    with closing(Scratch(TABLES)) as scratch:
        for table, take in Marker(scratch).passes():
            for rows in _pages(connection, table, guild):
                if changed := take(rows):
                    connection.execute(rewrite(table), [c | {"at_guild": guild} for c in changed])
                read(len(rows) if table is journal else 0)
