"""Parsing a roll as it is typed: `Observation`, `Stealth B+C advantage`, `Tech [2]`."""

import re
from dataclasses import dataclass

from rules.errors import Refusal, within
from rules.rundown.dice import Pair, Skill, pair_name, parse_pair, parse_skill
from rules.text import N_, Text, bounded, fold, join, say, whole_number
from rules.vocabulary import Vocabulary, synonyms

EDGES = {"advantage": 1, "disadvantage": -1, "none": 0}
# Three dice, each showing 10 or more.
MOST_SUCCESSES = 6
_ADVICE = say("Write a skill, such as Observation, or Stealth B+C with advantage.")

_WORDS = Vocabulary(
    *(N_("{test} with advantage"), N_("{test} with disadvantage")),
    *(synonyms("advantage"), synonyms("disadvantage")),
)
_RATING = r"(?:[abcd]|d?(?:12|10|8|6))"
_EDGE = re.compile(r"(?:\bwith )?\(?\b(?P<dis>dis)?(?:adv|advantage)\b\)?")
_NEEDED = re.compile(r"\[([^\]]*)\]")
_DICE = re.compile(rf"(?:^| )\(?(?P<pair>{_RATING}(?: ?[+,/&] ?| ){_RATING}|[abcd]{{2}})\)?$")
_OPPOSING_SKILLS = {
    Skill.MANIPULATION: Skill.INSIGHT,
    Skill.INSIGHT: Skill.MANIPULATION,
    Skill.STEALTH: Skill.OBSERVATION,
    Skill.OBSERVATION: Skill.STEALTH,
}


@dataclass(frozen=True)
class Test:
    """A roll to be made: its skill, dice, advantage and the successes needed."""

    skill: Skill
    # In place of a sheet's.
    dice: Pair | None = None
    edge: int = 0
    needed: int | None = None

    def __post_init__(self) -> None:
        if self.needed is not None:
            within(say("The successes needed"), self.needed, 1, MOST_SUCCESSES)

    @property
    def usual_opposition(self) -> "Test":
        """The test that opposes this one, unless another is named."""
        return Test(_OPPOSING_SKILLS.get(self.skill, self.skill))

    @property
    def text(self) -> Text:
        test = join(" ", [self.skill, pair_name(self.dice or ())])
        if self.edge > 0:
            test = say("{test} with advantage", test=test)
        elif self.edge < 0:
            test = say("{test} with disadvantage", test=test)
        return join(" ", [test, f"[{self.needed}]" if self.needed else ""])

    def __str__(self) -> str:
        """Returns the English that a macro stores, and `parse_test` reads back."""
        return str(self.text)


def parse_test(text: str, usual: Skill | None = None) -> Test:
    """Parses a test. `usual` is the skill to use if the text names none."""
    typed = fold(_WORDS.english(bounded(say("A test"), text, 200)))
    edges, needs = _EDGE.findall(typed), _NEEDED.findall(typed)
    if edges[1:] or needs[1:]:
        raise Refusal("Give advantage or disadvantage once, and the successes needed once.")
    rest = " ".join(_NEEDED.sub(" ", _EDGE.sub(" ", typed)).split()).strip(" ,.")
    dice = _DICE.search(rest)
    named = rest[: dice.start()].strip(" ,") if dice else rest
    return Test(
        usual if usual and not named else parse_skill(named, _ADVICE),
        parse_pair(dice["pair"]) if dice else None,
        (-1 if edges[0] else 1) if edges else 0,
        whole_number(say("The successes needed"), needs[0]) if needs else None,
    )
