"""/br: a Blade Runner roll outside a chase, with Push."""

from dataclasses import replace

from bot import roster
from bot.store.records import Record, Visibility
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.rundown.cards.roll import result
from cogs.rundown.records import ROLL, SHEET, Character, SkillRoll
from rules.errors import Refusal
from rules.rundown import dice as blade
from rules.rundown.dice import SKILL_NAMES, parse_pair
from rules.rundown.sheet import pay_for_push
from rules.text import clean_note, term

EDGES = {"advantage": 1, "disadvantage": -1, "none": 0}


async def roll(
    table: Table,
    skill: str,
    dice: str | None,
    edge: str,
    name: str | None,
    visibility: Visibility,
    note: str | None,
) -> Reply:
    character = await (roster.find(table, SHEET, name) if name else roster.active(table, SHEET))
    table.visibility = visibility
    return await _roll(table, character, skill, dice, EDGES[edge], clean_note(note))


async def from_sheet(table: Table, character: Character, skill: str) -> Reply:
    table.require_control(character)
    return await _roll(table, character, skill, None, 0, "")


async def _roll(
    table: Table, character: Character | None, typed: str, dice: str | None, edge: int, note: str
) -> Reply:
    skill = term("skill", typed, SKILL_NAMES, "Pick one of the thirteen from the list.")
    if dice:
        pair = parse_pair(dice)
    elif character:
        pair = character.value.pair(skill)
    else:
        raise Refusal("With no sheet, give dice such as B+C. Or make one with /character create.")
    rolled = SkillRoll(table.actor.name, blade.roll(skill, pair, edge, table), edge=edge, note=note)
    owner = None
    if character:
        rolled = replace(
            rolled,
            who=character.name,
            character=character.key,
            npc=roster.is_npc(character),
            replicant=character.value.replicant,
        )
        owner = character.owner if table.visibility == "public" else None
    table.log(f"{rolled.who}: {skill.label} → {result(rolled.roll)}", character)
    table.summary += filter(None, (str(rolled.roll), note))
    return Show(await table.add(ROLL, rolled, owner=owner))


async def push(table: Table, record: Record[SkillRoll], risked: str) -> None:
    rolled = record.value
    character = await table.get(SHEET, rolled.character)
    table.require_roller(record, character)
    if character and character.value.broken:
        raise Refusal(f"{character.name} is Broken, and cannot push.")
    table.follow(record)
    limit = blade.push_limit(npc=rolled.npc, replicant=rolled.replicant)
    after = blade.push(rolled.roll, tuple(map(int, risked)), limit, table)
    sheet = character.value if character else None
    paid = pay_for_push(sheet, rolled.roll, after, replicant=rolled.replicant)
    if character and paid.sheet:
        await table.put(character, paid.sheet)
    table.log(" ".join((f"Pushed: {after} → {result(after)}.", *paid.lines())), character)
    await table.put(record, replace(rolled, roll=after, costs=rolled.costs + paid.lines()))
