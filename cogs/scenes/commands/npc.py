"""The /npc commands."""

from collections.abc import Iterable

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.gateway.slash import Interaction, answer, completer, one_of, only
from bot.roster import NameLists, Names
from cogs.scenes import routes
from cogs.scenes.actions import membership, templates
from rules.text import N_

template_names = autocomplete(name=completer(templates.suggest_names))


class Npcs(
    commands.GroupCog, name="npc", description=N_("A GM's templates: save once, spawn many")
):
    def __init__(self, games: Iterable[str]) -> None:
        one_of(game=games)(self.save)
        one_of(game=games)(self.delete)

    @only(routes.SAVER)
    @command(description="GM: save a template, from stats, a form, or the NPC of that name")
    @describe(
        name="What its copies are called",
        game="Default: the game that the stats fit, or the one played here",
        stats="Its sheet and attacks on one line. Leave it out for a form",
    )
    @template_names
    async def save(
        self, at: Interaction, name: str, game: str | None = None, stats: str | None = None
    ) -> None:
        await answer(at, lambda t: templates.save_template(t, name, game, stats), private=True)

    @only(routes.SPAWNER)
    @command(description="GM: put numbered copies of a template into this scene")
    @describe(name="The template", count="How many (default: 1)")
    @template_names
    async def spawn(self, at: Interaction, name: str, count: int = 1) -> None:
        await answer(at, lambda t: templates.spawn_copies(t, name, count))

    @only(routes.KEEPER)
    @command(description="GM: keep a spawned NPC on the roster after its scene")
    @describe(character="One or more, with commas")
    @autocomplete(character=completer(NameLists(Names(None)), narrow=False))
    async def keep(self, at: Interaction, character: str) -> None:
        await answer(at, lambda t: membership.keep_npcs(t, character), private=True)

    @only(routes.SAVER)
    @command(name="list", description="GM: list the templates")
    async def list_(self, at: Interaction) -> None:
        await answer(at, lambda t: templates.list_templates(t, 0), private=True)

    @only(routes.SAVER)
    @command(description="GM: delete a template. Copies already spawned stay")
    @describe(name="The template", game="If several games have one of that name")
    @template_names
    async def delete(self, at: Interaction, name: str, game: str | None = None) -> None:
        await answer(at, lambda t: templates.delete_template(t, name, game), private=True)
