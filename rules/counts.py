"""Reads and writes how many of a thing are meant, where no score can be named instead."""

import re
from collections.abc import Callable
from itertools import product

from rules.messages.language import ENGLISH
from rules.numerals import split_count
from rules.text import Text, say, straighten, typed_language

_UNITS = "one two three four five six seven eight nine ten eleven twelve"  # Not shown.
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"  # Not shown.
_WORDS = {
    **{word: n for n, word in enumerate(f"{_UNITS} {_TEENS}".split(), 1)},
    **{"half a dozen": 6, "a dozen": 12, "dozen": 12, "a pair": 2, "pair": 2, "a couple": 2},
    **{"twice": 2, "a": 1, "an": 1},
}
_N = rf"(?:(?:qty|quantity|count)[.:]? ?)?(?P<n>[0-9]{{1,9}}|{'|'.join(_WORDS)})"
_N += r"(?: ?(?:pcs?|pieces?|units?|times|copies)\b\.?)?"
_TIMES = r"(?P<times>[x×*])"
# The ways of writing a count that `split_count` leaves alone, since a score can look the same.
_SHAPES = (
    rf"(?P<name>.+?) ?[(\[] ?{_TIMES}? ?{_N} ?[x×]? ?[)\]]",
    rf"[(\[]{_TIMES}?{_N}[x×]?[)\]] ?(?P<name>.+)",
    rf"{_N}(?: {_TIMES} |(?<=[0-9])[x×*]|(?: of)? )(?P<name>.+)",
    rf"(?P<name>.+?)(?: ?[:=] ?| - | ){_TIMES}? ?{_N}",
)
_ENDINGS = ("[senx]", "e[sn]")
# A number before one of these is a size.
_MEASURE = re.compile(
    r"[0-9]+ (?:[cmk]?m|ft|foot|feet|in|inch|met(?:er|re)s?|gauge|cal|kg|lbs?)\b", re.IGNORECASE
)


def take_count(
    text: str, known: Callable[[str], object], *, eager: bool = False
) -> tuple[str, int]:
    """Returns the text without its count, and that count.

    Text that is `known` as it stands has no count. A number with no times sign counts only a name
    that is known or, if `eager`, any name.
    """
    head, bracket, details = text.partition(" (")
    if known(text) or _MEASURE.match(text):
        return text, 1
    parts = ((text, ""), *[(head, bracket + details)] * (not known(head)))
    readings = [
        (name + rest, count, certain or known(name + rest) or known(name.partition(" (")[0]))
        for part, rest in parts
        for name, count, certain in _readings(part)
        if name.count("(") == name.count(")")
    ]
    likely = [(name, count) for name, count, sure in readings if sure]
    possible = [(name, count) for name, count, _ in readings if eager and not known(head)]
    return (*likely, *possible, (text, 1))[0]


def _readings(text: str) -> list[tuple[str, int, bool]]:
    usual = split_count(straighten(text))
    found = filter(
        None, (re.fullmatch(shape, straighten(text), re.IGNORECASE) for shape in _SHAPES)
    )
    return [
        *([(usual.name, usual.n, usual.certain)] if usual else []),
        *((m["name"], _WORDS.get(m["n"].lower()) or int(m["n"]), bool(m["times"])) for m in found),
    ]


def singulars(name: str) -> list[str]:
    """Returns a name, and then all that it could be the plural of."""
    if typed_language() is ENGLISH or name.count(" ") > 3:
        return [name, re.sub("[sS]$", "", name)]
    # Any word of it may have an ending.
    stems = (
        [word, *(re.sub(f"(?<=...){end}$", "", word) for end in _ENDINGS)] for word in name.split()
    )
    return list(dict.fromkeys(map(" ".join, product(*map(dict.fromkeys, stems)))))


def with_count(what: Text, count: int) -> Text:
    return say("{ware} x{n}", ware=what, n=count) if count > 1 else what
