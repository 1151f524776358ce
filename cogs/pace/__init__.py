"""Games that take days: /waiting, a member's pings, and /pace."""

from bot.app import Tablerunner
from bot.parts import parts_of
from cogs.pace import routes, waiting
from cogs.pace.commands import PaceCommands


async def setup(bot: Tablerunner) -> None:
    bot.registry.add(*parts_of(routes, waiting))
    await bot.add_cog(PaceCommands())
