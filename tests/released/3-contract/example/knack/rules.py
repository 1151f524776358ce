"""Knack's rules: roll 2d6 and add your Knack; 9 or more succeeds. Luck buys a reroll."""

from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.errors import Refusal, within
from rules.stats import entries
from rules.text import N_, say, term, unfilled

EXAMPLE = say("Knack 2, Luck 3")
NEEDED = 9


@dataclass(frozen=True)
class Sheet:
    knack: int = 1
    luck: int = 2

    def __post_init__(self) -> None:
        within(say("Knack"), self.knack, 0, 4)
        within(say("Luck"), self.luck, 0, 9)


def change(sheet: Sheet, text: str) -> Sheet:
    fields = {N_("Knack"): "knack", N_("Luck"): "luck"}
    missing = unfilled("There is no score called {name}.")
    given = {term(missing, entry.label, fields): entry.number() for entry in entries(text)}
    return replace(sheet, **given)


def create(text: str) -> Sheet:
    return change(Sheet(), text)


def throw(dice: Dice) -> tuple[int, int]:
    return dice.roll(6), dice.roll(6)


def spend_luck(sheet: Sheet) -> Sheet:
    if not sheet.luck:
        raise Refusal("There is no Luck left to spend.")
    return replace(sheet, luck=sheet.luck - 1)
