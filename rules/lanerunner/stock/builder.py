"""Build, for LaneRunner. The book gives no budget, so every score in its range is on offer."""

from rules.builder import Choice, Entries, Page, Question
from rules.lanerunner import stats
from rules.lanerunner.phrases import scored
from rules.lanerunner.sheet import BOOK_APTITUDE, Sheet
from rules.lanerunner.stock.gear import GEAR, SPECIALIZATIONS, WEAPONS
from rules.lanerunner.terms import MENTAL, PHYSICAL, Aptitude, Attribute
from rules.lists import GEAR as GEAR_LIST
from rules.names import shown
from rules.text import Text, bracketed, join, say, sentences

_entry = Entries(stats.change)
_ATTRIBUTE_RANKS = (
    say("Weak"),
    say("Average"),
    say("Above average"),
    say("Good"),
    say("Excellent"),
)
_APTITUDE_RANKS = (
    *(say("Barely capable"), say("Trained"), say("Capable")),
    *(say("Expert level"), say("Masterful")),
)
_NO_BUDGET = say("The book sets no budget, so agree one with your GM.")


def _attribute_question(attribute: Attribute) -> Question[Sheet]:
    choices = [
        _entry(scored(attribute.full, n), f"{attribute} {n}", rank)
        for n, rank in enumerate(_ATTRIBUTE_RANKS, 1)
    ]
    return Question(attribute.full, choices)


def _aptitude_choice(aptitude: Aptitude) -> Choice[Sheet]:
    scores = [
        _entry(str(n), f"{aptitude} {n}", join(" ", [f"{low}–{low + 1}", rank]))
        for low, rank in zip(range(1, BOOK_APTITUDE, 2), _APTITUDE_RANKS, strict=True)
        for n in (low, low + 1)
    ]
    return Choice(aptitude.text, then=scores)


def _specialization_choice(aptitude: Aptitude, name: str) -> Choice[Sheet]:
    def revert(sheet: Sheet) -> Sheet:
        others = ", ".join(each for each in sheet.specializations[aptitude] if each != name)
        cleared = stats.change(sheet, f"{aptitude} ()")
        return stats.change(cleared, f"{aptitude} ({others})")

    label = bracketed(aptitude, shown(name))
    return Choice(label, _entry(label, f"{aptitude} ({name})").apply, revert=revert)


def _armour_choice(label: Text, torso: int, head: int) -> Choice[Sheet]:
    hint = say("Torso {torso}, head {head}", torso=torso, head=head)
    return _entry(label, f"Armour torso {torso}, Armour head {head}", hint)  # Not shown.


_ATTRIBUTE_ADVICE = say("An Attribute is how many dice you roll. 2 is average.")
_ARMOURS = (
    _armour_choice(say("No armour"), 0, 0),
    _armour_choice(say("Padded vest"), 1, 0),
    _armour_choice(say("Hard suit and helmet"), 2, 1),
)

PAGES = (
    Page(
        say("Physical Attributes"),
        sentences(_ATTRIBUTE_ADVICE, _NO_BUDGET),
        [_attribute_question(each) for each in PHYSICAL],
    ),
    Page(say("Mental Attributes"), _ATTRIBUTE_ADVICE, [_attribute_question(a) for a in MENTAL]),
    Page(
        say("Aptitudes"),
        say(
            "An Aptitude is the number to roll at or under, and the rest stay at 1. Ballistics "
            "shoots, and Physical Mastery dodges. A Specialization gives a reroll."
        ),
        [
            Question(say("Aptitudes to give one score"), [*map(_aptitude_choice, Aptitude)], True),
            Question(
                say("Specializations"),
                [
                    _specialization_choice(a, n)
                    for a, names in SPECIALIZATIONS.items()
                    for n in names
                ],
                several=True,
            ),
        ],
    ),
    Page(
        say("Weapons and gear"),
        say("Pick a thing again to put it back."),
        [
            Question(say("Weapons"), _entry.weapons(WEAPONS), several=True),
            Question(say("Armour"), _ARMOURS),
            Question(say("Gear"), _entry.listed(GEAR_LIST.label, GEAR), several=True),
        ],
    ),
)
