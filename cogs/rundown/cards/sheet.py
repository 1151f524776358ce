"""A Blade Runner sheet: its card and its form."""

from bot.reading.terms import Terms
from bot.roster import sheet_heading
from bot.scenes.buttons import modifier_button
from bot.sheets import SheetType
from bot.table import Table
from bot.ui.card import Card, Field, Option, Row
from bot.ui.markup import bold, menu, pool_bar
from bot.views import View
from cogs.rundown import foundry, routes
from cogs.rundown.records import GAME, SHEET, Character
from rules.rundown import attack, stats
from rules.rundown.dice import Attribute, Skill, pair_name
from rules.rundown.sheet import Reserve, Sheet
from rules.text import join, say


def skill_options(character: Character) -> list[Option]:
    """Returns a menu option to roll each skill, the best first."""
    sheet = character.value
    ranked = sorted(Skill, key=lambda skill: -sheet.skill(skill))
    return [
        Option(s.text, routes.ROLL_SKILL(character, s), pair_name(sheet.pair(s))) for s in ranked
    ]


async def draw(table: Table, character: Character) -> Card:
    sheet = character.value
    lines = [pool_bar(reserve.text, sheet.pool(reserve)) for reserve in Reserve]
    lines += [bold(say("Broken"))] if sheet.broken else []
    lines.append(join(" · ", (bold(stats.rated(a, sheet.attributes[a])) for a in Attribute)))
    nature = say("Replicant") if sheet.replicant else say("Human")
    vehicle = stats.rated(say("Maneuverability"), sheet.maneuverability)
    lines.append(join(" · ", [nature, *stats.armor_entries(sheet), vehicle]))
    fields = [(say("Skills"), stats.skill_lines(sheet) or say("All at D."))]
    if sheet.attacks:
        fields.append((say("Attacks"), join("\n", sheet.attacks)))
    rolls = menu(say("Roll a skill"), skill_options(character))
    rows: list[Row] = [rolls, [modifier_button(character, GAME)]]
    return Card(character.name, lines, fields, rows, sheet_heading(table, character))


def form(sheet: Sheet | None) -> tuple[Field, ...]:
    attributes, skills, rest = stats.rating_lines(sheet or Sheet())
    return (
        Field(
            "attributes",
            say("Attributes"),
            attributes,
            say("From A (d12) to D (d6)"),
            required=True,
        ),
        Field(
            "skills",
            say("Skills"),
            skills,
            say("One a line, such as Firearms B. The rest are D"),
            long=True,
        ),
        Field(
            "rest",
            say("Human or replicant, and vehicle"),
            rest,
            say("Also Health 3, or Max Resolve 6"),
        ),
        Field(
            "arms",
            say("Attacks and Armor"),
            stats.attack_and_armor_lines(sheet or Sheet()),
            join(", ", [attack.EXAMPLE, say("Armor C")]),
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
    terms=Terms(stats.TERMS, stats.SWITCHES),
    foreign=foundry.read_actor,
)
