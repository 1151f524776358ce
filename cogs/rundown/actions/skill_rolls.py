"""A Blade Runner skill roll outside a chase, from /br, a sheet or a macro, and its Push."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot import roster
from bot.macros import MacroSort
from bot.scenes import gate
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.rundown import rolling, routes
from cogs.rundown.records import ROLL, SHEET, Character, SkillRoll
from cogs.rundown.wording import describe_result
from rules.errors import Refusal
from rules.rundown.dice import Skill, parse_pair, parse_skill
from rules.rundown.notation import EDGES, Test
from rules.text import say, to_type


async def roll_from_command(
    table: Table, skill: str, dice: str | None, edge: str, name: str | None, note: str | None
) -> Reply:
    character = await roster.find_or_active(table, SHEET, name)
    chosen = parse_skill(skill, say("Pick one of the thirteen from the list."))
    test = Test(chosen, parse_pair(dice) if dice else None, EDGES[edge])
    return await post_roll(table, character, test, table.note(note))


@routes.ROLL_SKILL.handler
async def roll_from_sheet(table: Table, character: Character, skill: Skill) -> Reply:
    return await post_roll(table, character, Test(skill))


async def post_roll(table: Table, character: Character | None, test: Test, note: str = "") -> Reply:
    if test.skill is not Skill.STAMINA:  # With which the Broken hold on to life.
        await gate.require(table, "roll", character)
    rolled = replace(await rolling.roll_test(table, character, test), note=note)
    result = describe_result(rolled.roll)
    said = say("{who}: {roll} → {result}", who=rolled.who, roll=test.skill, result=result)
    table.log(said, character)
    table.summary += filter(None, (rolled.roll.text, note))
    await rolling.mark_acted(table, character)
    owner = character.owner if character and table.visibility == "public" else None
    return Show(await table.add(ROLL, rolled, owner=owner))


@routes.PUSH_SKILL_ROLL.handler
async def push_roll(table: Table, record: Record[SkillRoll], risked: str) -> None:
    await table.put(record, await rolling.push(table, record.value, risked))


def _check_macro(text: str) -> str:
    test = rolling.parse_test(text)
    if test.needed:
        raise Refusal("Only a called roll has successes needed, so leave those out.")
    return str(test)


async def _roll_macro(table: Table, text: str, character: Character | None, note: str) -> Reply:
    character = await roster.find_or_active(table, SHEET, character.name if character else None)
    return await post_roll(table, character, rolling.parse_test(text), note)


MACROS = MacroSort(
    SHEET,
    say("a Blade Runner skill"),
    say("Firearms with advantage"),
    _check_macro,
    _roll_macro,
    lambda text: rolling.parse_test(text).text,
)


async def suggest_skills(_table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return [to_type(skill.text, skill.value) for skill in Skill]
