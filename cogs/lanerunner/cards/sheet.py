"""A LaneRunner sheet: its card and its form."""

from bot.registry import View
from bot.roster import sheet_heading
from bot.store.records import Ref
from bot.table import Table
from bot.ui.card import Button, Card, Field, Menu, Option, Row, press
from bot.ui.markup import bar, plain
from cogs.lanerunner.records import REPORT, SCENE, SHEET, Character
from rules.lanerunner import stats
from rules.lanerunner.harm import RETIREMENT
from rules.lanerunner.sheet import TRACK_LENGTH, Sheet
from rules.lanerunner.terms import MENTAL, PHYSICAL, Aptitude, Attribute, Derived
from rules.text import count, signed


def condition(sheet: Sheet) -> list[str]:
    """All that is wrong, or right, with a character, apart from their numbers."""
    words = ["Unconscious"] if sheet.unconscious else []
    words += map(str, sheet.statuses)
    words += ["Treated"] if sheet.treated else []
    words += ["due for retirement"] if len(sheet.injuries) >= RETIREMENT else []
    return words + (
        [f"{count(len(sheet.crossings), 'Impairment')} to choose"] if sheet.crossings else []
    )


def _attribute(sheet: Sheet, attribute: Attribute) -> str:
    natural, bonus = sheet.attributes[attribute], sheet.cyberware.get(attribute, 0)
    text = f"**{attribute.short} {natural}**{signed(bonus) if bonus else ''}"
    dice = sheet.dice(attribute)
    return text if dice == natural + bonus else f"{text} (rolls {dice})"


async def draw(table: Table, character: Character) -> Card:
    sheet = character.value
    lines = [bar(pool, sheet.pool(pool)) for pool in (Derived.VITALITY, Derived.WILLPOWER)]
    lines += [f"Impairment track {sheet.track}/{TRACK_LENGTH}"] if sheet.track else []
    lines += [f"**{plain(', '.join(condition(sheet)))}**"] if condition(sheet) else []
    lines += [" · ".join(_attribute(sheet, a) for a in group) for group in (PHYSICAL, MENTAL)]
    pools = {pool: sheet.pool(pool) for pool in (Derived.BANDWIDTH, Derived.FIREWALL)}
    lines.append(plain(" · ".join(f"{name} {pool}" for name, pool in pools.items())))
    lines += [bar(name, pool) for name, pool in sheet.cybernetic_pools.items()]
    if sheet.armour:
        lines.append(plain("Armour " + ", ".join(f"{at} {n}" for at, n in sheet.armour.items())))
    aptitudes = "\n".join(map(plain, stats.aptitude_entries(sheet))) or "All at 1."
    ranked = sorted(Aptitude, key=lambda aptitude: -sheet.aptitude(aptitude))
    options = [
        Option(f"{a} {sheet.aptitude(a)}", a, ", ".join(sheet.specializations.get(a, ())))
        for a in ranked
    ]
    buttons = [Button("Recover…", press("lr.recovery", character))] if sheet.statuses else []
    if sheet.tokens:
        buttons.append(Button("Token: +2 Willpower", press("lr.token", character), "green"))
    if sheet.crossings:
        buttons.append(Button("Choose Impairments", press("lr.owed", character), "red"))
    rows: list[Row] = [Menu("Roll an Aptitude", press("lr.sheet", character), options), buttons]
    heading = sheet_heading(table, character)
    return Card(plain(character.name), lines, [("Aptitudes", aptitudes)], rows, heading)


def form(sheet: Sheet | None) -> tuple[Field, ...]:
    attributes, aptitudes, gear, state = stats.lines(sheet or Sheet())
    fields = (
        Field(
            "attributes",
            "Attributes",
            attributes,
            "From 1 to 5; 2 is average",
            long=True,
            required=True,
        ),
        Field(
            "aptitudes",
            "Aptitudes and Specializations",
            aptitudes,
            "One a line, from 1 to 10, such as Space Operations 7 (Docking). The rest are 1",
            long=True,
        ),
        Field(
            "gear",
            "Armour and cyberware",
            gear,
            "Such as Armour torso 2, Cyberware BOD 1, Pool Battery 4",
            long=True,
        ),
    )
    hint = "Such as Vitality 3, Max Willpower 8, Track 1. A pool left out is full"
    return (*fields, Field("condition", "Condition", state, hint)) if sheet else fields


def _feeds(character: Character) -> list[Ref]:
    board = [(SCENE.name, str(character.channel))] if character.channel else []
    return board + [(REPORT.name, key) for key in {c.source for c in character.value.crossings}]


VIEW = View(SHEET, draw, live=False, feeds=_feeds)
