"""The board's Call button, by which a GM asks for a roll without typing it."""

from bot.scenes import lifecycle
from bot.scenes.lineup import read_lineup
from bot.scenes.short_ids import ShortIds
from bot.scenes.verbs import Call
from bot.table import Table
from bot.ui.card import Reply
from cogs.scenes import routes
from cogs.scenes.actions import targets, verbs
from cogs.scenes.cards import panels
from rules.text import listing, say, shorten


@routes.ASK_CALL.handler
async def _call_button(table: Table) -> Reply:
    return await _call(table, (), None)


@routes.CALL.handler
async def _call(table: Table, who: ShortIds, test: int | None) -> Reply:
    """Calls on those picked, or else on the PCs who are standing. With no test, it asks which."""
    await lifecycle.live_scene(table)
    lineup = await read_lineup(table)
    pcs, rules = [character for character in lineup.standing if character.owner], lineup.rules
    called = (await targets.find_present(table, who))[1] if who else pcs
    if test is None:
        names = shorten(listing(character.name for character in called), 500) or say("anyone")
        return panels.call_prompt(rules, who, lineup, names)
    call = verbs.supported_verb(rules, rules.verbs.call, "call")
    return await call(table, called, Call(str(rules.verbs.tests[test])))
