"""/character, for every game that registers a sheet."""

from bot.app import Tablerunner
from bot.registry import Route
from cogs.characters import actions
from cogs.characters.commands import Characters

ROUTES = (
    Route("ch.create", None, actions.submit_new),
    Route("ch.edit", None, actions.submit_edit),
    Route("ch.delete", None, actions.delete, prompt=True),
    Route("ch.list", None, actions.list_page, prompt=True),
)


async def setup(bot: Tablerunner) -> None:
    bot.registry.add(*ROUTES)
    await bot.add_cog(Characters(bot.registry.sheets))
