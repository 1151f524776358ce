"""/damage and /heal for Blade Runner characters, one or several on a card."""

from collections.abc import Sequence

from bot import roster
from bot.consent import Blows, Consent, Request
from bot.render.notices import announce
from bot.scenes import combatants
from bot.scenes.verbs import Damage, Healing, refuse_unused
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.rundown import rolling
from cogs.rundown.records import SHEET, Blow, Character
from rules import expression
from rules.errors import Refusal, within
from rules.pool import POOL_LIMIT
from rules.rundown import damage
from rules.rundown.damage import DamageType
from rules.rundown.sheet import Reserve, Sheet
from rules.text import Notation, Text, bracketed, labelled, listing, say, shorten


def _describe_blow(blow: Blow) -> Text:
    harm = {
        DamageType.PHYSICAL: say("{n} damage", n=blow.points),
        DamageType.STRESS: say("{n} stress", n=blow.points),
        DamageType.DIRECT: say("{n} damage, past Armor", n=blow.points),
    }[blow.sort]
    return bracketed(harm, blow.dice) if blow.dice else harm


def _would_reveal_armor(damage_type: DamageType, characters: Sequence[Character]) -> bool:
    """Returns whether showing the damage dealt, beside that taken, would reveal an NPC's Armor."""
    return damage_type is DamageType.PHYSICAL and any(map(roster.is_npc, characters))


async def deal_damage(table: Table, characters: Sequence[Character], asked: Damage) -> Reply:
    refuse_unused("Blade Runner", location=asked.location, attribute=asked.attribute)
    damage_type = DamageType(asked.type or DamageType.PHYSICAL)
    table.discreet = table.gm and _would_reveal_armor(damage_type, characters)
    if asked.dice is None:
        blow = Blow(within(say("The amount"), asked.amount or 0, 1, POOL_LIMIT), damage_type)
    else:
        blow = _roll_damage(table, asked.dice, damage_type)
    return await HARM.inflict_all(
        table, [(each, blow) for each in characters], _describe_blow(blow)
    )


def _roll_damage(table: Table, dice: str, damage_type: DamageType) -> Blow:
    terms = expression.parse(dice)
    rolled = expression.roll(terms, table.unlogged if table.discreet else table)
    total = max(0, min(POOL_LIMIT, sum(each.total for each in rolled)))
    faces = ", ".join(str(face) for each in rolled for face in each.faces)
    said = labelled(Notation(expression.written(terms)), faces)
    return Blow(total, damage_type, shorten(said, 80) if faces else "")


async def _apply_blows(table: Table, blows: Blows[Sheet, Blow]) -> list[Show]:
    characters, blow, lines = [character for character, _ in blows], blows[0][1], []
    for character in characters:
        dice = rolling.armor_dice(table, character)
        outcome = damage.apply_damage(character.value, blow.points, blow.sort, dice)
        await combatants.save_in_scene(table, character, outcome.sheet)
        lines.append(labelled(character.name, *outcome.lines(roster.is_npc(character))))
    title = say("Damage") if _would_reveal_armor(blow.sort, characters) else _describe_blow(blow)
    return [await announce(table, title, lines, *characters, tone="bad")]


HARM = Consent("rundown.harm", SHEET, Request[Blow], together=_apply_blows)


def _is_full(character: Character, reserve: Reserve) -> bool:
    pool = character.value.pool(reserve)
    return pool.current == pool.maximum


async def heal(table: Table, characters: Sequence[Character], asked: Healing) -> Reply:
    refuse_unused("Blade Runner", treatment=asked.treatment)
    reserve = Reserve((asked.pool or Reserve.HEALTH).title())
    # Skipping an NPC would reveal that it is unhurt.
    wanting = [c for c in characters if roster.is_npc(c) or not _is_full(c, reserve)]
    lines, healed = await roster.apply_to_each(
        table, wanting, lambda sheet: damage.heal(sheet, reserve, asked.amount)
    )
    if not healed:
        names = listing(each.name for each in characters)
        raise Refusal("{names}: {pool} is full already.", names=names, pool=reserve)
    title = say("{pool} restored", pool=reserve)
    return [await announce(table, title, lines, *healed, tone="good")]
