"""A table's rows as lines of entries, whichever way the table runs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from bot.reading import free_text
from bot.reading.markdown import Line
from bot.reading.terms import TITLES, Terms, is_title, is_value
from rules.errors import Refusal
from rules.text import fold, quote

Cells = Sequence[str]

NAME_COLUMN = re.compile(r"(?:(?:character|npc|creature|monster|threat) ?)?name|character|npc")
_BLANK = re.compile(r"-*|n/a")
_TICKS = {**dict.fromkeys(("x", "y", "✓", "✔", "✅"), "yes"), "n": "no"}
# Columns whose cells go in brackets after the row's name. The first keep their header.
_LABELLED = r"damage|dmg|crit(?: die)?|vs"
_COUNT = r"qty\.?|quantity"
_BRACKETED = rf"{_LABELLED}|{_COUNT}|speciali[sz]ations?|tags?|details|test"
# In a table with a row for each character: a column of things, and one that adds to it.
_THING = re.compile(r"(?P<sort>weapon|attack|item|gear)s?(?: ?name)? ?[0-9]?")
_DETAIL = re.compile(
    r"(?:(?:weapon|attack|item) ?[0-9]? )?"
    rf"(?P<word>{_LABELLED}|{_COUNT}|tags?|test|skill)(?: di[cs]?e)? ?(?P<n>[0-9])?"
)
_HEADER = re.compile(
    rf"{TITLES}|{_BRACKETED}|#|name|item|field|trait|level|rank|di[cs]?e|points|amount|pool"
    r"|current|now|max(?:imum)?|location|notes?"
)


def filled(cell: str) -> bool:
    """Whether a cell holds more than a dash."""
    return not _BLANK.fullmatch(fold(cell))


def _value(cell: str) -> str:
    """Normalises a spreadsheet's ticks and whole numbers."""
    if re.fullmatch(r"[0-9]{1,3}(?: [0-9]{3})+|[0-9]+[.,]00?", cell):
        return re.sub(r" |[.,]0+$", "", cell)
    return _TICKS.get(fold(cell), cell)


def runs_across(header: Cells, terms: Terms) -> bool:
    """Whether a row names a stat in each column, with the values to follow below it."""
    labels = [cell for cell in header if filled(cell)]
    if any(terms.scored(cell) or (is_value(cell) and cell != "#") for cell in labels):
        return False
    stats = sum(bool(terms.leading(cell)) and not _HEADER.fullmatch(fold(cell)) for cell in labels)
    return stats + any(NAME_COLUMN.fullmatch(fold(cell)) for cell in labels) > 1


def across(header: Cells, row: Cells, terms: Terms) -> list[str]:
    """Returns one row's entries, each labelled by its column, except the name."""
    entries: list[str] = []
    for label, cell in _with_details(header, row):
        if not filled(cell) or label == "#" or NAME_COLUMN.fullmatch(fold(label)):
            continue
        if not label and is_value(cell):
            raise Refusal("{cell} is in a column that has no header.", cell=quote(cell))
        if thing := _THING.fullmatch(fold(label)):
            entries.append(_listed(thing["sort"], cell, terms))
        elif free_text.is_label(label) or fold(label) in map(fold, terms.lists):
            entries.append(f"{label}: {cell}")
        elif fold(label) == terms.leading(cell) or (is_title(label) and label not in terms):
            entries.append(cell)
        elif terms.needs_a_value(label) and not _could_be_value(_value(cell), terms):
            raise Refusal(
                "{cell} in the {label} column is not a value. Give one, or leave the cell blank.",
                cell=quote(cell),
                label=label,
            )
        else:
            entries.append(f"{label} {_value(cell)}".strip())
    return entries


def _could_be_value(cell: str, terms: Terms) -> bool:
    """Whether a stat's cell is more than a spreadsheet's error, or words such as `unknown`."""
    value = is_value(cell.partition(" (")[0]) or terms.count(cell) or re.search("[0-9]", cell)
    return bool(value) and not re.match("#[A-Z]", cell)


def _listed(sort: str, cell: str, terms: Terms) -> str:
    """Returns a cell of weapons or items, under the game's title for that list if it has one."""
    title = next((word for word in (f"{sort}s", sort) if word in terms), "")
    if title:
        return cell if terms.leading(cell) == title else f"{title}: {cell}"
    # A game with no such list has attacks, each with its details.
    unmarked = cell.endswith(")") and not re.match("attack|defen[cs]e", fold(cell))
    return f"Attack {cell}" if unmarked and sort in ("attack", "weapon") else cell  # Not shown.


def _with_details(header: Cells, row: Cells) -> list[tuple[str, str]]:
    """Pairs labels with cells, and joins such as `Damage` to the `Weapon` column before it."""
    pairs = list(zip_longest(header, row, fillvalue=""))
    for at, (label, cell) in enumerate(pairs):
        detail = _DETAIL.fullmatch(fold(label))
        if not (detail and filled(cell)) or (owner := _owner(header, at, detail)) is None:
            continue
        title, thing = pairs[owner]
        if not filled(thing) or re.search(r"[,;](?![^()]*\))", thing):
            raise Refusal(
                "{cell} in the {label} column needs one name in the {other} column.",
                cell=quote(cell),
                label=label,
                other=title,
            )
        pairs[owner], pairs[at] = (title, _detailed(thing, detail["word"], cell)), (label, "")
    return pairs


def _owner(header: Cells, at: int, detail: re.Match[str]) -> int | None:
    """Returns the column of things that a detail's column belongs to, if there is one."""
    things = {
        n: found for n, label in enumerate(header) if (found := _THING.fullmatch(fold(label)))
    }
    weapons = [n for n in things if things[n]["sort"] in ("weapon", "attack")]
    fitting = weapons if weapons and not re.fullmatch(_COUNT, detail["word"]) else list(things)
    # In `Weapon 1, Weapon 2, Damage 1`, the numbers say which is whose.
    numbered = [n for n in fitting if detail["n"] and header[n].endswith(detail["n"])]
    return min(numbered or fitting, key=lambda n: (n > at, abs(n - at)), default=None)


def _detailed(entry: str, column: str, cell: str) -> str:
    """Adds a cell to an entry: a count after its name, and anything else in its brackets."""
    if re.fullmatch(_COUNT, column):
        name, bracket, details = entry.partition(" (")
        return f"{name} x{_value(cell).lstrip('x×')}{bracket}{details}"
    detail = f"{column} {_value(cell)}" if re.fullmatch(_LABELLED, column) else cell
    return f"{entry[:-1]}, {detail})" if entry.endswith(")") else f"{entry} ({detail})"


def _down(header: Cells, row: Cells, terms: Terms) -> str:
    """Reads a row that labels its own stat, such as `Strength⇥B⇥D10`."""
    columns = [fold(label) for label in header]
    bracketed = _BRACKETED + "|skill" * ("damage" in columns)
    text = ""
    cells = [pair for pair in zip_longest(columns, row, fillvalue="") if filled(pair[1])]
    for at, (column, cell) in enumerate(cells):
        following = cells[at + 1][1] if cells[at + 1 :] else ""
        if column == "#" or (following and is_title(cell) and not is_value(following) and not at):
            text += f"{cell} " if cell in terms and cell != "#" else ""
        elif text and re.fullmatch(bracketed, column):
            text = _detailed(text, column, cell)
        elif column.startswith("max") and text[-1:].isdecimal():
            text += f"/{cell}"
        elif is_value(cell) or text.endswith(" "):
            text += f" {_value(cell)}"
        else:
            text += f", {cell}"
    return text.strip(", ")


def _is_header(row: Cells, terms: Terms) -> bool:
    labels = [fold(cell) for cell in row if filled(cell)]
    return all(map(_HEADER.fullmatch, labels)) and (len(labels) > 1 or labels[0] not in terms)


def as_lines(lines: Sequence[Line], terms: Terms) -> list[Line]:
    """Rewrites each table as plain entries, without its headers and its empty rows."""
    found: list[Line] = []
    header: Cells = ()
    waiting = list(lines)
    while waiting:
        this = waiting.pop(0)
        row = [cell for cell in this.cells if filled(cell)]
        if not this.cells[1:]:
            found.append(this)
            header = ()
        elif not row or (NAME_COLUMN.fullmatch(fold(row[0])) and _names(row, terms)):
            continue
        elif waiting and runs_across(this.cells, terms) and _has_values(waiting[0]):
            values = waiting.pop(0).cells
            if waiting and _has_values(waiting[0]) and not _names_its_own(waiting[0], terms):
                raise Refusal(
                    "That table has several rows of values. For several characters at once, "
                    "give it a Name column, and use /npc import."
                )
            found += [Line((entry,)) for entry in across(this.cells, values, terms)]
        elif _is_header(this.cells, terms):
            header = this.cells
        elif row[1:] or not terms.needs_a_value(row[0]):
            found.append(replace(this, cells=(_down(header, this.cells, terms),)))
    return found


def _names(row: Cells, terms: Terms) -> bool:
    """Whether a row that opens with `Name` only gives the character's."""
    return len(row) == 2 and row[1] not in terms and not _HEADER.fullmatch(fold(row[1]))


def _has_values(row: Line) -> bool:
    return bool(row.cells[1:]) and any(is_value(cell) and filled(cell) for cell in row.cells)


def _names_its_own(row: Line, terms: Terms) -> bool:
    return bool(terms.leading(row.text))
