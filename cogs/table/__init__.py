"""What every table needs, whatever it plays."""

from bot.app import Tablerunner
from bot.registry import Route
from cogs.table import data, fairness, log, manual, roll, settings
from cogs.table.commands import TableCommands

ROUTES = (
    Route("settings.role", None, settings.set_role, prompt=True),
    Route("settings.rule", None, settings.set_rule, prompt=True),
    Route("roll.again", roll.SUM, roll.again),
    Route("log.page", None, log.turn, prompt=True),
    Route("log.dice", None, fairness.switch, prompt=True),
    Route("help", None, manual.show_help, prompt=True),
    Route("data.import", None, data.finish, prompt=True),
    Route("data.delete", None, data.delete, prompt=True),
    Route("data.forget", None, data.forget, prompt=True),
)


async def setup(bot: Tablerunner) -> None:
    bot.registry.add(*ROUTES, roll.VIEW)
    await bot.add_cog(TableCommands())
