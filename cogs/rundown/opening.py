"""The demo chase that Rundown offers among the ways to start playing."""

from bot.scenes import gate
from bot.start import Opening
from bot.table import Table
from bot.ui.card import Show
from bot.ui.pictures import Face
from cogs.rundown import chase_index, chase_store
from cogs.rundown.actions.chase_lineup import participant_from_sheet, start_chase
from cogs.rundown.guide import GUIDE
from cogs.rundown.records import SHEET
from rules.messages.references import NOBODY
from rules.rundown import lineup, rounds
from rules.rundown.ladder import Side, Terrain
from rules.text import N_, Name, say


async def _start_chase(table: Table) -> list[Show]:
    """Starts a chase with the players as pursuers. The member runs it, so one can play alone."""
    if running := await chase_store.find_running(table):
        return [Show(running)]
    await start_chase(table, npc_name=Name(N_("The courier"), NOBODY))
    record = await chase_store.load_running(table)
    chase = record.value
    for character in await table.all(SHEET):
        if character.owner and not await gate.why_not(table, "act", character):
            pursuer = await participant_from_sheet(table, character, Side.PURSUERS, Terrain.FOOT)
            chase = lineup.join(chase, pursuer)
            await chase_index.add_character(table, character.key)
    return [Show(await table.put(record, rounds.begin_round(chase)))]


OPENING = Opening(GUIDE, say("a chase"), Face(10, 10), _start_chase)
