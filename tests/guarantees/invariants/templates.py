"""A spawned NPC comes in at full health, whatever its template was saved from."""

from cogs.hardware import records as hardware
from cogs.lanerunner import records as lanerunner
from cogs.rundown import records as rundown


async def check(played):
    if played.step.name not in ("/npc spawn", "sc.spawn"):
        return
    for sheet in played.made(lanerunner.SHEET):
        assert not (sheet.current or sheet.statuses or sheet.track or sheet.unconscious), sheet
    for sheet in played.made(rundown.SHEET):
        assert not sheet.current, sheet
    for sheet in played.made(hardware.SHEET):
        pools = (sheet.stamina, *sheet.scores.values())
        assert all(pool.current == pool.maximum for pool in pools), sheet
        assert not (sheet.conditions or sheet.stance.conditions), sheet
        assert not any(item.burden for item in sheet.items), sheet
