"""Parses and autocompletes the tests and locations that members type."""

import re
from collections.abc import Mapping
from typing import Any

from bot import roster
from bot.reading import markdown
from bot.table import Table
from cogs.lanerunner.records import SHEET, Character
from rules.errors import Refusal
from rules.lanerunner import notation
from rules.lanerunner.terms import (
    APTITUDE_NAMES,
    ATTRIBUTE_NAMES,
    LOCATIONS,
    Aptitude,
    Attribute,
    location_text,
)
from rules.names import shown
from rules.text import Text, bounded, bracketed, candidates, fold, join, nearest, say, tidy


def parse_test(text: str) -> notation.Test:
    """Parses a test from an option or a form, ignoring any Markdown pasted with it."""
    return notation.parse(markdown.strip_line(bounded(say("A test"), text, notation.TEST_LIMIT)))


async def _find_character(table: Table, options: Mapping[str, Any]) -> Character | None:
    try:
        return await roster.find(table, SHEET, options.get("character"), "visible")
    except Refusal:
        return None


async def suggest_tests(table: Table, typed: str, options: Mapping[str, Any]) -> list[Text]:
    """Suggests the test as it is understood so far, and then ways to finish its last word."""
    typed, character = tidy(typed), await _find_character(table, options)
    sheet = character.value if character else None
    try:
        understood = [parse_test(typed).text]
    except Refusal:
        understood = []
    head, word = re.split(r"(?=[^+]*$)(?<![^+])", typed, maxsplit=1)
    if not head and fold(notation.TEST_WORDS.english(word)) in map(fold, ATTRIBUTE_NAMES):
        head, word = word, ""
    attributes = candidates(head.rstrip("+ "), ATTRIBUTE_NAMES)
    start = join(" ", [attributes[0].full, "+"]) if len(attributes) == 1 else head
    word = word.partition("(")[0].strip()
    if any(map(str.isdigit, word)):
        return understood
    aptitudes = candidates(word, APTITUDE_NAMES) if word else list(Aptitude)
    printed = {table.words(aptitude.text): aptitude for aptitude in Aptitude}
    aptitudes = aptitudes or [printed[name] for name in nearest(word, printed)]
    aptitudes.sort(key=lambda aptitude: -sheet.aptitude(aptitude) if sheet else 0)
    endings: list[Text] = []
    for aptitude in aptitudes:
        known = sheet.specializations.get(aptitude, ()) if sheet else ()
        endings += [aptitude.text, *(bracketed(aptitude, shown(name)) for name in known)]
    if word and not start:
        begun = candidates(word, {each.full.english: each for each in Attribute})
        endings += [join(" ", [attribute.full, "+"]) for attribute in begun]
    return understood + [join(" ", [start, ending]) for ending in endings]


async def suggest_locations(table: Table, _typed: str, options: Mapping[str, Any]) -> list[Text]:
    character = await _find_character(table, options)
    return list(map(location_text, (*(character.value.armour if character else ()), *LOCATIONS)))
