"""The book's notation for a check, such as `Intellect + Medicine (First Aid) −2 [2]`."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from rules.errors import Refusal, within
from rules.lanerunner.terms import (
    APTITUDE_LIMIT,
    APTITUDE_NAMES,
    ATTRIBUTE_NAMES,
    DICE_LIMIT,
    LABEL_LIMIT,
    STRAY_NUMBER,
    Aptitude,
    Attribute,
)
from rules.messages.language import Language
from rules.names import as_name, shown
from rules.text import (
    N_,
    Argument,
    Notation,
    Text,
    bounded,
    candidates,
    clean_name,
    fold,
    join,
    listing,
    quote,
    say,
    sentences,
    signed,
    straighten,
    term,
    typed_language,
    unfilled,
    whole_number,
)
from rules.text.anglicised import is_being_read
from rules.vocabulary import Vocabulary, synonyms

TEST_LIMIT = 200
MODIFIER_LIMIT = 99
NEEDED_LIMIT = 99
EXAMPLES = say("Try Perception + Medicine −2 [2], or plain numbers: 4d12 tn 7.")
APTITUDES_HINT = say("The Aptitudes are {aptitudes}.", aptitudes=listing(Aptitude))
_WHOLE_POOL_HINT = say(
    "To change the dice, put the whole pool after the Attribute: Perception 5 + Medicine."
)
_SECOND = {
    "attribute": unfilled("A test has one attribute, and {typed} is a second."),
    "aptitude": unfilled("A test has one aptitude, and {typed} is a second."),
    "specialization": unfilled("A test has one specialization, and {typed} is a second."),
    "dice": unfilled("A test has one pool, and {typed} is a second."),
    "target": unfilled("A test has one target, and {typed} is a second."),
    "needed": unfilled("A test has one [N], and {typed} is a second."),
}

_NAMES: dict[str, Attribute | Aptitude] = {**ATTRIBUTE_NAMES, **APTITUDE_NAMES}
TEST_WORDS = Vocabulary(
    *_NAMES, say("TN"), N_("[{n} collective]"), synonyms("check"), synonyms("target")
)
_ATTRIBUTES = {fold(name): attribute for name, attribute in ATTRIBUTE_NAMES.items()}
_TARGET_WORD = r"(?:tn|target(?: number)?)(?![^\W\d])"
_WORD = rf"(?!{_TARGET_WORD}|d[0-9])[^\W\d_]+"
_TOKEN = re.compile(
    r"(?P<pool>(?P<dice>[0-9]*) ?d(?P<sides>[0-9]+))"
    rf"|{_TARGET_WORD} ?[:=]? ?(?P<target>[0-9]+)"
    rf"|(?P<words>{_WORD}(?:[ _]{_WORD})*)"
    r"|(?P<modifier>[+-] ?[0-9]++(?! ?d[0-9]))"
    r"|(?P<score>[0-9]+)"
    r"|\((?P<specialization>[^()]*)\)"
    r"|\[ ?(?P<needed>[0-9]*) ?(?P<collective>collective)? ?\]"
    r"|[+, ]",
    re.IGNORECASE,
)
# The words and marks of a sentence around a test: “Roll Medicine with a −2 penalty.”
_SENTENCE = re.compile(
    r'^"?(?:(?:roll|make|test|check):? (?:an? )?)?|[.!]?"?[.!;]?$'
    r"|(?: (?:check|test|roll)\b| (?:with|at|and)(?: an?)?(?= [+-] ?[0-9]| tn)"
    r"|(?<=-[0-9]) penalty\b|(?<=\+[0-9]) bonus\b|(?<=[0-9]) modifier\b)(?![^()]*\))",
    re.IGNORECASE,
)


def _with_examples(fault: Text) -> Refusal:
    return Refusal(sentences(fault, EXAMPLES))


def _with_pool_hint(fault: Text) -> Refusal:
    return Refusal(sentences(fault, _WHOLE_POOL_HINT))


@dataclass(frozen=True)
class Test:
    """A check as it was asked for. `dice` and `target` are numbers that replace a sheet's."""

    __test__ = False

    attribute: Attribute | None = None
    aptitude: Aptitude | None = None
    specialization: str = ""
    modifier: int = 0
    needed: int | None = None
    collective: bool = False
    dice: int | None = None
    target: int | None = None

    def __post_init__(self) -> None:
        within(say("The modifier"), self.modifier, -MODIFIER_LIMIT, MODIFIER_LIMIT)
        if self.needed is not None:
            within(say("The successes needed"), self.needed, 1, NEEDED_LIMIT)
        if self.dice is not None:
            within(say("A pool of dice"), self.dice, 1, DICE_LIMIT)
        if self.target is not None:
            within(say("A target number"), self.target, 1, APTITUDE_LIMIT)
        if self.aptitude is None and self.target is None:
            raise _with_examples(say("A test needs an Aptitude or a target number."))

    @property
    def self_contained(self) -> bool:
        """Whether it gives both numbers, and so needs no sheet."""
        return self.dice is not None and self.target is not None

    @property
    def has_approach(self) -> bool:
        """Whether it names an Attribute or a number of dice, and so can be rolled."""
        return self.attribute is not None or self.dice is not None

    def without_numbers(self) -> "Test":
        """Returns the test without the numbers that a sheet can supply."""
        dice = None if self.attribute else self.dice
        return replace(self, dice=dice, target=None if self.aptitude else self.target)

    @property
    def text(self) -> Text:
        return self.written(signed(self.modifier) if self.modifier else "")

    def written(self, modifier: str) -> Text:
        """Returns the test with that in its modifier's place, such as the book's −X."""
        parts: list[Argument | None] = []
        if self.attribute:
            parts += [self.attribute.full, self.dice]
        elif self.dice:
            parts.append(Notation(f"{self.dice}d12"))
        parts += ["+" if parts and self.aptitude else "", self.aptitude or say("TN"), self.target]
        if self.specialization:
            parts.append(join("", ["(", shown(self.specialization), ")"]))
        needed: Text = f"[{self.needed}]" if self.needed else ""
        if self.collective:
            needed = say("[{n} collective]", n=self.needed or 1)
        return join(" ", [*parts, modifier, needed])

    def __str__(self) -> str:
        """Its English, which `parse` reads back."""
        return str(self.text)


def parse(text: str) -> Test:
    text = bounded(say("A test"), text, TEST_LIMIT)
    return _parse(text) if is_being_read() else _parse_typed(text, typed_language())


@lru_cache(maxsize=256)
def _parse_typed(text: str, _language: Language) -> Test:
    with TEST_WORDS.reading(text) as english:
        return _parse(english)


def _parse(text: str) -> Test:
    source = _SENTENCE.sub("", straighten(text))
    found: dict[str, Any] = {}
    modifier, position = 0, 0
    # The field that a bare number would fill: a score follows its name.
    awaiting = ""

    def take(field: str, value: object, typed: str) -> None:
        if field in found:
            raise _with_examples(_SECOND[field](typed=quote(typed)))
        found[field] = value

    while position < len(source):
        token = _TOKEN.match(source, position)
        if token is None or (token["score"] and not awaiting) or token[0] in ("[]", "[ ]"):
            raise _with_examples(
                say("I cannot read {typed} in that test.", typed=quote(source[position:]))
            )
        position, typed = token.end(), token[0]
        scored, awaiting = awaiting, ""
        if token["words"]:
            for name in _parse_names(typed):
                is_attribute = isinstance(name, Attribute)
                if (
                    is_attribute
                    and "dice" in found
                    and source[: token.start()].endswith(("+", "+ "))
                ):
                    raise _with_pool_hint(say("{typed} comes after the dice.", typed=quote(typed)))
                take("attribute" if is_attribute else "aptitude", name, typed)
                awaiting = "dice" if is_attribute else "target"
        elif token["pool"]:
            if token["sides"] != "12":
                raise Refusal(
                    "LaneRunner rolls d12s, not {typed}. For others, use /roll.", typed=quote(typed)
                )
            # After a plus it could mean bonus dice, unless the test brings its own numbers.
            added = source[: token.start()].rstrip().endswith("+") and "target" not in found
            if scored != "dice" and (added or (scored and " d" in typed[1:].lower())):
                raise _with_pool_hint(say("I cannot tell what {typed} counts.", typed=quote(typed)))
            take("dice", whole_number(say("A pool"), token["dice"] or "1"), typed)
        elif number := token["target"] or token["score"]:
            take(
                "target" if token["target"] else scored, whole_number(say("A score"), number), typed
            )
        elif token["modifier"]:
            if scored == "dice" and "aptitude" not in found:
                raise _with_pool_hint(
                    say("A modifier such as {typed} goes last.", typed=quote(typed))
                )
            modifier += whole_number(say("A modifier"), typed)
        elif token["specialization"] is not None:
            name_of = as_name(token["specialization"])
            name_of = clean_name(name_of, say("A Specialization"), LABEL_LIMIT)
            if not any(map(str.isalpha, name_of)) or re.search(STRAY_NUMBER, name_of):
                raise _with_examples(
                    say("Round brackets hold a Specialization, not {typed}.", typed=quote(typed))
                )
            take("specialization", name_of, typed)
            awaiting = scored
        elif token["needed"] is not None:
            needed = whole_number(say("Successes"), token["needed"]) if token["needed"] else None
            take("needed", needed, typed)
            found["collective"] = bool(token["collective"])
        elif typed == " ":
            awaiting = scored
    return Test(modifier=modifier, **found)


def _parse_names(words: str) -> list[Attribute | Aptitude]:
    """Returns the one or two names in a run of words, since people leave out the plus."""
    if fold(words) in _ATTRIBUTES:
        return [_ATTRIBUTES[fold(words)]]
    first, _, rest = words.partition(" ")
    if rest and fold(first) in _ATTRIBUTES:
        return [
            _ATTRIBUTES[fold(first)],
            term(
                unfilled("There is no Aptitude called {name}."),
                rest,
                APTITUDE_NAMES,
                listed=APTITUDES_HINT,
            ),
        ]
    parts = words.split()
    if not candidates(words, _NAMES):
        for length in (2, 1):
            if len(parts) > length and candidates(" ".join(parts[:length]), APTITUDE_NAMES):
                extra = " ".join(parts[length:])
                raise Refusal(
                    "I cannot read {typed} in that test. A Specialization goes in brackets, and "
                    "an Attribute comes first: Intellect + Medicine (First Aid).",
                    typed=quote(extra),
                )
    return [
        term(
            unfilled("There is no Attribute or Aptitude called {name}."),
            words,
            _NAMES,
            EXAMPLES,
            APTITUDES_HINT,
        )
    ]


def amend_test(test: Test, attribute: Attribute | None, modifier: int, needed: int | None) -> Test:
    """Merges a command's options into its test, and refuses any that contradict it."""
    if attribute and test.attribute not in (None, attribute):
        raise Refusal(
            "The test names one Attribute and the option another: {attribute}.",
            attribute=attribute.full,
        )
    if needed is not None and test.needed and test.needed != needed:
        raise Refusal(
            "The test needs [{needed}], and the option says {n}. Keep one.",
            needed=test.needed,
            n=needed,
        )
    return replace(
        test,
        attribute=attribute or test.attribute,
        modifier=test.modifier + modifier,
        needed=test.needed if needed is None else needed,
    )
