"""Counters, clocks, notes and the recap."""

from bot.app import Tablerunner
from bot.parts import parts_of
from cogs.story import cards, commands, records, routes


async def setup(bot: Tablerunner) -> None:
    bot.registry.add(*parts_of(records, routes, cards, commands))
    await bot.add_cog(commands.Story())
