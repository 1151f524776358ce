"""What stops a Hardware character from doing something, for the platform's gate."""

from bot.scenes.rules import Doing
from bot.table import Table
from cogs.hardware import fight_state
from cogs.hardware.records import Character
from rules.hardware.attributes import Attribute
from rules.text import Text, say


async def find_bar(table: Table, character: Character, doing: Doing) -> Text:
    sheet, who = character.value, character.name
    if sheet.dead:
        return say("{who} is dead. /undo or /character set can change that.", who=who)
    if doing == "rest":
        for channel in {table.actor.channel, character.channel} - {0}:
            if await fight_state.find(table, channel):
                return say("{who} cannot rest during a fight. End fight ends it.", who=who)
    if doing != "act" or not sheet.down:
        return ""
    if Attribute.AGL in sheet.attributes_at_zero:
        return say("{who} is paralysed, at AGL 0, and cannot act.", who=who)
    if Attribute.CTR in sheet.attributes_at_zero:
        return say("{who} has broken down, at CTR 0, and cannot act.", who=who)
    return say("{who} is out of the fight, and cannot act.", who=who)
