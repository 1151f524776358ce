"""Takes a character's Background and Notes out of typed or pasted stats."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.reading.terms import NOTES_WORDS, Terms, is_title
from rules.biography import BACKGROUND, Biography, tidy_lines
from rules.names import shown
from rules.remarks import remark
from rules.text import as_typed, fold, quote, say, tidy, to_type
from rules.vocabulary import Vocabulary

_WORDS = r"background|backstory|(?:(?:gm|private|secret)(?:'s)? )?notes?"
_MARK = r"(?: ?[:=：]| ?[–—]| ?-+ )"
# Such as “Notes to self:”, “Notes (GM only):” or “Notes secrètes :”.
_QUALIFIED = r"notes?(?:(?: [^\W\d]+){1,3}| ?\([^()]{1,40}\))(?=[*_`]* ?:)"
LABEL = re.compile(
    rf"(?<![^\W_])[*_`]{{0,4}}(?P<label>{_WORDS}|{_QUALIFIED})[*_`]*{_MARK}[*_`]*", re.IGNORECASE
)
# At the start of a line, a heading or a table's cell needs no colon.
_HEADING = re.compile(
    rf"^[\s#>*_|•-]*({_WORDS})[*_ ]*(?:$|[\t|](?P<cell>[^\t|]*)[\s|]*$)", re.IGNORECASE
)
_NOTES_LINE = re.compile(rf"(?im)^[ #>*_•(\[-]*(?:{_WORDS})(?:[*_)\].>]+| *$)")
# What a sheet's card ends with, in this order. The first two are no part of the sheet itself.
_CARD_END = re.compile(r"(?<!\S)(Circumstances|Counters|Background|Notes)(?!\S)(?![^()\n]*\))")
_LABELS = Vocabulary(*NOTES_WORDS, BACKGROUND)


def may_hold_notes(stats: str | None) -> bool:
    """Whether the text could give Notes, and so must be kept from the channel."""
    return bool(re.search(r"(?<![^\W_])notes?(?![^\W_])", fold(_LABELS.english(stats or ""))))


def is_label(text: str) -> bool:
    """Whether a table's header names the Background or the Notes."""
    return bool(re.fullmatch(_WORDS, fold(text)))


@dataclass
class _Reader:
    terms: Terms
    stats: list[str] = field(default_factory=list)
    parts: dict[str, list[str]] = field(default_factory=dict)
    # The part that the next line may belong to.
    open: str = ""

    def read(self, source: str) -> None:
        heading = _HEADING.match(source)
        line = tidy(f"{heading[1]}: {heading['cell'] or ''}" if heading else source)
        if self.open and self._runs_on(line):
            line = self._add(self.open, line)
        elif not self._find_label(line):
            self.stats.append(source)
            self.open = line = ""
        while line:
            line = self._read_stats(line)

    def _runs_on(self, line: str) -> bool:
        if LABEL.match(line.lstrip("#>-• ")):
            return False
        bare = line.strip("#>*_-•| ")
        ended = not line and any(self.parts[self.open])
        stat = self.terms.opening_scores(bare) or bare in self.terms or is_title(bare)
        return not (ended or stat or re.match(r"(?i)(?:attack|defen[cs]e)\b[^()]*\(", bare))

    def _find_label(self, text: str) -> re.Match[str] | None:
        """Returns the first label that is not part of something in brackets."""
        outside = (each for each in LABEL.finditer(text) if "(" not in _tail(text[: each.start()]))
        return next(outside, None)

    def _read_stats(self, text: str) -> str:
        """Takes the stats before any label, and the free text after it. Returns what is left."""
        label, self.open = self._find_label(text), ""
        self.stats.append(text[: label.start()].rstrip("#>-•| ") if label else text)
        if not label:
            return ""
        part = "notes" if "note" in label["label"].lower() else "background"
        rest = text[label.end() :].strip()
        self.open = "" if rest else part
        return self._add(part, rest)

    def _add(self, part: str, text: str) -> str:
        """Adds free text, up to any next label. Returns what is left."""
        marks = (*LABEL.finditer(text), *self.terms.free_text_end.finditer(text))
        ends = (each for each in marks if part != "notes" or not _may_be_in_a_sentence(each))
        end = min((each.start() for each in ends), default=len(text))
        said = text[:end].rstrip(" ,;|") if text[end:] else text
        self.parts.setdefault(part, []).append("none" if fold(said) == "none" else as_typed(said))
        if self.terms.scored(said) and re.search("[0-9]|[A-D]$", said):
            remark(say("{typed} is kept as text, and no stat in it is applied.", typed=quote(said)))
        return text[end:]


def _may_be_in_a_sentence(label: re.Match[str]) -> bool:
    """Whether it is such as “her background: spy”, which must not make the rest of a note public.

    A capital marks a label only in English, since German gives one to every noun.
    """
    after_a_word = re.search(r"[^\W\d] $", label.string[max(0, label.start() - 2) : label.start()])
    return bool(after_a_word) and (label[0].islower() or as_typed(label[0]) != label[0])


def _tail(text: str) -> str:
    return text.rpartition(")")[2]


def read_boxes(typed: Mapping[str, str], had: Biography) -> dict[str, str]:
    """Reads a form's own boxes for a `Biography`. What is marked as notes in either is private."""
    written = {part: tidy_lines(typed[part]) for part in ("background", "notes") if part in typed}
    if (text := written.get("background")) is None:
        return written
    if text in (had.background, tidy_lines(to_type(shown(had.background)))):
        return written | {"background": had.background}
    with _LABELS.reading(text) as text:
        marks = (*LABEL.finditer(text), *_NOTES_LINE.finditer(text))
        private = (mark for mark in marks if "note" in mark[0].lower())
        if mark := min(private, key=re.Match.start, default=None):
            notes = as_typed(text[mark.end() :])
            written["notes"] = tidy_lines(f"{written.get('notes', had.notes)}\n{notes}")
            text = text[: mark.start()]
        own = LABEL.match(text)
        return written | {"background": tidy_lines(as_typed(text[own.end() :] if own else text))}


def extract(text: str, terms: Terms) -> tuple[str, dict[str, str]]:
    """Returns the stats, and the text given for each field of a `Biography`.

    Free text runs to the end of its line, or to the next label. Under a label that is alone on its
    line, it runs to an empty line or a stat.
    """
    text, parts = _split_card(text, terms) if re.search("[▰▱]", text) else (text, {})
    reader = _Reader(terms, parts=parts)
    for line in text.splitlines():
        reader.read(line)
    given = {part: tidy_lines("\n".join(lines)) for part, lines in reader.parts.items()}
    cleared = {part: "" for part, said in given.items() if fold(said) in ("none", "-")}
    return "\n".join(reader.stats), given | cleared


def _split_card(text: str, terms: Terms) -> tuple[str, dict[str, list[str]]]:
    """Splits a pasted card, whose headings have no colons, before its last fields."""
    parts: dict[str, list[str]] = {}
    one_line = "\n" not in text.strip()
    headings = (h for h in _CARD_END.finditer(text) if one_line or _is_whole_line(text, h))
    starts: dict[str, re.Match[str]] = {}
    for heading in headings:
        if "Notes" not in starts and (heading[1] == "Notes" or "Background" not in starts):
            starts.setdefault(heading[1], heading)
    edges = [*(each.start() for each in starts.values()), len(text)]
    for (name, heading), end in zip(starts.items(), edges[1:], strict=True):
        if is_label(name):
            parts[name.lower()] = [re.sub(r"\\(\W|_)", r"\1", as_typed(text[heading.end() : end]))]
        else:
            remark(say("The card's {part} are left out.", part=quote(name)))
    text = text[: edges[0]]
    for label in terms.lists if one_line else ():
        text = re.sub(rf"(?<= ){label} (?![^()]*\))", f"; {label}: ", text, count=1)
    return text, parts


def _is_whole_line(text: str, found: re.Match[str]) -> bool:
    return text[found.start() - 1] == "\n" and text[found.end() : found.end() + 1] in "\r\n"
