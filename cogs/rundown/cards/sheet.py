"""A Blade Runner sheet: its card and its form."""

from bot.registry import View
from bot.roster import sheet_heading
from bot.table import Table
from bot.ui.card import Card, Field, Menu, Option, press
from bot.ui.markup import bar, plain
from cogs.rundown.records import SHEET, Character
from rules.rundown import stats
from rules.rundown.dice import LETTERS, Attribute, Skill, pair_name
from rules.rundown.sheet import Reserve, Sheet


async def draw(table: Table, character: Character) -> Card:
    sheet = character.value
    lines = [bar(reserve, sheet.pool(reserve)) for reserve in Reserve]
    lines += ["**Broken**"] if sheet.broken else []
    lines.append(" · ".join(f"**{a} {LETTERS[sheet.attributes[a]]}**" for a in Attribute))
    nature = "Replicant" if sheet.replicant else "Human"
    lines.append(f"{nature} · Maneuverability {LETTERS[sheet.maneuverability]}")
    ranked = sorted(Skill, key=lambda skill: -sheet.skill(skill))
    options = [Option(skill.label, skill, pair_name(sheet.pair(skill))) for skill in ranked]
    skills = "\n".join(stats.skill_entries(sheet)) or "All at D."
    menu = Menu("Roll a skill", press("rd.sheet", character), options)
    heading = sheet_heading(table, character)
    return Card(plain(character.name), lines, [("Skills", skills)], [menu], heading)


def form(sheet: Sheet | None) -> tuple[Field, ...]:
    attributes, skills, rest = stats.lines(sheet or Sheet())
    return (
        Field("attributes", "Attributes", attributes, "From A (d12) to D (d6)", required=True),
        Field(
            "skills", "Skills", skills, "One a line, such as Firearms B. The rest are D", long=True
        ),
        Field("rest", "Human or replicant, and vehicle", rest, "Also Health 3, or Max Resolve 6"),
    )


VIEW = View(SHEET, draw, live=False)
