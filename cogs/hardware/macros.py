"""A Hardware save as a macro, such as `Hard AGL save` or, with a score for no sheet, `BOD 12`."""

import re

from bot.macros import MacroSort
from bot.table import Table
from bot.ui.card import Reply
from cogs.hardware.actions import saves
from cogs.hardware.records import SHEET, Character
from rules.errors import Refusal, Unknown, within
from rules.hardware import save
from rules.hardware.attributes import SCORE_LIMIT, Attribute
from rules.text import Text, bounded, fold, join, say

_SCORE = re.compile(r"(?<= )[0-9]+\b")


def _parse_save(text: str) -> tuple[Attribute, save.Difficulty | None, int | None]:
    typed = fold(bounded(say("A save"), text, 100))
    try:
        attribute, difficulty = save.read(_SCORE.sub("", typed, count=1))
    except Unknown:
        raise
    except Refusal as refusal:
        raise Unknown(refusal.text) from None
    found = _SCORE.search(typed)
    score = within(say("A score"), int(found[0]), 0, SCORE_LIMIT) if found else None
    return attribute, difficulty, score


def _describe_save(text: str) -> Text:
    attribute, difficulty, score = _parse_save(text)
    return join(" ", [save.format_name(attribute, difficulty), score])


async def _roll_macro(table: Table, text: str, character: Character | None, note: str) -> Reply:
    return await saves.make_save(
        table, *_parse_save(text), character.name if character else None, None, note
    )


MACROS = MacroSort(
    SHEET,
    say("a Hardware save"),
    say("Hard AGL save"),
    lambda text: str(_describe_save(text)),
    _roll_macro,
    _describe_save,
)
