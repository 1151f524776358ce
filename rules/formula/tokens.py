"""Splits a formula into tokens, up to the first text that is not one."""

import re
from dataclasses import dataclass, field

from rules.errors import Refusal
from rules.expression import SIDES
from rules.text import Text, quote, say, sentences

EXAMPLES = say("Write dice and numbers, such as 2d6 + 1, d20 adv, 4d6dl1, 3d6! or 8d10>=7.")
MODIFIERS = "kh|kl|k|dh|dl|d|ph|pl|p|ro|rr|rg|r|irg|ir|ie|e|mi|ma|tl|t|f"
ADVANTAGE_WORDS = "advantage|adv|disadvantage|disadv|dis"

_RELATION = r"[<>=!]=|=[<>]|<>|[<>=≥≤≠]"
_NO_LETTER_NEXT = r"(?![^\W\d_])"
_PATTERNS = {
    "dice": rf"(?:(?P<count>[0-9]+) ?)?d(?P<sides>{SIDES}|f)",
    "number": r"[0-9]*\.[0-9]+|[0-9]+",
    "advantage": rf"(?:with )?(?P<advantage>{ADVANTAGE_WORDS})(?![\w'])",
    "function": r"(?:floor|ceil|round|abs)(?=\()",
    "label": r"\[(?P<square>[^\[\]]+)\]|\((?!d?d?f\))(?P<round>[^\W\d_](?:[^\W\d]|[ '])*)\)",
    # An exclamation mark on its own, with words after it, is Dice Maiden's way to begin a note.
    "note": r"#|(?<= )!(?= ?[^\W\d_]| [0-9])",
    "modifier": (
        rf"(?P<name>(?:{MODIFIERS}|![op]){_NO_LETTER_NEXT}|!!(?!p)|!(?!!)|(?={_RELATION}))"
        rf"(?:(?P<relation>{_RELATION}) ?(?P<signed>-?[0-9]+)|(?P<bare>[0-9]+))?"
        r"(?![0-9]*\.[0-9])"
    ),
    "sign": rf"\[\[|\]\]|//|\*(?!\*)|x(?:{_NO_LETTER_NEXT}|(?=d[0-9%]))|[-+/×÷(){{}},;]",
}
_SYNONYMS = {"[[": "(", "]]": ")", "//": "/", "÷": "/", "×": "*"}
_COMPILED = {kind: re.compile(pattern, re.IGNORECASE) for kind, pattern in _PATTERNS.items()}


@dataclass(frozen=True)
class Token:
    """A sign's kind is the sign itself. The last token is the `rest`, which may be empty."""

    kind: str
    text: str
    start: int
    # Whether a space comes before it.
    spaced: bool
    fields: dict[str, str] = field(default_factory=dict)

    def __getitem__(self, name: str) -> str:
        return self.fields[name].lower()


def tokenize(source: str) -> list[Token]:
    tokens: list[Token] = []
    at = 0
    while True:
        spaced = source.startswith(" ", at)
        at += spaced
        matches = ((kind, pattern.match(source, at)) for kind, pattern in _COMPILED.items())
        kind, found = next(((k, m) for k, m in matches if m and m[0]), ("rest", None))
        if found is None:
            return [*tokens, Token(kind, source[at:], at, spaced)]
        if kind == "sign":
            kind = _SYNONYMS.get(found[0], found[0].lower())
        fields = found.groupdict("")
        # Only against its dice does `!=6` explode, as on Roll20.
        on_dice = not spaced and tokens and tokens[-1].kind in ("dice", "modifier")
        if found[0].startswith("!=") and not on_dice:
            fields |= {"name": "", "relation": "!="}
        tokens.append(Token(kind, found[0], at, spaced, fields))
        at = found.end()


def unreadable(text: str, advice: Text = EXAMPLES) -> Refusal:
    return Refusal(sentences(say("I cannot read {typed}.", typed=quote(text)), advice))
