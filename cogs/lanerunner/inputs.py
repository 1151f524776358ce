"""Parses and autocompletes the tests and locations that members type, which are in English."""

import re
from collections.abc import Mapping
from typing import Any

from bot import roster
from bot.reading import markdown
from bot.table import Table
from cogs.lanerunner.records import SHEET, Character
from rules.errors import Refusal
from rules.lanerunner import notation
from rules.lanerunner.terms import APTITUDE_NAMES, ATTRIBUTE_NAMES, LOCATIONS, Aptitude, Attribute
from rules.text import bounded, candidates, fold, nearest, say, tidy


def parse_test(text: str) -> notation.Test:
    """Parses a test from an option or a form, ignoring any Markdown pasted with it."""
    return notation.parse(markdown.strip_line(bounded(say("A test"), text, notation.TEST_LIMIT)))


async def _find_character(table: Table, options: Mapping[str, Any]) -> Character | None:
    try:
        return await roster.find(table, SHEET, options.get("character"), "visible")
    except Refusal:
        return None


async def suggest_tests(table: Table, typed: str, options: Mapping[str, Any]) -> list[str]:
    """Suggests the test as it is understood so far, and then ways to finish its last word."""
    typed, character = tidy(typed), await _find_character(table, options)
    sheet = character.value if character else None
    try:
        understood = [str(parse_test(typed))]
    except Refusal:
        understood = []
    head, word = re.split(r"(?=[^+]*$)(?<![^+])", typed, maxsplit=1)
    attributes = candidates(head.rstrip("+ "), ATTRIBUTE_NAMES)
    start = f"{attributes[0].full.english} + " if len(attributes) == 1 else f"{head} ".lstrip()
    if fold(word) in map(fold, ATTRIBUTE_NAMES) and not head:
        start, word = f"{candidates(word, ATTRIBUTE_NAMES)[0].full.english} + ", ""
    word = word.partition("(")[0].strip()
    if any(map(str.isdigit, word)):
        return understood
    aptitudes = candidates(word, APTITUDE_NAMES) if word else list(Aptitude)
    aptitudes = aptitudes or [Aptitude(name) for name in nearest(word, Aptitude)]
    aptitudes.sort(key=lambda aptitude: -sheet.aptitude(aptitude) if sheet else 0)
    endings = []
    for aptitude in aptitudes:
        known = sheet.specializations.get(aptitude, ()) if sheet else ()
        endings += [aptitude.value, *(f"{aptitude} ({name})" for name in known)]
    if word and not start:
        names = (attribute.full.english for attribute in Attribute)
        endings += [f"{name} +" for name in names if fold(name).startswith(fold(word))]
    return understood + [start + ending for ending in endings]


async def suggest_locations(table: Table, _typed: str, options: Mapping[str, Any]) -> list[str]:
    character = await _find_character(table, options)
    return [*(character.value.armour if character else ()), *LOCATIONS]
