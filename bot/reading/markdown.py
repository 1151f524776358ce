"""Strips the Markdown from pasted text, and splits tables into cells."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from markdown_it import MarkdownIt

from rules.text import bounded, say, tidy

TEXT_LIMIT = 6000

# Links, HTML and struck-out words stay as typed, since taking them off would lose something.
_MARKDOWN = MarkdownIt("zero", {"maxNesting": 20}).enable(
    ["heading", "list", "blockquote", "emphasis", "backticks", "escape", "entity"]
)
# Past this many in one line, they are no dressing, and would be slow to pair up.
_MARKS_LIMIT = 400
_MARKED = re.compile(r"^[-+#>]|^[0-9]+[.)] |[*_`\\&]")
# Discord's bold is laxer than CommonMark's, which leaves `**Body:**3` alone.
_BOLD = re.compile(r"(?<![\\*])\*\*(?![*])((?:[^*\\]|\\.)++)\*\*")
_BULLET = re.compile(r"^(?:[•◦▪‣●○·] ?|-# |[–—] )")
_FENCE = re.compile(r"^(?:```|~~~)(?:[a-z]*$|(?:text|txt|md|markdown|ya?ml|csv|ini) )?|```$")
_RULE = re.compile(r"[-=_*─━ ]{3,}")
_DIVIDER = re.compile(r"[-:|+= ]*\|[-:|+= ]*")
_DIVIDER_WITHIN = re.compile(r"\|(?: ?:?--+:? ?\|)+")
_PIPE = re.compile(r"(?<!\\)\|")


@dataclass(frozen=True)
class Line:
    """One line, which has several cells if it is a table's row."""

    cells: tuple[str, ...]
    # Marked as a heading; or only set like one, in bold or underlined.
    heading: bool = False
    strong: bool = False
    bullet: bool = False
    # Whether it opens the text, or follows a blank line.
    apart: bool = False
    # The number that it had in a list, such as `3.`.
    number: str = ""
    # A heading's level, and the words in bold that it opens with.
    level: int = 0
    lead: str = ""

    @property
    def text(self) -> str:
        """Its words."""
        return " ".join(filter(None, self.cells))


def parse_lines(text: str, verbatim: Collection[str] = ()) -> list[Line]:
    """Returns the lines that hold text. Those in `verbatim` are known to hold no Markdown."""
    found: list[Line] = []
    apart, sources = True, [row for each in text.splitlines() for row in _unflattened(each)]
    piped = any("--" in each and _DIVIDER.fullmatch(tidy(each)) for each in sources)
    for source in sources:
        bare = tidy(source)
        if bare and bare in verbatim:
            this = Line((bare,))
        elif _DIVIDER.fullmatch(bare):
            continue
        elif _RULE.fullmatch(bare):
            if not apart:
                found[-1] = replace(found[-1], strong=True)
            this = Line(())
        else:
            this = _row(source, piped) or _parse_line(_FENCE.sub("", bare))
        if this.text:
            found.append(replace(this, apart=apart))
        apart = not this.text
    return found


def _unflattened(source: str) -> Iterator[str]:
    """Restores a table's rows, by its divider, after a slash option removed the line breaks."""
    divider = _DIVIDER_WITHIN.search(source)
    if not divider or not source[: divider.start()].strip():
        yield source
        return
    width = divider[0].count("|")
    before, *cells = _PIPE.split(source)
    yield before
    for at in range(0, len(cells), width):
        yield f"|{'|'.join(cells[at : at + width - 1])}|"
        yield from filter(str.strip, cells[at + width - 1 : at + width])


def _row(source: str, piped: bool) -> Line | None:
    bare = tidy(source)
    if _PIPE.search(bare) and (piped or bare.startswith("|")):
        cells = _PIPE.split(bare.removeprefix("|").removesuffix("|"))
    elif "\t" in source.lstrip() and not re.fullmatch(r"\s*[-*+•◦]\t[^\t]*", source):
        cells = source.split("\t")
    elif _PIPE.search(bare) and re.search(r"\| ?(?:[0-9/+-]+|[A-D]) ?(?:\||$)", bare):
        cells = _PIPE.split(bare)
    else:
        return None
    cells[0] = re.sub(r"^[-*+•◦] (?=\w)", "", cells[0])
    return Line(tuple(map(strip_cell, cells)))


def strip_cell(text: str) -> str:
    """Strips emphasis and code from a table's cell."""
    text = tidy(text)
    if not 0 < len(_MARKED.findall(text)) <= _MARKS_LIMIT:
        return text
    (inline,) = _MARKDOWN.parseInline(_BOLD.sub(r"\1", text))
    return tidy("".join(token.content for token in inline.children or ()))


def _parse_line(source: str) -> Line:
    source, bullets = _BULLET.subn("", source.strip().removesuffix(" \\"))
    if not 0 < len(_MARKED.findall(source)) <= _MARKS_LIMIT:
        return Line((source,), bullet=bool(bullets))
    tokens = _MARKDOWN.parse(source)
    inner = next((token.content for token in tokens if token.type == "inline"), None)
    if inner is None:  # Nothing but marks, or nested too deeply to read.
        return Line((source.strip("> "),))
    items = [token for token in tokens if token.type == "list_item_open"]
    level = next((len(token.markup) for token in tokens if token.type == "heading_open"), 0)
    lead = re.match(r"(\*\*+|__+)[^*_]+[*_]+", inner)
    return Line(
        (strip_cell(inner),),
        heading=bool(level),
        level=level,
        lead=strip_cell(lead[0]) if lead else "",
        strong=bool(re.fullmatch(r"(\*\*+|__+)[^*_]+[*_]+:?", inner)),
        bullet=bool(bullets or items),
        number=" ".join(item.info + item.markup for item in items if item.info),
    )


def strip_line(text: str) -> str:
    """Strips the Markdown from one value, such as a test or an item."""
    lines = parse_lines(bounded(say("That text"), text, TEXT_LIMIT))
    return " ".join(f"{each.number} {each.text}".strip() for each in lines)


def strip_rows(text: str, verbatim: str = "") -> str:
    """Returns a pasted list, such as a ladder, as tab-separated rows with no title.

    `verbatim` is what the form held, whose lines come back as they were.
    """
    lines = parse_lines(bounded(say("That text"), text, TEXT_LIMIT), verbatim.splitlines())
    # Above numbered rows a heading may be their header, whose first column is `#`.
    if not any(re.match(r"[0-9]", each.number + each.text) for each in lines):
        while lines[1:] and _is_title(lines[0]) and not _is_title(lines[-1]):
            del lines[0]
    return "\n".join(f"{each.number} ".lstrip() + "\t".join(each.cells) for each in lines)


def _is_title(first: Line) -> bool:
    return first.heading or (first.text.endswith(":") and not first.cells[1:])
