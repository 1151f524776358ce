"""/macro: saved rolls, of every sort that a cog registers."""

from bot.app import Tablerunner
from bot.parts import parts_of
from cogs.macros import actions, records, routes, sheet_extra
from cogs.macros.commands import Macros


async def setup(bot: Tablerunner) -> None:
    bot.registry.add(*parts_of(records, routes, actions, sheet_extra))
    await bot.add_cog(Macros())
