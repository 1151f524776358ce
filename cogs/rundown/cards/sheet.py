"""A Blade Runner sheet: its card and its form."""

from bot.reading.terms import Terms
from bot.roster import sheet_heading
from bot.scenes.buttons import modifier_button
from bot.sheets import SheetType
from bot.table import Table
from bot.ui.card import Button, Card, Field, Option, Row
from bot.ui.markup import bold, menu, pool_bar
from bot.views import View
from cogs.rundown import foundry, routes
from cogs.rundown.records import GAME, SHEET, Character
from rules import lists
from rules.rundown import attack, stats
from rules.rundown.dice import Attribute, Skill, pair_name
from rules.rundown.sheet import Currency, Reserve, Sheet
from rules.rundown.stock.builder import PAGES
from rules.rundown.stock.characters import READY_MADE
from rules.rundown.vocabulary import VOCABULARY
from rules.text import Term, join, say


def skill_options(character: Character) -> list[Option]:
    """Returns a menu option to roll each skill, the best first."""
    sheet = character.value
    ranked = sorted(Skill, key=lambda skill: -sheet.skill(skill))
    return [
        Option(s.text, routes.ROLL_SKILL(character, s), pair_name(sheet.pair(s))) for s in ranked
    ]


def _currency_buttons(character: Character) -> tuple[list[Button], list[Button]]:
    """Returns those that gain a point, and those that spend one. An NPC with none has neither."""
    held = character.value.currencies
    return (
        [
            Button(say("{points} +1", points=each), routes.POINTS(character, each, True))
            for each in Currency
            if held or character.owner
        ],
        [
            Button(say("{points} −1", points=each), routes.POINTS(character, each, False))
            for each in held
        ],
    )


async def draw(table: Table, character: Character) -> Card:
    sheet = character.value
    lines = [pool_bar(reserve.text, sheet.pool(reserve)) for reserve in Reserve]
    lines += [bold(say("Broken"))] if sheet.broken else []
    lines.append(join(" · ", (bold(stats.rated(a, sheet.attributes[a])) for a in Attribute)))
    nature = say("Replicant") if sheet.replicant else say("Human")
    vehicle = stats.rated(say("Maneuverability"), sheet.maneuverability)
    lines.append(join(" · ", [nature, *stats.armor_entries(sheet), vehicle]))
    gain, spend = _currency_buttons(character)
    lines += [join(" · ", stats.currency_entries(sheet))] if gain else []
    lines += [bold(stats.unnamed_entry(sheet))] if sheet.unnamed else []
    fields = [
        (say("Skills"), stats.skill_lines(sheet) or say("All at D.")),
        (say("Attacks"), join("\n", sheet.attacks)),
        *((Term(each.label), lists.describe(entries)) for each, entries in sheet.lists.items()),
    ]
    injuries = [Button(say("Injuries"), routes.INJURIES(character), "red")]
    rows: list[Row] = [
        menu(say("Roll a skill"), skill_options(character)),
        [modifier_button(character, GAME), *gain],
        [*spend, *(injuries if sheet.injuries or sheet.unnamed else ())],
    ]
    return Card(character.name, lines, fields, rows, sheet_heading(table, character))


def form(sheet: Sheet | None) -> tuple[Field, ...]:
    attributes, skills, arms = stats.lines(sheet or Sheet())
    return (
        Field(
            "attributes",
            say("Attributes, nature and condition"),
            attributes,
            say("From A (d12) to D (d6). Also Health 3, Max Resolve 6, Promotion 2 or Injuries: …"),
            long=True,
            required=True,
        ),
        Field(
            "skills",
            say("Skills and specialties"),
            skills,
            say("One a line, such as Firearms B. The rest are D. Also Specialties: …"),
            long=True,
        ),
        Field(
            "arms",
            say("Attacks, Armor and gear"),
            arms,
            join(", ", [attack.EXAMPLE, say("Armor C"), say("Gear: Badge")]),
            long=True,
        ),
    )


VIEW = View(SHEET, draw, live=False)
SHEETS = SheetType(
    GAME,
    "Blade Runner",
    SHEET,
    stats.EXAMPLE,
    stats.create,
    stats.change,
    stats.rewrite,
    form,
    stat_block=stats.stat_block,
    terms=Terms(
        stats.TERMS,
        stats.SWITCHES,
        (label for each in stats.LISTS.types for label in each.labels),
        Currency,
        VOCABULARY.terms,
    ),
    foreign=foundry.read_actor,
    ready_made=READY_MADE,
    builder=PAGES,
)
