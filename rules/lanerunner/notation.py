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
from rules.text import (
    bounded,
    candidates,
    clean_name,
    fold,
    listing,
    quote,
    signed,
    straighten,
    term,
    whole_number,
)

TEST_LIMIT = 200
MODIFIER_LIMIT = 99
NEEDED_LIMIT = 99
EXAMPLES = "Try Perception + Medicine −2 [2], or plain numbers: 4d12 tn 7."
APTITUDES_HINT = f"The Aptitudes are {listing(Aptitude)}."
_WHOLE_POOL_HINT = (
    "To change the dice, put the whole pool after the Attribute: Perception 5 + Medicine."
)

_NAMES: dict[str, Attribute | Aptitude] = {**ATTRIBUTE_NAMES, **APTITUDE_NAMES}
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
        within("The modifier", self.modifier, -MODIFIER_LIMIT, MODIFIER_LIMIT)
        if self.needed is not None:
            within("The successes needed", self.needed, 1, NEEDED_LIMIT)
        if self.dice is not None:
            within("A pool of dice", self.dice, 1, DICE_LIMIT)
        if self.target is not None:
            within("A target number", self.target, 1, APTITUDE_LIMIT)
        if self.aptitude is None and self.target is None:
            raise Refusal(f"A test needs an Aptitude or a target number. {EXAMPLES}")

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

    def __str__(self) -> str:
        how = f"{self.dice}d12" if self.dice else ""
        if self.attribute:
            how = f"{self.attribute.full} {self.dice or ''}".strip()
        what = f"{self.aptitude or 'TN'} {self.target or ''}".strip()
        needed = f"{self.needed or 1} collective" if self.collective else self.needed
        parts = (
            f"{how} +" if how and self.aptitude else how,
            what,
            f"({self.specialization})" if self.specialization else "",
            signed(self.modifier) if self.modifier else "",
            f"[{needed}]" if needed else "",
        )
        return " ".join(filter(None, parts))


@lru_cache(maxsize=256)
def parse(text: str) -> Test:
    source = _SENTENCE.sub("", straighten(bounded("A test", text, TEST_LIMIT)))
    found: dict[str, Any] = {}
    modifier, position = 0, 0
    # The field that a bare number would fill: a score follows its name.
    awaiting = ""

    def take(field: str, value: object, typed: str) -> None:
        if field in found:
            what = {"dice": "pool", "needed": "[N]"}.get(field, field)
            raise Refusal(f"A test has one {what}, and {quote(typed)} is a second. {EXAMPLES}")
        found[field] = value

    while position < len(source):
        token = _TOKEN.match(source, position)
        if token is None or (token["score"] and not awaiting) or token[0] in ("[]", "[ ]"):
            raise Refusal(f"I cannot read {quote(source[position:])} in that test. {EXAMPLES}")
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
                    raise Refusal(f"{quote(typed)} comes after the dice. {_WHOLE_POOL_HINT}")
                take("attribute" if is_attribute else "aptitude", name, typed)
                awaiting = "dice" if is_attribute else "target"
        elif token["pool"]:
            if token["sides"] != "12":
                raise Refusal(f"LaneRunner rolls d12s, not {quote(typed)}. For others, use /roll.")
            # After a plus it could mean bonus dice, unless the test brings its own numbers.
            added = source[: token.start()].rstrip().endswith("+") and "target" not in found
            if scored != "dice" and (added or (scored and " d" in typed[1:].lower())):
                raise Refusal(f"I cannot tell what {quote(typed)} counts. {_WHOLE_POOL_HINT}")
            take("dice", whole_number("A pool", token["dice"] or "1"), typed)
        elif number := token["target"] or token["score"]:
            take("target" if token["target"] else scored, whole_number("A score", number), typed)
        elif token["modifier"]:
            if scored == "dice" and "aptitude" not in found:
                raise Refusal(f"A modifier such as {quote(typed)} goes last. {_WHOLE_POOL_HINT}")
            modifier += whole_number("A modifier", typed)
        elif token["specialization"] is not None:
            name_of = clean_name(token["specialization"], "A Specialization", LABEL_LIMIT)
            if not any(map(str.isalpha, name_of)) or re.search(STRAY_NUMBER, name_of):
                raise Refusal(
                    f"Round brackets hold a Specialization, not {quote(typed)}. {EXAMPLES}"
                )
            take("specialization", name_of, typed)
            awaiting = scored
        elif token["needed"] is not None:
            needed = whole_number("Successes", token["needed"]) if token["needed"] else None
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
            term("Aptitude", rest, APTITUDE_NAMES, listed=APTITUDES_HINT),
        ]
    parts = words.split()
    if not candidates(words, _NAMES):
        for length in (2, 1):
            if len(parts) > length and candidates(" ".join(parts[:length]), APTITUDE_NAMES):
                extra = " ".join(parts[length:])
                raise Refusal(
                    f"I cannot read {quote(extra)} in that test. A Specialization goes in "
                    "brackets, and an Attribute comes first: Intellect + Medicine (First Aid)."
                )
    return [term("Attribute or Aptitude", words, _NAMES, EXAMPLES, APTITUDES_HINT)]


def amend_test(test: Test, attribute: Attribute | None, modifier: int, needed: int | None) -> Test:
    """Merges a command's options into its test, and refuses any that contradict it."""
    if attribute and test.attribute not in (None, attribute):
        raise Refusal(f"The test names one Attribute and the option another: {attribute.full}.")
    if needed is not None and test.needed not in (None, needed):
        raise Refusal(f"The test needs [{test.needed}], and the option says {needed}. Keep one.")
    return replace(
        test,
        attribute=attribute or test.attribute,
        modifier=test.modifier + modifier,
        needed=test.needed if needed is None else needed,
    )
