"""Counters, clocks, notes and the recap."""

from bot.app import Tablerunner
from bot.parts import parts_of
from cogs.story import cards, commands, records, routes, sheet_extra


async def setup(bot: Tablerunner) -> None:
    bot.registry.add(*parts_of(records, routes, cards, commands, sheet_extra))
    await bot.add_cog(commands.Story())
