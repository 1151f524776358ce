"""Checks that the note after a formula holds nothing that was meant to be rolled."""

import re
from bisect import bisect_left

from rules.errors import Refusal
from rules.formula.tokens import ADVANTAGE_WORDS, MODIFIERS, unreadable
from rules.text import fold, nearest, quote, straighten, tidy

_KEYWORDS = ("advantage", "disadvantage", "explode", "exploding", "reroll", "highest", "lowest")
# As a note's first word only: other bots' operators and flags, slips of ours, and sums in words.
_SUSPECT_FIRST_WORD = re.compile(
    r"(?:[a-z]{1,3}[0-9][a-z0-9]*|(?!i [a-z])[b-z]|[dkp][hl]{2}|[hlk][kd]|k(?!i)[a-z]"
    r"|kh[a-z]|dl[a-z]|[adv]{2,4}|d[is]{1,3}|ids|c[sf]|s[ad]|ra|nr|ul|tn"
    r"|keep|drop|plus|minus|times)(?![\w'.-])"
)
# Anywhere in it: dice, arithmetic, a modifier with its number, advantage, or a Roll20 variable.
_SUSPECT_ANYWHERE = re.compile(
    r"(?<!\w)[0-9]*d(?:[0-9]+|%)|(?<!\w)[0-9]+df\b|(?:[+*×÷]|(?<!\w)[-/]|[<>≥≤]=?) ?[0-9(]+"
    rf"|\b(?:{MODIFIERS}|x)[0-9]+\b|\b(?:{ADVANTAGE_WORDS})\b|[@?&%]\{{"
)
_SUSPECT_IN_COMMENT = re.compile(
    r"^(?:[a-z]{1,3}[0-9]+|k[hl]?|d[hl]|[-+*/] ?[0-9]+)\b|; ?[0-9]*d[0-9%]+"
)


def check_note(words: str) -> None:
    """Refuses words with no `#` before them that may have been meant to change the roll."""
    folded = fold(words)
    if not folded:
        return
    if not (folded[0].isalpha() or folded[0] in "\"'(" or folded[0] >= "\u2600"):
        raise unreadable(words)
    slips = (word for word in folded.split()[:1] if len(word) > 4 and nearest(word, _KEYWORDS, 0.8))
    found = _SUSPECT_FIRST_WORD.match(folded) or _SUSPECT_ANYWHERE.search(folded)
    if suspect := found[0] if found else next(slips, ""):
        raise _suspect_refusal(suspect)


def check_comment(words: str) -> None:
    """Checks a note after ` ! `, which might be an explosion or come before another roll."""
    if found := _SUSPECT_IN_COMMENT.search(fold(words)):
        raise _suspect_refusal(found[0])


def _suspect_refusal(text: str) -> Refusal:
    return Refusal(
        "{typed} looks like part of the roll, but I cannot use it. "
        "If it is part of the note, put # before the note.",
        typed=quote(text),
    )


def as_typed(text: str, ending: str) -> str:
    """Returns the end of `text` that was straightened into `ending`, as it was typed."""
    typed = tidy(text)
    start = bisect_left(
        range(len(typed)), -len(ending), key=lambda at: -len(straighten(typed[at:]))
    )
    return typed[start:].strip() if ending else ""
