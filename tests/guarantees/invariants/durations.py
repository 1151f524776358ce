"""A status that says how many rounds it has left is gone after just so many."""

import re

from cogs.lanerunner.records import SHEET
from rules.lanerunner import upkeep
from rules.lanerunner.sheet import Sheet


async def check(played):
    for status in (status for sheet in played.are(SHEET).values() for status in sheet.statuses):
        if said := re.search(r"(\d+) rounds? left", str(status.text)):
            sheet, rounds = Sheet(statuses=(status,)), 0
            while sheet.statuses:
                sheet, rounds = upkeep.end_round(sheet, "").sheet, rounds + 1
            assert rounds == int(said[1]), status
