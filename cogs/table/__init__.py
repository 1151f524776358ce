"""What every table needs, whatever it plays."""

from bot.app import Tablerunner
from bot.registry import Route
from cogs.table import settings
from cogs.table.commands import TableCommands

ROUTES = (
    Route("settings.role", None, settings.set_role, prompt=True),
    Route("settings.rule", None, settings.set_rule, prompt=True),
)


async def setup(bot: Tablerunner) -> None:
    bot.registry.add(*ROUTES)
    await bot.add_cog(TableCommands())
