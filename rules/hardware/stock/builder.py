"""Build, for Hardware: the one swap of the rolled scores, and then a kit."""

from functools import partial
from itertools import combinations

from rules.builder import Choice, Page, Question
from rules.hardware.attributes import Attribute
from rules.hardware.sheet import Sheet, swap_scores
from rules.hardware.stock.kits import KITS
from rules.text import say


def _swapped(first: Attribute, second: Attribute, sheet: Sheet) -> Sheet:
    return swap_scores(sheet, first, second).sheet


_SWAPS = (
    Choice(say("Keep as rolled"), partial(_swapped, Attribute.AGL, Attribute.AGL)),
    *(
        Choice(say("Swap {a}/{b}", a=a, b=b), partial(_swapped, a, b))
        for a, b in combinations(Attribute, 2)
    ),
)

PAGES = (
    Page(
        say("Scores"),
        say(
            "Each is 3d6, and ST is 1d6. You may swap two. AGL dodges and acts first, BOD takes "
            "damage, and CTR hacks and talks."
        ),
        [Question(say("Swap two scores"), _SWAPS, buttons=True)],
        applies=lambda sheet: sheet.may_swap,
    ),
    Page(
        say("Kit"),
        say("One kit is free. Shop sells the rest, for Creds that the Admin pays."),
        [
            Question(
                say("A starter kit"),
                [Choice(kit.title, kit.given_to, kit.text, kit.taken_from) for kit in KITS],
            )
        ],
    ),
)
