"""Reading a formula, by recursive descent.

request = formula {";" formula} [note]
formula = [times] sum [relation number]
sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed}
signed  = {"+" | "-"} (number | dice {modifier} | [function] "(" sum ")" | group {modifier})
"""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.errors import Refusal
from rules.expression import DICE_LIMIT, LENGTH_LIMIT, NUMBER_LIMIT, parse_sides
from rules.formula import limits, modifiers, notes
from rules.formula.printer import format_node
from rules.formula.tokens import EXAMPLES, Token, tokenize, unreadable
from rules.formula.tree import (
    Call,
    Chain,
    Formula,
    Group,
    Node,
    Pool,
    Request,
    Scoring,
    find_pools,
    is_count,
)
from rules.text import NOTE_LIMIT, as_typed, bounded, clean_note, quote, say, sentences, straighten
from rules.vocabulary import Vocabulary, synonyms

_COMMAND = re.compile(r"^[/!](?:roll|rr|r) ", re.IGNORECASE)
_MARKDOWN = re.compile(r"^\s*(`+|\*\*)(.*?)\1\s*$")
_TRAILING_ADVANTAGE = re.compile(r" (adv|dis)$", re.IGNORECASE)
_WORDS = Vocabulary(synonyms("advantage"), synonyms("disadvantage"))
_CLOSERS = {"(": ")", "{": "}"}
_COMMON_DICE = ("4", "6", "8", "10", "12", "20", "100")


@_WORDS.reader
def parse_request(text: str) -> Request:
    """Parses what someone typed: formulas, and perhaps a note."""
    text = bounded(say("A roll and its note"), text, LENGTH_LIMIT + NOTE_LIMIT)
    text = _MARKDOWN.sub(r"\2", text)
    parser = _Parser(_COMMAND.sub("", straighten(text)), LENGTH_LIMIT)
    formulas = parser.formulas()
    mark = parser.take_note_mark()
    note = notes.as_typed(text, parser.rest)
    if mark == "!":
        notes.check_comment(note)
    elif not mark:
        if last := _TRAILING_ADVANTAGE.search(note):
            formulas = (*formulas[:-1], _apply_advantage(formulas[-1], last[1].lower()))
            note = note[: last.start()]
        notes.check_note(note)
    if not any(find_pools(formula.node) for formula in formulas):
        notes.refuse_dice(note)
    limits.check_limits(formulas)
    return Request(
        formulas, clean_note(" · ".join(filter(None, (*parser.notes(), as_typed(note)))))
    )


def parse_formulas(text: str) -> tuple[Formula, ...]:
    """Parses the output of `printer.format_formulas`, which can be longer than what was typed."""
    parser = _Parser(straighten(text), 5 * LENGTH_LIMIT)
    formulas = parser.formulas()
    if parser.rest:
        raise unreadable(parser.rest)
    limits.check_limits(formulas)
    return formulas


def _apply_advantage(formula: Formula, word: str) -> Formula:
    return replace(formula, node=modifiers.with_advantage(formula.node, word))


def _negate(node: Node) -> Node:
    return node.part if isinstance(node, Call) and node.name == "-" else Call("-", node)


def _build_sum(parts: list[Node], signs: list[str]) -> Node:
    """Builds a sum, reading `+-5` as `-5` and leaving out later pools of no dice."""
    terms = [("+", parts[0])]
    for sign, part in zip(signs, parts[1:], strict=True):
        if isinstance(part, Call) and part.name == "-":
            sign, part = "-" if sign == "+" else "+", part.part
        if not (isinstance(part, Pool) and part.count == 0):
            terms.append((sign, part))
    kept_signs, kept = zip(*terms, strict=True)
    return Chain(kept, kept_signs[1:]) if kept[1:] else kept[0]


class _Parser:
    def __init__(self, source: str, limit: int) -> None:
        self.source, self._tokens, self._limit = source, tokenize(source), limit
        self._at = self._depth = 0
        self._advantage = ""
        self._labels: list[tuple[Node | None, str]] = []

    @property
    def next(self) -> Token:
        return self._peek(0)

    @property
    def rest(self) -> str:
        return self.source[self.next.start :]

    def _peek(self, steps: int) -> Token:
        return self._tokens[min(self._at + steps, len(self._tokens) - 1)]

    def _take(self, *kinds: str) -> Token | None:
        if self.next.kind not in kinds:
            return None
        if self.next.start + len(self.next.text) > self._limit:
            raise Refusal(
                "Dice can be {limit:,} characters at most, without their note.", limit=self._limit
            )
        self._at += 1
        return self._peek(-1)

    def formulas(self) -> tuple[Formula, ...]:
        found = [self._formula()]
        while self._take(";") and self.rest:
            found.append(self._formula())
        return tuple(found)

    def take_note_mark(self) -> str:
        """Takes the `#` or `!` that begins the note, if there is one."""
        if self.next.kind == "note" or (self.next.text == "!" and self._peek(1).spaced):
            self._at += 1
            return self._peek(-1).text
        if self.next.kind == "modifier":
            raise unreadable(self.rest, say("It goes straight after its dice, as in 4d6kh3 + 2."))
        if self.rest and not self.next.spaced and self._peek(-1).kind != "label":
            raise unreadable(self.rest)
        return ""

    def notes(self) -> list[str]:
        """Returns the labels. Where there are several, each says what it was on."""
        several = len(self._labels) > 1
        return [
            f"{format_node(on)} {text}" if several and on is not None else text
            for on, text in self._labels
        ]

    def _labels_and_advantage(self, on: Node | None) -> None:
        """Takes labels and advantage, which may stand after any part or before the first."""
        while token := self._take("label", "advantage"):
            if token.kind == "label":
                text = (token.fields["square"] or token.fields["round"]).strip()
                notes.check_note(text)
                self._labels.append((on, as_typed(text)))
            elif self._advantage:
                raise Refusal("Give advantage or disadvantage once.")
            else:
                self._advantage = token["advantage"]

    def _formula(self) -> Formula:
        self._advantage = ""
        self._labels_and_advantage(None)
        times = self._times()
        formula = Formula(self._sum(), times)
        if self.next.kind == "modifier" and not self.next["name"]:
            formula = replace(formula, target=modifiers.parse_match(self.next, strict=True))
            self._take("modifier")
            self._labels_and_advantage(None)
        return _apply_advantage(formula, self._advantage) if self._advantage else formula

    def _times(self) -> int:
        """Takes the number of repeats, as in `6x 4d6`, `6#4d6` or `6 4d6`."""
        first, second, third = self.next, self._peek(1), self._peek(2)
        hashed = second.text == "#" and not second.spaced and third.kind in ("dice", "(", "{")
        marked = hashed or second.kind == "x"
        if not (first.kind == "number" and first.text.isdigit()):
            return 1
        if (marked and self._has_dice()) or (second.spaced and second.kind == "dice"):
            self._at += 2 if marked else 1
            what = say("The number of results")
            return int(limits.parse_number(what, first.text, 1, limits.RESULTS_LIMIT))
        return 1

    def _has_dice(self) -> bool:
        return any(token.kind == "dice" for token in self._tokens[self._at :])

    def _chain(self, part: Callable[[], Node], *kinds: str) -> tuple[list[Node], list[str]]:
        parts, signs = [part()], []
        while sign := self._take(*kinds):
            if sign.kind == "x" and sign.spaced and not self.next.spaced:
                n = self.next.text[:9] if self.next.kind == "number" else "6"
                raise Refusal(
                    "“x{n}” could multiply or repeat. Write *{n} there, or {n}x at the start.", n=n
                )
            signs.append("*" if sign.kind == "x" else sign.kind)
            parts.append(part())
        last = self._peek(-1)
        compares = last.kind == "modifier" and not last["name"]
        if signs and compares and not all(map(is_count, parts)):
            unclear = say(
                "{typed} could count the last dice or test the total. To count them, "
                "write 2+(8d10>=7).",
                typed=quote(last.text),
            )
            raise Refusal(sentences(unclear, modifiers.TOTAL_ADVICE))
        return parts, signs

    def _sum(self) -> Node:
        return _build_sum(*self._chain(self._product, "+", "-"))

    def _product(self) -> Node:
        parts, signs = self._chain(self._signed, "*", "x", "/")
        return Chain(tuple(parts), tuple(signs)) if signs else parts[0]

    def _signed(self) -> Node:
        negative = False
        while sign := self._take("+", "-"):
            negative ^= sign.kind == "-"
        node = self._atom()
        self._labels_and_advantage(node)
        return _negate(node) if negative else node

    def _atom(self) -> Node:
        if token := self._take("number"):
            return limits.parse_number(say("A number"), token.text, 0, NUMBER_LIMIT)
        if token := self._take("dice"):
            return self._apply_modifiers(_parse_pool(token))
        if token := self._take("function"):
            return Call(token.text.lower(), self._atom())
        if token := self._take(*_CLOSERS):
            return self._bracketed(token)
        if self.rest or not self.source:
            raise unreadable(self.rest) if self.rest else Refusal(EXAMPLES)
        raise Refusal(sentences(say("{typed} ends too soon.", typed=quote(self.source)), EXAMPLES))

    def _take_modifier(self) -> Token | None:
        """Takes a modifier, if one is next. After dice, `d1` means drop one, and is not a die."""
        token = self.next
        if token.kind != "dice" or token["count"] or not token["sides"].isdigit():
            return self._take("modifier")
        n = token["sides"]
        if token.spaced and n in _COMMON_DICE:
            raise Refusal("“d{n}” could be another die, or drop {n}. Write +d{n} or dl{n}.", n=n)
        self._take("dice")
        return replace(token, fields={"name": "d", "relation": "", "signed": "", "bare": n})

    def _apply_modifiers(self, pool: Pool) -> Pool:
        while token := self._take_modifier():
            modifiers.require_clear_end(pool, token, self.source[token.start + len(token.text) :])
            pool = modifiers.modify_pool(pool, token)
        return pool

    def _bracketed(self, opener: Token) -> Node:
        self._depth += 1
        if self._depth > limits.DEPTH_LIMIT:
            raise Refusal("Brackets can be {limit} deep at most.", limit=limits.DEPTH_LIMIT)
        parts, in_number = [self._sum()], ""
        while self._take(","):
            before = self._peek(-2).text
            if before[-1].isdigit() and self.next.kind == "number" and not self.next.spaced:
                in_number = f"{before},{self.next.text}"
            parts.append(self._sum())
        if not self._take(_CLOSERS[opener.kind]):
            raise unreadable(self.rest) if self.rest else Refusal("A bracket is not closed.")
        self._depth -= 1
        if parts[1:]:
            scoring = Scoring()
            while token := self._take_modifier():
                if opener.kind == "(" and token["name"] == "k" and (n := token["bare"]):
                    raise Refusal(
                        "“k{n}” could keep the highest, or each {n}: kh{n} or k={n}.", n=n
                    )
                scoring = modifiers.modify_scoring(scoring, token, len(parts))
            if in_number and scoring == Scoring():
                raise Refusal(
                    "{typed} could be one number or two. Write a number as 1500 or 1.5, "
                    "and put a space after a comma between rolls.",
                    typed=quote(in_number),
                )
            return Group(tuple(parts), scoring)
        if opener.kind == "{" and isinstance(parts[0], Pool):
            return self._apply_modifiers(parts[0])
        if opener.kind == "{" and self.next.kind == "modifier":
            advice = say("Put commas between rolls to keep or count them: {d8, d6}kh1.")
            raise unreadable(self.rest, sentences(advice, modifiers.TOTAL_ADVICE))
        return parts[0]


def _parse_pool(token: Token) -> Pool:
    count = int(
        limits.parse_number(say("The number of dice"), token["count"] or "1", 0, DICE_LIMIT)
    )
    if token["sides"] == "f":
        return Pool(count, "F")
    sides, by_digits = parse_sides(token["sides"], min(1, count))
    return Pool(count, str(sides) if by_digits else sides)
