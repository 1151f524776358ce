"""A LaneRunner sheet: its card and its form."""

from bot.reading.terms import Terms
from bot.roster import sheet_heading
from bot.scenes.buttons import modifier_button
from bot.sheets import SheetType
from bot.store.records import Ref
from bot.table import Table
from bot.ui.card import Button, Card, Field, Option, Row
from bot.ui.markup import bold, menu, pool_bar
from bot.views import View
from cogs.lanerunner import routes
from cogs.lanerunner.records import ATTACK, GAME, REPORT, SHEET, Character
from rules import lists
from rules.lanerunner import attack, stats, stats_lines
from rules.lanerunner.harm import RETIREMENT_INJURIES
from rules.lanerunner.phrases import scored
from rules.lanerunner.sheet import TRACK_LENGTH, Sheet, validate_scores
from rules.lanerunner.stock.builder import PAGES
from rules.lanerunner.stock.characters import READY_MADE
from rules.lanerunner.terms import (
    MENTAL,
    PHYSICAL,
    Aptitude,
    Attribute,
    Derived,
    list_specializations,
)
from rules.lanerunner.vocabulary import VOCABULARY
from rules.lists import GEAR
from rules.text import Term, Text, join, plural, say, signed


def describe_condition(sheet: Sheet) -> list[Text]:
    """Returns labels for a character's statuses and other conditions, such as Unconscious."""
    words: list[Text] = [say("Unconscious")] if sheet.unconscious else []
    words += [status.text for status in sheet.statuses]
    words += [say("Treated")] if sheet.treated else []
    words += [say("due for retirement")] if len(sheet.injuries) >= RETIREMENT_INJURIES else []
    if open_now := sum(not crossing.lapsed for crossing in sheet.crossings):
        words.append(plural(open_now, "{n} Impairment to choose", "{n} Impairments to choose"))
    if any(crossing.lapsed for crossing in sheet.crossings):
        words.append(say("Injury to choose"))
    return words


def _format_attribute(sheet: Sheet, attribute: Attribute) -> Text:
    natural, bonus = sheet.attributes[attribute], sheet.cyberware.get(attribute, 0)
    score = join("", [bold(scored(attribute.short, natural)), signed(bonus) if bonus else ""])
    dice = sheet.dice(attribute)
    return score if dice == natural + bonus else say("{score} (rolls {n})", score=score, n=dice)


def aptitude_options(character: Character) -> list[Option]:
    """Returns a menu option to roll each Aptitude, the highest first."""
    sheet = character.value
    return [
        Option(
            scored(a, sheet.aptitude(a)),
            routes.ROLL_FROM_SHEET(character, a),
            list_specializations(sheet.specializations.get(a, ())),
        )
        for a in sorted(Aptitude, key=lambda aptitude: -sheet.aptitude(aptitude))
    ]


async def draw(table: Table, character: Character) -> Card:
    sheet = character.value
    lines = [pool_bar(p.text, sheet.pool(p)) for p in (Derived.VITALITY, Derived.WILLPOWER)]
    if sheet.track:
        lines.append(say("Impairment track {n}/{length}", n=sheet.track, length=TRACK_LENGTH))
    if condition := describe_condition(sheet):
        lines.append(bold(join(", ", condition)))
    lines += [
        join(" · ", (_format_attribute(sheet, a) for a in group)) for group in (PHYSICAL, MENTAL)
    ]
    pools = (scored(pool, sheet.pool(pool)) for pool in (Derived.BANDWIDTH, Derived.FIREWALL))
    lines.append(join(" · ", pools))
    for name, pool in sheet.cybernetic_pools.items():
        lines.append(pool_bar(say("Pool {name}", name=name), pool))
    if sheet.armour:
        lines.append(stats_lines.format_armour(sheet))
    aptitudes = join("\n", stats_lines.aptitude_entries(sheet)) or say("All at 1.")
    buttons = [Button(say("Recover…"), routes.RECOVERIES(character))] if sheet.statuses else []
    if sheet.tokens:
        buttons.append(Button(say("Token: +2 Willpower"), routes.SPEND_TOKEN(character), "green"))
    if sheet.crossings:
        buttons.append(
            Button(say("Choose Impairments"), routes.GATHER_FROM_SHEET(character), "red")
        )
    buttons.append(modifier_button(character, GAME))
    rows: list[Row] = [menu(say("Roll an Aptitude"), aptitude_options(character)), buttons]
    heading = sheet_heading(table, character)
    fields = [(say("Aptitudes"), aptitudes)]
    if fighting := stats_lines.fighting_entries(sheet):
        fields.append((say("Attacks and Defence"), join("\n", fighting)))
    fields.append((Term(GEAR.label), lists.describe(sheet.gear)))
    return Card(character.name, lines, fields, rows, heading)


def form_fields(sheet: Sheet | None) -> tuple[Field, ...]:
    attributes, aptitudes, rest = stats_lines.form_lines(sheet or Sheet())
    return (
        Field(
            "attributes",
            say("Attributes and condition"),
            attributes,
            say("From 1 to 5; 2 is average. Also Vitality 3, Max Willpower 8 or Track 1"),
            long=True,
            required=True,
        ),
        Field(
            "aptitudes",
            say("Aptitudes and Specializations"),
            aptitudes,
            say("One a line, from 1 to 10, such as Space Operations 7 (Docking). The rest are 1"),
            long=True,
        ),
        Field(
            "gear",
            say("Attacks, armour, cyberware and gear"),
            rest,
            say("{example}, Armour torso 2, Cyberware BOD 1, Gear: Rope", example=attack.EXAMPLE),
            long=True,
        ),
    )


def _feeds(character: Character) -> list[Ref]:
    return [
        (kind.name, key)
        for key in {c.source for c in character.value.crossings}
        for kind in (REPORT, ATTACK)
    ]


VIEW = View(SHEET, draw, live=False, feeds=_feeds)
SHEETS = SheetType(
    GAME,
    "LaneRunner",
    SHEET,
    stats.EXAMPLE,
    stats.create,
    stats.change,
    stats.rewrite,
    form_fields,
    validate_scores,
    stat_block=stats.stat_block,
    terms=Terms(stats.TERMS, stats.SWITCHES, GEAR.labels, phrases=VOCABULARY.terms),
    ready_made=READY_MADE,
    builder=PAGES,
)
