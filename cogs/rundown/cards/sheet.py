"""A Blade Runner sheet: its card and its form."""

from bot.reading.terms import Terms
from bot.roster import sheet_heading
from bot.sheets import SheetType
from bot.table import Table
from bot.ui.card import Card, Field, Option
from bot.ui.markup import menu, plain, pool_bar
from bot.views import View
from cogs.rundown import foundry, routes
from cogs.rundown.records import SHEET, Character
from rules.rundown import attack, stats
from rules.rundown.dice import LETTERS, Attribute, Skill, pair_name
from rules.rundown.sheet import Reserve, Sheet


def skill_options(character: Character) -> list[Option]:
    """Returns a menu option to roll each skill, the best first."""
    sheet = character.value
    ranked = sorted(Skill, key=lambda skill: -sheet.skill(skill))
    return [
        Option(s.label, routes.ROLL_SKILL(character, s), pair_name(sheet.pair(s))) for s in ranked
    ]


async def draw(table: Table, character: Character) -> Card:
    sheet = character.value
    lines = [pool_bar(reserve, sheet.pool(reserve)) for reserve in Reserve]
    lines += ["**Broken**"] if sheet.broken else []
    lines.append(" · ".join(f"**{a} {LETTERS[sheet.attributes[a]]}**" for a in Attribute))
    nature = "Replicant" if sheet.replicant else "Human"
    armor = f" · Armor {LETTERS[sheet.armor]}" if sheet.armor else ""
    lines.append(f"{nature}{armor} · Maneuverability {LETTERS[sheet.maneuverability]}")
    skills = "\n".join(stats.skill_entries(sheet)) or "All at D."
    fields = [("Skills", skills)]
    if sheet.attacks:
        fields.append(("Attacks", "\n".join(plain(f"Attack {each}") for each in sheet.attacks)))
    rows = [menu("Roll a skill", skill_options(character))]
    return Card(plain(character.name), lines, fields, rows, sheet_heading(table, character))


def form(sheet: Sheet | None) -> tuple[Field, ...]:
    attributes, skills, rest = stats.rating_lines(sheet or Sheet())
    return (
        Field("attributes", "Attributes", attributes, "From A (d12) to D (d6)", required=True),
        Field(
            "skills", "Skills", skills, "One a line, such as Firearms B. The rest are D", long=True
        ),
        Field("rest", "Human or replicant, and vehicle", rest, "Also Health 3, or Max Resolve 6"),
        Field(
            "arms",
            "Attacks and Armor",
            stats.attack_and_armor_lines(sheet or Sheet()),
            f"{attack.EXAMPLE}, Armor C",
            long=True,
        ),
    )


VIEW = View(SHEET, draw, live=False)
SHEETS = SheetType(
    "bladerunner",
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
