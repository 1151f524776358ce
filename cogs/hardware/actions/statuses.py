"""Cover, and the other statuses that the table sets with /status."""

from collections.abc import Callable, Sequence

from bot import roster
from bot.scenes import combatants, gate
from bot.scenes.verbs import Condition, refuse_unused
from bot.table import Table
from bot.ui.card import Reply
from bot.ui.markup import private_card
from cogs.hardware import fight_state, groups
from cogs.hardware.actions import downtime
from cogs.hardware.records import Character
from rules.errors import Refusal
from rules.events import Outcome
from rules.hardware import deeds, statuses, wounds
from rules.hardware.sheet import Sheet
from rules.hardware.statuses import STATUS_NAMES
from rules.text import Text, labelled, say


async def _apply_status(
    table: Table, title: Text, who: Sequence[Character], rule: Callable[[Sheet], Outcome[Sheet]]
) -> Reply:
    who = await gate.keep_able(table, "undergo", who)
    await fight_state.join_board(table, *who)
    return await downtime.apply_to_all(table, title, who, rule)


async def set_cover(table: Table, tier: str, names: str | None) -> Reply:
    who = await groups.find_several(table, names, here=True)
    if combatants.parse_group(names) and not (who := [c for c in who if not c.value.down]):
        raise Refusal("There is nobody like that in this scene.")
    await gate.require(table, "undergo" if table.gm else "act", *who)
    return await _apply_status(
        table, say("Cover"), who, lambda sheet: statuses.set_cover(sheet, tier)
    )


async def take_cover(table: Table, character: Character, tier: str) -> None:
    """Sets Cover from a menu. It is part of a move, so it takes no action and posts no card."""
    if deeds.is_pinned(character.value):
        raise Refusal("{who} cannot move.", who=character.name)
    outcome = statuses.set_cover(character.value, tier)
    await table.put(character, outcome.sheet)
    table.log(labelled(character.name, *outcome.lines()), character)


def _status_word(status: Condition) -> str:
    refuse_unused("Hardware", level=status.level, attribute=status.attribute, type=status.type)
    refuse_unused("Hardware", location=status.location, duration=status.duration)
    return status.status


async def add_status(table: Table, who: Sequence[Character], status: Condition) -> Reply:
    for character in who:
        table.require_control(character)
    word = _status_word(status)
    return await _apply_status(
        table, STATUS_NAMES[word], who, lambda s: statuses.set_status(s, word, on=True)
    )


async def remove_status(table: Table, who: Sequence[Character], status: Condition) -> Reply:
    word = _status_word(status)
    if lacking := [c.name for c in who if not statuses.has_status(c.value, word)]:
        raise Refusal("{who} does not have {status}.", who=lacking[0], status=STATUS_NAMES[word])
    title = say("{status} ends", status=STATUS_NAMES[word])
    return await _apply_status(table, title, who, lambda s: statuses.set_status(s, word, on=False))


async def list_statuses(table: Table, character: Character) -> Reply:
    if not roster.within_reach(table, character, "known"):
        raise Refusal("That is hidden from you.")
    sheet = character.value
    lines = [*sheet.conditions, *sheet.fight_conditions]
    lines += [
        labelled(item, effect) for item in sheet.items if (effect := wounds.effect_text(item))
    ]
    return private_card(
        [say("{who}:", who=character.name), *(lines or [say("Nothing ails them.")])]
    )
