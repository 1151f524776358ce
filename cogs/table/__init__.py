"""The commands of every game: /roll, /undo, /log, /help, /rules, /settings and /data."""

from bot.app import Tablerunner
from bot.gateway.groups import add_subcommands
from bot.parts import parts_of
from cogs.table import roll, routes
from cogs.table.commands import TableCommands


async def setup(bot: Tablerunner) -> None:
    bot.registry.add(*parts_of(routes, roll))
    cog = TableCommands()
    add_subcommands(bot.registry, cog.history)
    await bot.add_cog(cog)
