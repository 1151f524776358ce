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
from rules.text import bounded, fold

_SCORE = re.compile(r"(?<= )[0-9]+\b")


def _parse_save(text: str) -> tuple[Attribute, save.Difficulty | None, int | None]:
    typed = fold(bounded("A save", text, 100))
    try:
        attribute, difficulty = save.read(_SCORE.sub("", typed, count=1))
    except Refusal as refusal:
        raise Unknown(str(refusal)) from None
    found = _SCORE.search(typed)
    score = within("A score", int(found[0]), 0, SCORE_LIMIT) if found else None
    return attribute, difficulty, score


def _normalize_save(text: str) -> str:
    attribute, difficulty, score = _parse_save(text)
    return save.format_name(attribute, difficulty) + ("" if score is None else f" {score}")


async def _roll_macro(table: Table, text: str, character: Character | None, note: str) -> Reply:
    return await saves.make_save(
        table, *_parse_save(text), character.name if character else None, None, note
    )


MACROS = MacroSort(SHEET, "a Hardware save", "Hard AGL save", _normalize_save, _roll_macro)
