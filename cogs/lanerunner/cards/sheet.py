"""A LaneRunner sheet: its card and its form."""

from bot.reading.terms import Terms
from bot.roster import sheet_heading
from bot.sheets import SheetType
from bot.store.records import Ref
from bot.table import Table
from bot.ui.card import Button, Card, Field, Option, Row
from bot.ui.markup import menu, plain, pool_bar
from bot.views import View
from cogs.lanerunner import routes
from cogs.lanerunner.records import ATTACK, REPORT, SHEET, Character
from rules.lanerunner import attack, stats
from rules.lanerunner.harm import RETIREMENT_INJURIES
from rules.lanerunner.sheet import TRACK_LENGTH, Sheet, validate_scores
from rules.lanerunner.stats_armour import format_armour
from rules.lanerunner.terms import MENTAL, PHYSICAL, Aptitude, Attribute, Derived
from rules.text import count, signed


def describe_condition(sheet: Sheet) -> list[str]:
    """Returns labels for a character's statuses and other conditions, such as Unconscious."""
    words = ["Unconscious"] if sheet.unconscious else []
    words += map(str, sheet.statuses)
    words += ["Treated"] if sheet.treated else []
    words += ["due for retirement"] if len(sheet.injuries) >= RETIREMENT_INJURIES else []
    if open_now := sum(not crossing.lapsed for crossing in sheet.crossings):
        words.append(f"{count(open_now, 'Impairment')} to choose")
    return words + ["Injury to choose"] * any(crossing.lapsed for crossing in sheet.crossings)


def _format_attribute(sheet: Sheet, attribute: Attribute) -> str:
    natural, bonus = sheet.attributes[attribute], sheet.cyberware.get(attribute, 0)
    text = f"**{attribute.short} {natural}**{signed(bonus) if bonus else ''}"
    dice = sheet.dice(attribute)
    return text if dice == natural + bonus else f"{text} (rolls {dice})"


def aptitude_options(character: Character) -> list[Option]:
    """Returns a menu option to roll each Aptitude, the highest first."""
    sheet = character.value
    return [
        Option(
            f"{a} {sheet.aptitude(a)}",
            routes.ROLL_FROM_SHEET(character, a),
            ", ".join(sheet.specializations.get(a, ())),
        )
        for a in sorted(Aptitude, key=lambda aptitude: -sheet.aptitude(aptitude))
    ]


async def draw(table: Table, character: Character) -> Card:
    sheet = character.value
    lines = [pool_bar(pool, sheet.pool(pool)) for pool in (Derived.VITALITY, Derived.WILLPOWER)]
    lines += [f"Impairment track {sheet.track}/{TRACK_LENGTH}"] if sheet.track else []
    lines += (
        [f"**{plain(', '.join(describe_condition(sheet)))}**"] if describe_condition(sheet) else []
    )
    lines += [
        " · ".join(_format_attribute(sheet, a) for a in group) for group in (PHYSICAL, MENTAL)
    ]
    pools = {pool: sheet.pool(pool) for pool in (Derived.BANDWIDTH, Derived.FIREWALL)}
    lines.append(plain(" · ".join(f"{name} {pool}" for name, pool in pools.items())))
    lines += [pool_bar(f"Pool {name}", pool) for name, pool in sheet.cybernetic_pools.items()]
    if sheet.armour:
        lines.append(plain(format_armour(sheet)))
    aptitudes = "\n".join(map(plain, stats.aptitude_entries(sheet))) or "All at 1."
    buttons = [Button("Recover…", routes.RECOVERIES(character))] if sheet.statuses else []
    if sheet.tokens:
        buttons.append(Button("Token: +2 Willpower", routes.SPEND_TOKEN(character), "green"))
    if sheet.crossings:
        buttons.append(Button("Choose Impairments", routes.GATHER_FROM_SHEET(character), "red"))
    rows: list[Row] = [menu("Roll an Aptitude", aptitude_options(character)), buttons]
    heading = sheet_heading(table, character)
    fields = [("Aptitudes", aptitudes)]
    if fighting := stats.fighting_entries(sheet):
        fields.append(("Attacks and Defence", "\n".join(map(plain, fighting))))
    return Card(plain(character.name), lines, fields, rows, heading)


def form_fields(sheet: Sheet | None) -> tuple[Field, ...]:
    shown = sheet or Sheet()
    attributes, aptitudes, _, state = stats.form_lines(shown)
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
            "\n".join(stats.gear_entries(shown)),
            "Such as Armour torso 2, Cyberware BOD 1, Pool Battery 4",
            long=True,
        ),
        Field(
            "attacks",
            "Attacks and Defence",
            "\n".join(stats.fighting_entries(shown)),
            f"One a line: {attack.EXAMPLE}, or Defence (DEX + Infiltration)",
            long=True,
        ),
    )
    hint = "Such as Vitality 3, Max Willpower 8, Track 1. A pool left out is full"
    return (*fields, Field("condition", "Condition", state, hint)) if sheet else fields


def _feeds(character: Character) -> list[Ref]:
    return [
        (kind.name, key)
        for key in {c.source for c in character.value.crossings}
        for kind in (REPORT, ATTACK)
    ]


VIEW = View(SHEET, draw, live=False, feeds=_feeds)
SHEETS = SheetType(
    "lanerunner",
    "LaneRunner",
    SHEET,
    stats.EXAMPLE,
    stats.create,
    stats.change,
    stats.rewrite,
    form_fields,
    validate_scores,
    stat_block=stats.stat_block,
    terms=Terms(stats.TERMS, stats.SWITCHES),
)
