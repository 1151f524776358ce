"""Checks that the note after a formula holds nothing that was meant to be rolled."""

import re
from bisect import bisect_left

from rules.errors import Refusal
from rules.formula.tokens import ADVANTAGE_WORDS, MODIFIERS, unreadable
from rules.text import fold, nearest, quote, straighten, tidy

_ADVANTAGE = ("advantage", "disadvantage")
_KEYWORDS = (*_ADVANTAGE, "explode", "exploding", "reroll", "highest", "lowest")
_ENDS = "highest|lowest|best|worst"
# A die, also with the letter that German, Swedish, Polish or Russian has for the d.
_DIE = (
    r"(?<![^\W_])(?<!')(?:\d*[dwкд](?:\d+|%|\(\d)|\d*df\b|\d+d\b|\d+[tk]\d+|d \d+)"
    r"|(?<=[a-z]{2})\d+d\d+"
)
# As a note's first word: other bots' operators and flags, slips of ours, and sums in words.
_FIRST_WORD = (
    r"(?:[a-z]{1,3}[0-9][a-z0-9]*|(?!i [a-z])[b-z]|[dkp][hl]{2}|[hlk][kd]|k(?!i)[a-z]"
    r"|kh[a-z]|dl[a-z]|[adv]{2,4}|d[is]{1,3}|ids|c[sf]|s[adf]|ra|nr|u[lo]|tn|mt|xo|ea|eadv"
    r"|keep|drop|plus|minus|times)(?![\w'.-])"
)
# As the whole note: operators that are also everyday words.
_WHOLE_NOTE = (
    r"(?:a|even|odd|sort(?:ed)?|unique|twice|doubled?|half|halved?|floor|ceil|up|down|min|max"
    rf"|{_ENDS}|\W*\d[\W\d]*)$"
)
_ANYWHERE = (
    _DIE,
    # A sign or a comparison with its number.
    r"(?:[+*×÷^=≠<>≥≤⩾⩽≧≦±➕➖➗✖✕]+|(?<!\w)[-%]|(?<!\d)/) ?\.?[\d(]+",
    r"\b\d+[+x×](?!\w)",
    # A modifier, or a function.
    rf"\b(?:{MODIFIERS}|x|xo|km|ra|c[sf]|min|max)\d+\b|\b(?:{ADVANTAGE_WORDS}|eadv|k[hl]|d[hl])\b",
    r"\b(?:floor|ceil|round|abs|min|max|sqrt|pow)\(",
    # The same in words.
    r"\b(?:x|plus|minus|times|add|subtract|less|mod|(?:divided|multiplied) by|min|max|top"
    rf"|{_ENDS}|keep|drop|reroll(?:ing)?|explod(?:es?|ing)(?: on)?) \d+",
    rf"\b(?:keep|drop|take)(?:p?ing)? (?:the )?(?:{_ENDS})\b|\bround(?:ed|ing)? (?:up|down)$",
    # A variable of Roll20's or Foundry's.
    r"[@?&%]\{|[-+] ?[@$]\w+",
)
_SUSPECT = re.compile("|".join((f"^{_FIRST_WORD}", f"^{_WHOLE_NOTE}", *_ANYWHERE)))
# In the text as typed. After a capitalised word a hyphen is part of a name, such as Nexus-9.
_SUBTRACTION = re.compile(r"(?<![\w'’-])[a-z]+-\d+|−\d+")
_SUSPECT_IN_COMMENT = re.compile(
    r"^(?:[a-z]{1,3}[0-9]+|k[hl]?|d[hl]|[-+*/] ?[0-9]+)\b|; ?[0-9]*d[0-9%]+"
    rf"|^(?:{MODIFIERS}|[ohl]|{ADVANTAGE_WORDS})$"
)


def check_note(words: str) -> None:
    """Refuses words with no `#` before them that may have been meant to change the roll."""
    folded = fold(words)
    if not folded:
        return
    if not (folded[0].isalpha() or folded[0] in "\"'(" or folded[0] >= "\u2600"):
        raise unreadable(words)
    found = _SUSPECT.search(folded) or _SUBTRACTION.search(words)
    if suspect := found[0] if found else _find_slip(folded):
        raise _suspect_refusal(suspect)


def _find_slip(folded: str) -> str:
    """Returns a first word that is nearly a keyword, or a later one that is nearly “advantage”."""
    first, *later = folded.split()
    if len(first) > 4 and nearest(first, _KEYWORDS, 0.8):
        return first
    return next((word for word in later if len(word) > 7 and nearest(word, _ADVANTAGE, 0.85)), "")


def check_comment(words: str) -> None:
    """Checks a note after ` ! `, which might be an explosion or come before another roll."""
    if found := _SUSPECT_IN_COMMENT.search(fold(words)):
        raise _suspect_refusal(found[0])


def refuse_dice(words: str) -> None:
    """Refuses dice in the note of a roll that has none, as in `3 # d20`, even after a `#`."""
    if found := re.search(rf"{_DIE}|^dic?e\b", fold(words)):
        raise Refusal(
            "That would roll nothing, since {typed} is in its note. Write such as 3d6, or 3x d20.",
            typed=quote(found[0]),
        )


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
