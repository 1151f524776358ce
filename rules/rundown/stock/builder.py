"""Build, for Blade Runner. The chase rules give no budget, so every rating is on offer."""

from rules.builder import Choice, Entries, Page, Question
from rules.lists import GEAR as GEAR_LIST
from rules.rundown import sheet, stats
from rules.rundown.dice import ATTRIBUTE_NAMES, RATINGS, Skill
from rules.rundown.sheet import Sheet
from rules.rundown.stock.gear import GEAR, SPECIALTIES, WEAPONS
from rules.text import Notation, Term, Text, say

_entry = Entries(stats.change)


def _ratings(name: str, shown: Text = "") -> list[Choice[Sheet]]:
    return [
        _entry(stats.rated(shown, size), f"{name} {letter}", Notation(f"{letter} = d{size}"))
        for letter, size in RATINGS.items()
    ]


_NATURES = (
    _entry(say("Human"), "human", say("Pushes once")),
    _entry(say("Replicant"), "replicant", say("Pushes twice, with +2 Health and −2 Resolve")),
)

PAGES = (
    Page(
        say("Attributes"),
        say("A is the best, and C is average. The bot sets no budget, so agree one with your GM."),
        [Question(Term(name), _ratings(name, Term(name))) for name in ATTRIBUTE_NAMES],
    ),
    Page(
        say("Nature and skills"),
        say("A skill that you leave is D. Firearms shoots, and Mobility runs in a chase."),
        [
            Question(say("Human or replicant"), _NATURES),
            Question(
                say("Skills to give one rating"),
                [Choice(skill.text, then=_ratings(skill)) for skill in Skill],
                several=True,
            ),
            Question(say("Specialties"), _entry.listed(sheet.SPECIALTIES.label, SPECIALTIES), True),
        ],
    ),
    Page(
        say("Weapons and gear"),
        say("Pick a thing again to put it back."),
        [
            Question(say("Weapons"), _entry.weapons(WEAPONS), several=True),
            Question(
                say("Armor"),
                [_entry(say("No Armor"), "Armor 0"), *_ratings("Armor", say("Armor"))[::-1]],
            ),
            Question(say("Gear"), _entry.listed(GEAR_LIST.label, GEAR), several=True),
            Question(say("Their vehicle"), _ratings("Maneuverability", say("Maneuverability"))),
        ],
    ),
)
