"""Parsing a rung's marks (Toll, Tilt, crowded), in their own cells or after the obstacle."""

import re
from difflib import get_close_matches
from typing import Literal

from rules.errors import Refusal
from rules.rundown.dice import SKILL_ALIASES, SKILL_NAMES, parse_skill
from rules.text import as_typed, candidates, fold, nearest, quote, say, tidy, unfilled

EXAMPLE = say("Night market | toll | crowded | tilt prey")
YES, NO = "yes", ""
# What is marked (toll, skill, tilt or crowded), and its value.
Mark = tuple[str, str]
# `cells`: marks have cells of their own. `flattened`: they had, until tabs became spaces.
Layout = Literal["cells", "flattened", "prose"]

_TWO_WAYS = {
    "toll": unfilled("The rung {rung} gives its toll in two ways. Keep one."),
    "skill": unfilled("The rung {rung} gives its skill in two ways. Keep one."),
    "tilt": unfilled("The rung {rung} gives its tilt in two ways. Keep one."),
    "crowded": unfilled("The rung {rung} gives its crowding in two ways. Keep one."),
}
_SKILLS = SKILL_NAMES | SKILL_ALIASES
_SKILL = "|".join(sorted((fold(name).replace("-", "[- ]") for name in _SKILLS), key=len)[::-1])
_YES, _NO = "yes|y|x|true|[✓✔✅☑]\ufe0f?", "none|no|n/a|n|false|neutral|neither|-+"
_TO = r"[ :=→>-]*+[(\[]?"
_MARK = re.compile(
    r"(?:not? (?P<without>toll or tilt|toll|tilt|crowded)"
    rf"|(?P<key>toll|tilt|crowded)(?:(?P<colon> ?[:=] ?)| (?!-|no t))\(?(?:(?P<no>{_NO})|{_YES})"
    # Straight before a side, T could as well stand for Tilt.
    r"|(?P<toll>toll|t(?!-\w|[ :=→>-]*(?:prey|pursuer)))"
    rf"(?:{_TO}(?:(?P<layers>mobility or driving|driving or mobility)"
    rf"|(?P<skill>{_SKILL})(?: roll)?))?"
    rf"|(?P<tilt>(?:tilt(?:s|ed)?|favou?rs){_TO}(?:\+1 (?:die )?)?(?:(?:to|towards?|favou?rs) )?"
    r"(?:the )?)?(?P<side>prey|pursuers?)(?: \(?\+1(?: die)?)?"
    rf"|(?P<crowded>crowded|crowd|c)|(?P<lone>{_SKILL})(?: roll)?"
    rf"|(?P<yes>{_YES})|(?:{_NO}))(?![\w'])",
)
_GAP = re.compile(r"(?:[ ,;.!:/()\[\]&+]|-(?= ?\w)|and )*+")
_BRACKETED = re.compile(r" ?[(\[]([^()\[\]]+)[)\]]")
# What stands in brackets of any shape, closed or not, or after a #.
_ASIDE = re.compile(r"[(\[{<【#]([^()\[\]{}<>【】#]+)")
_MARK_NAMES = ("toll", "tilt", "crowded")
_SHORTHAND = re.compile(r"[tcpx]{1,2}|[+-][0-9]|[0-9]?d(?:6|8|10|12)")
# After one of these a word is part of a sentence, as in “Pay the toll”.
_MID_SENTENCE = re.compile(
    r"\b(?:an?|the|its|their|your|of|for|to|by|with|at|on|in|is|are|and|or|but|very|too|so|gets?"
    r"|heavy) $"
)
# After one of these, C or T is a name.
_LETTERED = re.compile(
    r"\b(?:sector|block|gate|level|deck|dock|platform|wing|zone|bay|terminal|(?:mrs?|ms|dr)\.?) $"
)


def _match_marks(text: str) -> list[re.Match[str]] | None:
    """Returns a match for each mark, or None if the text holds anything but marks."""
    found: list[re.Match[str]] = []
    at = 0
    while True:
        gap = _GAP.match(text, at)
        assert gap
        if gap.end() == len(text):
            return found
        if not (mark := _MARK.match(text, gap.end())):
            return None
        found.append(mark)
        at = mark.end()


def only_marks(text: str) -> bool:
    return _match_marks(fold(text)) is not None


def _interpret_mark(mark: re.Match[str], column: str) -> list[Mark] | None:
    """Returns what a mark sets, or None if it says too little, as a tick under Tilt does."""
    if mark["without"]:
        return [(what, NO) for what in _MARK_NAMES if what in mark["without"]]
    if mark[0] == "t" and column.startswith("tilt"):
        return None
    if mark["key"] and mark["no"]:
        # “Toll none” could also be two cells, of which the second is the Tilt.
        return [(mark["key"], NO)] if mark["colon"] or mark["key"] == "tilt" else None
    if mark["key"] or mark["yes"]:
        what = mark["key"] or {"t": column[:4], "c": "crowded"}.get(column.strip("[")[:1])
        return [(what, YES)] if what in ("toll", "crowded") else None
    if skill := mark["skill"] or mark["lone"]:
        return [("toll", YES), ("skill", parse_skill(skill))]
    if mark["side"]:
        return [("tilt", "prey" if mark["side"] == "prey" else "pursuers")]
    return [(what, YES) for what in ("toll", "crowded") if mark[what]]


def _read_marks(text: str, column: str) -> list[Mark] | None:
    run = _match_marks(fold(text))
    meanings = [_interpret_mark(mark, column) for mark in run or ()]
    if run is None or None in meanings:
        return None
    return [mark for meaning in meanings for mark in meaning or ()]


def parse_cell(cell: str, column: str, obstacle: str) -> list[Mark]:
    """Parses a cell of marks. It holds nothing else, so a skill may be abbreviated."""
    if (whole := _read_marks(cell, column)) is not None:
        return whole
    found: list[Mark] = []
    for part in map(fold, re.split("[,;]", cell)):
        if (read := _read_marks(part, column)) is not None:
            found += read
        elif toll := re.fullmatch(r"toll[ :]+\(?([a-z -]+)\)?", part):
            found += [("toll", YES), ("skill", parse_skill(toll[1]))]
        else:
            raise Refusal(
                "I cannot read {typed} on the rung {rung}. A rung takes each "
                "of these once: toll (with a skill, if you like), crowded, tilt prey or pursuers.",
                typed=quote(part),
                rung=quote(obstacle),
            )
    return found


def merge_marks(marks: list[Mark], obstacle: str) -> dict[str, str]:
    """Returns the marks as a dict, and refuses two that contradict each other."""
    found: dict[str, str] = {}
    for what, how in marks:
        if found.setdefault(what, how) != how:
            raise Refusal(_TWO_WAYS[what](rung=quote(obstacle)))
    return found


def split_marks(text: str, layout: Layout) -> tuple[str, list[Mark]]:
    """Splits text into the obstacle's description and the marks found in it."""
    text = text.rstrip(" ,;")
    scenery, found = text, []
    for start in re.finditer(r"(?<=[ ,;.:/(\[–—])[^ ]|(?<=[^ ])[(\[]", text):
        before, after = text[: start.start()], text[start.start() :]
        marks = _read_marks(after, "toll")
        if marks is not None and _are_trailing_marks(before, after, layout):
            if re.search(r"[(\[][^)\]]*\w[^)\]]*$", before):  # They share a bracket with words.
                raise _ambiguous_refusal(text)
            scenery, found = before.rstrip(" ,;.:/([-–—"), marks
            break
    for bracket in _BRACKETED.finditer(scenery):
        if marks := _read_marks(bracket[1], ""):
            scenery, found = scenery.replace(bracket[0], "", 1), found + marks
    if _hides_a_mark(scenery):
        raise _ambiguous_refusal(text)
    return tidy(scenery), found


def _are_trailing_marks(before: str, after: str, layout: Layout) -> bool:
    """Returns whether the words at a rung's end are marks, and not part of its description."""
    run = _match_marks(fold(after)) or []
    if not run or not any(map(str.isalnum, before)):
        return False
    first, lead = run[0], f"{fold(before)} "
    lettered = first[0] in ("c", "t")
    if lettered and before[-1] == " " and not first.start() and _LETTERED.search(lead):
        return False
    if first["without"] or first["key"] or first["tilt"] or first["skill"]:
        return True
    if before[-1] != " " or not before[-2].isalnum() or first.start() or first[0][0] == "-":
        # They are set off by punctuation. A lone dash or “no” says nothing, unless it was a cell.
        return layout == "flattened" or len(run) > 1 or bool(first.lastgroup or first[0] == "none")
    if as_typed(after) != after:  # Only English is known well enough to tell where a sentence ends.
        if layout == "cells":
            return False
        raise _ambiguous_refusal(before + after)
    if not lettered and _MID_SENTENCE.search(lead) and after[0].islower():
        return False
    if first["toll"] == "toll" or first[0] == "crowded":
        return True
    return layout != "cells" and first[0] != "crowd" and _are_bare_marks(before, after, run, layout)


def _are_bare_marks(before: str, after: str, run: list[re.Match[str]], layout: Layout) -> bool:
    """Returns whether bare values, such as “Force Prey”, are marks. Refuses if it is unclear."""
    first, capital = run[0], after[0].isupper() and not before.isupper()
    rare = first["side"] or first["lone"] in ("mobility", "driving") or first[0] in ("yes", "none")
    if capital and (rare or layout == "flattened"):
        return True
    if run[1:] and first[0] != "c" and (capital or not first["lone"]):
        return True
    if rare or layout == "flattened" or (capital and first.lastgroup):
        raise _ambiguous_refusal(before + after)
    return False


def _hides_a_mark(scenery: str) -> bool:
    """Returns whether the description holds an obvious mark that could not be parsed."""
    text = fold(scenery)
    keyed = (
        rf"\b(?:toll|tilt)(?: ?[:=]| none\b)|\btoll\W+(?:{_SKILL})\b"
        r"|\btilt\W+(?:\w+ ){0,2}(?:prey|pursuer)"
    )
    shouted = re.search(r"\b(?:TOLL|TILT|CROWDED)\b|-Toll\b", scenery) and not scenery.isupper()
    parts = [part.strip() for part in re.split(r"[,;.!?:/()\[\]]| -|- ", text)]
    skills = [part[5:] for part in parts[1:] if part.startswith("toll ")]
    return bool(
        re.search(keyed, text)
        or shouted
        or (parts[1:] and {"toll", "tilt"} & {*parts})
        or "crowded" in parts[1:]
        or any(candidates(each, _SKILLS) or nearest(each, _SKILLS, 0.8) for each in skills)
        or any(get_close_matches(last, _MARK_NAMES, cutoff=0.85) for last in parts[1:][-1:])
        or any(map(_resembles_marks, re.split("[,;/]", ",".join(_ASIDE.findall(text)))))
    )


def _resembles_marks(aside: str) -> bool:
    """Returns whether an aside has only marks, misspelt marks, shorthand and numbers."""
    known = (*_MARK_NAMES, "crowd", "prey", "pursuers", *map(fold, _SKILLS))
    words = [word for word in re.findall(r"[+-]?\w+", aside) if not word.isdecimal()]
    return bool(words) and all(
        _SHORTHAND.fullmatch(word) or get_close_matches(word, known, cutoff=0.8) for word in words
    )


def _ambiguous_refusal(text: str) -> Refusal:
    return Refusal(
        "In {typed}, I cannot tell the marks from the scenery. Put a | before each mark, "
        "as in: {example}. An obstacle in quotes is taken as it is.",
        typed=quote(text),
        example=EXAMPLE,
    )
