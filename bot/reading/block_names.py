"""Finds where each character on a page begins, and tells their name from their description."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.reading import free_text
from bot.reading.markdown import Line
from bot.reading.terms import Terms, is_title
from rules.text import NAME_LIMIT

_LABELLED = re.compile(r"(?:character )?name(?: ?[:=] ?|\t)(?P<name>[^\t]+)", re.IGNORECASE)
# The most lines of description between a name and its stats.
_DESCRIPTION_LINES = 6
_NO_TITLE = Line(())


@dataclass
class Section:
    """A name and the lines under it. The top of a page has no name."""

    name: str = ""
    # The line that gave the name.
    title: Line = _NO_TITLE
    lines: list[Line] = field(default_factory=list)
    # Its stats so far. Where one comes again, another character has begun.
    given: set[str] = field(default_factory=set)
    # Single words between the name and the stats, which no sheet would take.
    subtitles: list[str] = field(default_factory=list)


def split_sections(lines: Sequence[Line], terms: Terms) -> list[Section]:
    """Returns a page's sections, in order."""
    sections = [Section()]
    for at, this in enumerate(lines):
        current, following = sections[-1], lines[at + 1 :]
        if current.name and (free_text.LABEL.match(this.text) or free_text.is_label(this.text)):
            current.lines.append(replace(this, heading=False))
            continue
        name, rest = _name_with_stats(this, current, terms) or ("", [this])
        if not name and _is_name(this, following, current, terms):
            if _describes(this, following, current, terms):
                if " " not in this.text:
                    current.subtitles.append(this.text)
                    continue
            else:
                name, rest = this.text.rstrip(":"), []
        if name:
            sections.append(Section(name, this))
        sections[-1].lines += rest
        sections[-1].given.update(term for line in rest for term in terms.opening_scores(line.text))
    return sections


def _name_with_stats(this: Line, current: Section, terms: Terms) -> tuple[str, list[Line]] | None:
    """Splits a line that has a name and then stats, or that is labelled as a name."""
    if labelled := _LABELLED.fullmatch("\t".join(filter(None, this.cells))):
        name, _, rest = labelled["name"].partition(", ")
        return (name, [Line((rest,))]) if terms.scored(rest) else (labelled["name"], [])
    for name, stats in _splits(this, current, terms):
        scored = terms.leading(stats) and {*terms.scored(stats)}
        begins = scored and (this.apart or not current.given or current.given & scored)
        if begins and _could_name(name, terms):
            parts = (tuple(part.split("\t")) for part in stats.split("\n") if part)
            return name, [replace(this, cells=cells, heading=False) for cells in parts]
    return None


def _splits(this: Line, current: Section, terms: Terms) -> Iterator[tuple[str, str]]:
    """Yields the ways in which a line could be a name and then stats, the likeliest first."""
    text = "\t".join(this.cells)
    name, *stats = re.split(r": | [-–—] |\t", text, maxsplit=1)
    yield from ((name, rest) for rest in stats)
    lead = this.lead if _could_name(this.lead.rstrip(":"), terms) else ""
    start = terms.first_score(text, len(lead))
    name, rest = text[:start].rstrip(), text[start:]
    if name.endswith(("(", "[")):
        name, rest = name[:-1], re.sub(r"\]\.? ?|\)\.?$", "\n", rest, count=1)
    name, several = name.rstrip(" ,.:-–—"), len(terms.scored(rest)) > 1
    # Right under a name, only a line that is plainly a character's begins another.
    awaited = current.name and not current.given and current.title.level != 1
    if lead and re.fullmatch(r"(?: \([^()0-9]*\))?", name[len(lead) :]):
        named = several or not awaited
    else:
        entry = re.search(r"[0-9]|\b[A-D]\b|[,)]", name) or terms.leading(name)
        named = several and (this.heading or not (entry or awaited))
    if named and not terms.resembles(name):
        yield name, rest


def _is_name(this: Line, following: Sequence[Line], current: Section, terms: Terms) -> bool:
    """Returns whether a line with no stats is set like a name, or stands where one would."""
    name, fresh = this.text.rstrip(":"), this.apart or not current.given
    if this.heading and not is_title(name) and not terms.scored(name):
        return not (name in terms and current.given and not this.apart)
    set_off = this.lead or (this.apart and not re.search("[0-9]", name))
    entry = name.endswith(")") and (terms.leading(name) or not set_off)
    if this.cells[1:] or entry or name.endswith(".") or not _could_name(name, terms):
        return False
    if fresh and following and following[0].cells[1:]:
        return True
    above = this.strong or this.apart
    for at, line in enumerate(following[: 1 + _DESCRIPTION_LINES * above]):
        if scored := {*terms.opening_scores(line.text)}:
            repeats = current.given & scored
            return not this.bullet and bool(repeats or (fresh and not (at and current.given)))
        if line.heading or line.strong or (line.apart and not this.strong):
            break
    return False


def _describes(this: Line, following: Sequence[Line], current: Section, terms: Terms) -> bool:
    """Returns whether a line that could be a name only describes the one above it."""
    if not current.name or current.given or this.heading or this.strong:
        return False
    named, title = this.text.istitle() or this.text.isupper(), current.title
    if _has_several(following, terms):
        return not (named or title.level == 1 or len(this.text.split()) < 3)
    return not (named and (title.level == 1 or not (title.heading or title.strong)))


def _has_several(lines: Sequence[Line], terms: Terms) -> bool:
    """Returns whether several characters' stats come before the next name that is set off."""
    given: set[str] = set()
    for line in lines:
        scored = {*terms.opening_scores(line.text)}
        if line.heading or (line.strong and not scored):
            break
        if given & scored:
            return True
        given |= scored
    return False


def _could_name(text: str, terms: Terms) -> bool:
    return 0 < len(text) <= NAME_LIMIT and not (
        is_title(text) or text in terms or terms.scored(text)
    )
