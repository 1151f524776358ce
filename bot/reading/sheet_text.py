"""Extracts one character's stats from the titles, bars and tables that they were pasted in."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from bot.reading import tables
from bot.reading.markdown import TEXT_LIMIT, Line, parse_lines
from bot.reading.terms import TITLES, Terms, is_title, is_value
from rules.text import bounded, fold, say

_BAR = re.compile(r"[▰▱]+ ?")
_OUTSIDE_BRACKETS = r"(?![^()]*\))"
_BULLET = re.compile(rf" (?:[-*•]|#+|>) (?=[^\W\d]){_OUTSIDE_BRACKETS}")
_NAMED = re.compile(r"(?:character )?name ?[:=] ?[^,;|]*[,;|]? ?", re.IGNORECASE)


def extract_stats(
    text: str, terms: Terms, names: Sequence[str] = (), verbatim: str = "", *, titled: bool = False
) -> str:
    """Returns the entries in pasted text, for a game whose words are `terms`.

    `names` are the game's and the character's, which may stand above them. `verbatim` is what
    the form held, whose lines come back as they were. With `titled` it is a whole sheet, whose
    first line can be any title.
    """
    kept, text = verbatim.splitlines(), bounded(say("Stats"), text, TEXT_LIMIT)
    # A spreadsheet copies a cell of several lines in quotes.
    quoted = re.fullmatch(r'\s*"([^"]*)"\s*', text)
    lines = parse_lines(quoted[1] if quoted else text, kept)
    if titled and lines[1:] and _is_own_title(lines[0], terms) and lines[0].text not in kept:
        lines[0] = replace(lines[0], heading=True)
    return extract_entries(lines, terms, names, kept)


def _is_own_title(first: Line, terms: Terms) -> bool:
    """Whether a whole sheet's first line is set like a title, as a PDF has it."""
    text = first.text.rstrip(":")
    set_off = first.strong or text != first.text or text.istitle() or text.isupper()
    plain = not (first.cells[1:] or first.bullet or re.search(r"[0-9(:]", text))
    return set_off and plain and not terms.leading(text) and not terms.resembles(text)


def extract_entries(
    lines: Sequence[Line], terms: Terms, names: Sequence[str] = (), verbatim: Collection[str] = ()
) -> str:
    """Does what `extract_stats` does, for lines that are already parsed."""
    lines = tables.as_lines(_without_card_head(lines, terms, names), terms)
    found: list[str] = []
    for at, this in enumerate(lines):
        following = lines[at + 1].text if at + 1 < len(lines) else ""
        if this.text in verbatim:
            found.append(this.text)
        elif found and found[-1].count("(") > found[-1].count(")"):
            found[-1] += f" {this.text}"  # A PDF can wrap a line inside its brackets.
        elif is_value(this.text) and found and terms.needs_a_value(found[-1]):
            found[-1] += f" {this.text}"  # A web page can put a label and its value a line apart.
        elif following and _is_heading(this, terms, names) and not is_value(following):
            found += _terms_in_heading(this.text, following, terms)
        else:
            found += _parts(this, terms, names, flattened=len(lines) == 1)
    return _paired("\n".join(filter(None, found)), terms)


def _paired(text: str, terms: Terms) -> str:
    """Pairs up labels and values where a table's tabs became spaces: `BOD DEX 3 4`."""

    def paired(run: re.Match[str]) -> str:
        labels, values = re.findall(terms.pattern, run[1], re.IGNORECASE), run[2].split()
        if len(labels) != len(values) or not all(map(terms.needs_a_value, labels)):
            return run[0]
        return "".join(f"{label} {value}, " for label, value in zip(labels, values, strict=True))

    value = r"(?:[0-9]+(?:/[0-9]+)?|d[0-9]+|[a-d])(?:\s|$)"
    pattern = rf"\b((?:{terms.pattern}\s){{2,30}}+)((?:{value}){{2,}}+)"
    return re.sub(pattern, paired, text, flags=re.IGNORECASE)


def _without_card_head(lines: Sequence[Line], terms: Terms, names: Sequence[str]) -> list[Line]:
    """Drops the game and the name from the top of a sheet card that was copied from Discord."""
    game = re.compile(rf"{re.escape(names[0]) if names else '(?!)'}(?: NPC)?\b ?", re.IGNORECASE)
    barred = any(_BAR.search(this.text) for this in lines[:4])
    titled = bool(lines[2:]) and game.fullmatch(lines[0].text)
    if not barred and not (titled and any(" · " in this.text for this in lines)):
        return list(lines)
    first, *rest = lines
    if titled:
        return rest if _BAR.search(rest[0].text) or terms.scored(rest[0].text) else rest[1:]
    head, *bars = _BAR.split(first.text)
    if not bars:
        return [replace(first, heading=not terms.leading(head)), *rest]
    head = head[titled.end() :] if (titled := game.match(head)) else head
    # On one line, a name cannot be told from the conditions after it unless it is known.
    if names[1:] and fold(head).startswith(fold(names[1])):
        head = head[len(names[1]) :]
    elif titled and not re.search(rf"\b{terms.pattern}$", fold(head)):
        head = ""
    return [Line((head.strip(),)), *(Line((part.strip(),)) for part in bars), *rest]


def _is_heading(this: Line, terms: Terms, names: Sequence[str]) -> bool:
    text = this.text.rstrip(":")
    if terms.scored(text):
        return False
    return this.heading or is_title(text) or (fold(text) in map(fold, names) and text not in terms)


def _terms_in_heading(heading: str, following: str, terms: Terms) -> list[str]:
    """Returns a heading that is one of the game's words, unless the next line repeats it."""
    parts = (part.strip(" :") for part in re.split(r"[,;·()]| [-–—] ", heading))
    return [part for part in parts if part in terms and fold(part) != terms.leading(following)]


def _parts(this: Line, terms: Terms, names: Sequence[str], *, flattened: bool) -> Iterator[str]:
    text = _BAR.sub("", this.text)
    if (named := _NAMED.match(text)) and not terms.scored(named[0]):
        text = text[named.end() :]
    for name in names:
        titled = re.match(rf"{re.escape(name)}(:| [-–—])? ", text, re.IGNORECASE)
        if titled and (titled[1] or this.heading) and terms.scored(text[titled.end() :]):
            text = text[titled.end() :]
    for part in _BULLET.split(text) if flattened or this.bullet or this.heading else [text]:
        yield (
            "" if part != text and is_title(part) and part not in terms else _untitled(part, terms)
        )


def _untitled(text: str, terms: Terms) -> str:
    """Drops a section's title that has run into its entries, as in `Skills: Firearms B`."""
    entry = rf"(?={terms.pattern}|All at |Attack |Defen[cs]e \()"
    after_a_value = r"(?:^|(?<=[0-9.,;)] )|(?<=\b[A-D] ))"
    title = rf"{after_a_value}(?!{terms.pattern}){TITLES}:? {entry}{_OUTSIDE_BRACKETS}"
    return re.sub(title, ", ", text, flags=re.IGNORECASE).removeprefix(", ")
