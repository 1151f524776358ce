"""Splits a page of stat blocks, or a table with a row for each character, into characters."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.reading import sheet_text, tables
from bot.reading.block_names import split_sections
from bot.reading.markdown import TEXT_LIMIT, Line, parse_lines, strip_cell
from bot.reading.terms import Terms
from rules.errors import Refusal
from rules.numerals import DIE, remark_on_name, split_count
from rules.remarks import collect_remarks, remark
from rules.text import (
    NAME_LIMIT,
    Text,
    as_typed,
    bounded,
    fold,
    labelled,
    plural,
    quote,
    say,
    shorten,
)

PAGE_LIMIT = 60_000
BLOCK_LIMIT = 100
_ROW_LIMIT = 2000
# Columns that a spreadsheet keeps beside the stats.
_REMARKS = re.compile(
    r"(?:remark|comment)s?\b.*|notes? .+|description|player|owner|game|id|source|page"
)
_SUMS = ("total", "totals", "sum", "average", "mean")
_NUMBER_APPEARING = re.compile(rf"{DIE}(?:[+-][0-9]+)? (?P<name>.+)", re.IGNORECASE)


@dataclass(frozen=True)
class Block:
    """A character's name, and their stats without Markdown or titles."""

    name: str
    stats: str
    remarks: Sequence[Text] = ()


@dataclass
class Page:
    """The characters on a page, and notes on whatever else was there."""

    blocks: list[Block] = field(default_factory=list)
    left_out: list[Text] = field(default_factory=list)


@contextmanager
def refusals_about(name: Text) -> Iterator[None]:
    """Puts a character's name in front of any refusal that the block raises."""
    try:
        yield
    except Refusal as refusal:
        name = as_typed(name) if isinstance(name, str) else name
        named = Refusal(labelled(shorten(name, NAME_LIMIT), refusal.text))
        named.mistakes = [
            Refusal(labelled(shorten(name, NAME_LIMIT), m.text)) for m in refusal.mistakes
        ]
        raise named from None


def parse_page(text: str, terms: Terms) -> Page:
    """Returns the characters in the text, for a game whose words are `terms`."""
    sources = text.splitlines()
    bounded(say("A line of stats"), max(sources, key=len, default=""), TEXT_LIMIT)
    if len(sources) > _ROW_LIMIT:
        raise Refusal("A page of stats can have {n:,} lines at most.", n=_ROW_LIMIT)
    found = _spreadsheet(text, terms)
    if found is None:
        lines = parse_lines(text)
        rows = [each.cells for each in lines]
        found = _table(rows, terms) or _blocks(lines, terms)
    if len(found.blocks) > BLOCK_LIMIT:
        raise Refusal(
            plural(
                len(found.blocks),
                "That has {n} character. Bring {most} at a time.",
                "That has {n} characters. Bring {most} at a time.",
                most=BLOCK_LIMIT,
            )
        )
    return found


def _spreadsheet(text: str, terms: Terms) -> Page | None:
    """Reads the text as CSV, with the separator that gives a header with a Name column."""
    for separator in "\t;,":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
        rows: list[list[str]] = []
        try:
            rows.extend(reader)
        except csv.Error:
            if _header_at(rows, terms) is not None:
                raise Refusal(
                    "A cell's quotes are broken by line {n}.", n=reader.line_num
                ) from None
        if _header_at(rows, terms) is not None:
            cells = [
                [", ".join(map(strip_cell, c.strip().splitlines())) for c in row] for row in rows
            ]
            # A paste loses the tabs at its very end, so only a saved file's rows are all whole.
            return _table(cells, terms, whole_rows=separator != "\t")
    return None


def _header_at(rows: Sequence[Sequence[str]], terms: Terms) -> int | None:
    for at, row in enumerate(rows[:20]):
        labels = [strip_cell(each) for each in row[:100]]
        named = any(tables.NAME_COLUMN.fullmatch(fold(label)) for label in labels)
        listed = any(fold(label) in ("stats", "stat block") for label in labels)
        if named and (listed or tables.runs_across(labels, terms)):
            return at
    return None


def _table(rows: Sequence[Sequence[str]], terms: Terms, *, whole_rows: bool = False) -> Page | None:
    if (top := _header_at(rows, terms)) is None:
        return None
    header = rows[top]
    named = next(at for at, label in enumerate(header) if tables.NAME_COLUMN.fullmatch(fold(label)))
    remarks = {at: label for at, label in enumerate(header) if _REMARKS.fullmatch(fold(label))}
    found = Page(left_out=[quote(" ".join(row)) for row in rows[:top] if any(row)])
    found.left_out += [
        say("the {label} column", label=as_typed(label)) for label in remarks.values()
    ]
    for number, row in enumerate(rows[top + 1 :], top + 2):
        name = "".join(row[named : named + 1])
        with refusals_about(name or say("Row {n}", n=number)):
            if any(row[len(header) :]):
                raise Refusal("It has more cells than the header. Put quotes around a list.")
            kept = ["" if at in remarks else each for at, each in enumerate(row)]
            entries = [] if row == header else tables.across(header, kept, terms)
            if entries and not name:
                raise Refusal("It has stats but no name.")
            if entries and whole_rows and any(header[len(row) :]):
                raise Refusal("It has fewer cells than the header, so they may be out of place.")
        if fold(name).rstrip(":") in _SUMS:
            found.left_out.append(say("the {name} row", name=as_typed(name)))
        elif entries:
            found.blocks.append(_block(name, "\n".join(entries), terms))
        elif any(row) and row != header:
            found.left_out.append(_without_stats(" ".join(row)))
    return found


def _blocks(lines: Sequence[Line], terms: Terms) -> Page:
    found = Page()
    for section in split_sections(lines, terms):
        with refusals_about(section.name or say("The top of the page")):
            stats = sheet_text.extract_entries(section.lines, terms)
        found.left_out += map(quote, section.subtitles)
        if not any(map(terms.opening_scores, stats.splitlines())):
            words = section.name or " ".join(each.text for each in section.lines)
            found.left_out += [_without_stats(words)] if words else []
        elif section.name:
            found.blocks.append(_block(section.name, stats, terms))
        else:
            raise Refusal(
                "{stats} has no name. Put each name on a line above its stats, or in a "
                "column headed Name.",
                stats=quote(stats),
            )
    return found


def _block(typed: str, stats: str, terms: Terms) -> Block:
    """Returns a block whose name is without the number appearing, as in `2d4 Rats` or `Rat x3`."""
    rolled, counted = _NUMBER_APPEARING.fullmatch(typed), split_count(typed)
    name = rolled["name"] if rolled else counted.name if counted and counted.certain else typed
    with collect_remarks() as remarks:
        if name != typed:
            said = say("{typed} makes one sheet. /npc spawn takes a count.", typed=quote(typed))
            remark(said)
        remark_on_name(name, terms.words)
    return Block(as_typed(name), stats, remarks)


def _without_stats(words: str) -> Text:
    return say("{words}, which has no stats", words=quote(words))
