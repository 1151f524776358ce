"""Whoever is waited for can see the card that asks them, and no PC's drop is asked of nobody."""

from bot.turns import waits
from bot.views import View
from cogs.hardware.records import SHEET
from tests.guarantees.invariants import as_gm


async def _waits(played, ref):
    async with as_gm(played.table, played.after[ref]) as table:
        return (await waits.of(table, ref))[1]


async def check(played):
    views = played.table.env.bot.registry.of(View)
    for ref, row in played.after.items():
        if row["visibility"] in ("private", "gm", "blind") and ref[0] in views:
            readers = {
                "private": {row["owner"], 0},
                "gm": {row["owner"], 0},
                "blind": {0},
            }[row["visibility"]]
            for wait in await _waits(played, ref):
                assert wait.user in readers, (played.step, wait, "cannot see what is asked")
    was = played.were(SHEET)
    for key, sheet in played.are(SHEET).items():
        laden = sheet.droppable and key in was and not was[key].droppable and not played.rewinds
        if laden and played.after[SHEET.name, key]["owner"] and sheet.asked_on:
            asking = played.after[sheet.asked_on]
            assert asking["visibility"] == "public", (played.step, "asks for a drop in secret")
