"""Making and pushing a Blade Runner roll, for /br, attacks, opposed rolls and called rolls."""

from dataclasses import replace

from bot import roster
from bot.reading import markdown
from bot.scenes import combatants, gate, modifiers
from bot.scenes.circumstances import Bearing
from bot.table import Table
from cogs.rundown.records import SHEET, Character, SkillRoll
from cogs.rundown.wording import describe_result
from rules.dice import Dice
from rules.errors import Refusal
from rules.rundown import notation
from rules.rundown.dice import Pair, Skill, push_limit, push_roll, roll_skill
from rules.rundown.effects import DIALS
from rules.rundown.notation import Test
from rules.rundown.sheet import pay_for_push
from rules.text import say, sentences


def parse_test(text: str, usual: Skill | None = None) -> Test:
    """Parses a test, ignoring any Markdown that was pasted with it."""
    return notation.parse_test(markdown.strip_line(text), usual)


def _pair_for(character: Character | None, test: Test) -> Pair:
    pair = test.dice or (character.value.pair(test.skill) if character else None)
    if pair is None:
        raise Refusal("With no sheet, give dice such as B+C. Or make one with /character create.")
    return pair


async def roll_test(
    table: Table, character: Character | None, test: Test, bearing: Bearing | None = None
) -> SkillRoll:
    """Rolls a test for a character or, with none, for the member.

    With no `bearing`, it is one that they choose or are called to.
    """
    pair = _pair_for(character, test)
    bearing = bearing or await modifiers.bearing_on(
        table, DIALS, character, "roll", table.take_picks()
    )
    rolled = roll_skill(test.skill, pair, test.edge, table, await bearing.spend(table))
    if character is None:
        return SkillRoll(table.actor.name, rolled)
    npc, replicant = roster.is_npc(character), character.value.replicant
    return SkillRoll(character.name, rolled, character.key, npc, replicant)


def _push_limit(rolled: SkillRoll) -> int:
    return push_limit(npc=rolled.npc, replicant=rolled.replicant)


async def can_push(table: Table, rolled: SkillRoll) -> bool:
    if rolled.roll.pushes >= _push_limit(rolled) or not rolled.roll.ways_to_push:
        return False
    character = await table.get(SHEET, rolled.character)
    return not (character and await gate.why_not(table, "act", character))


async def push(table: Table, rolled: SkillRoll, risked: str, needed: int = 1) -> SkillRoll:
    """Pushes a roll, charges its sheet, and logs it. `risked` has each risked die's index."""
    character = await table.get(SHEET, rolled.character)
    sheet = character.value if character else None
    await gate.require(table, "act", character)
    after = push_roll(rolled.roll, tuple(map(int, risked)), _push_limit(rolled), table)
    paid = pay_for_push(sheet, rolled.roll, after, replicant=rolled.replicant)
    if character and paid.sheet:
        await table.put(character, paid.sheet)
    pushed = say("Pushed: {roll} → {result}.", roll=after, result=describe_result(after, needed))
    table.log(sentences(pushed, *paid.lines()), character)
    return replace(rolled, roll=after, costs=rolled.costs + paid.lines())


async def mark_acted(table: Table, character: Character | None) -> None:
    """Counts a public roll that a character chose to make as their action in the scene."""
    if character and table.visibility == "public":
        combatants.mark_acted(table, await combatants.save_in_scene(table, character))


def armor_dice(table: Table, character: Character) -> Dice:
    """Returns the dice to roll Armor with. An NPC's are unlogged, as their size is its rating."""
    return table.unlogged if roster.is_npc(character) else table
