"""The /npc commands."""

from functools import partial

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.gateway.slash import Interaction, answer, completer, games, only
from bot.roster import NameLists, Names
from cogs.scenes import routes
from cogs.scenes.actions import encounters, membership, templates
from rules.text import N_

spawn_lists = completer(partial(templates.suggest_lists, templates.suggest_names), narrow=False)
npc_lists = completer(partial(templates.suggest_lists, templates.suggest_templates), narrow=False)


class Npcs(
    commands.GroupCog,
    name="npc",
    description=N_("A GM's templates and encounters: save once, spawn many"),
):
    @only(routes.SAVER)
    @command(description="GM: save a template, from stats, a form, or the NPC of that name")
    @describe(
        name="What its copies are called",
        game="Default: the game that the stats fit, or the one played here",
        stats="Its sheet and attacks on one line. Leave it out for a form",
    )
    @autocomplete(name=completer(templates.suggest_templates), game=games)
    async def save(
        self, at: Interaction, name: str, game: str | None = None, stats: str | None = None
    ) -> None:
        await answer(at, lambda t: templates.save_template(t, name, game, stats), private=True)

    @only(routes.SAVER)
    @command(description="GM: save an encounter, to start later with Add or /npc spawn")
    @describe(
        name="What to call it. Players never see that",
        npcs="Templates with counts, as in Guard x6, Boss (default: this scene, circumstances too)",
    )
    @autocomplete(name=completer(templates.suggest_encounters), npcs=npc_lists)
    async def encounter(self, at: Interaction, name: str, npcs: str | None = None) -> None:
        await answer(at, lambda t: encounters.save_encounter(t, name, npcs), private=True)

    @only(routes.SPAWNER)
    @command(description="GM: put copies of templates, or a whole encounter, into this scene")
    @describe(
        name="A template, an encounter, or a list such as Guard x6, Boss",
        count="How many, of one template (default: 1)",
    )
    @autocomplete(name=spawn_lists)
    async def spawn(self, at: Interaction, name: str, count: int = 1) -> None:
        await answer(at, lambda t: templates.spawn_named(t, name, count))

    @only(routes.KEEPER)
    @command(description="GM: keep a spawned NPC on the roster after its scene")
    @describe(character="One or more, with commas")
    @autocomplete(character=completer(NameLists(Names(None)), narrow=False))
    async def keep(self, at: Interaction, character: str) -> None:
        await answer(at, lambda t: membership.keep_npcs(t, character), private=True)

    @only(routes.SAVER)
    @command(name="list", description="GM: list the templates and encounters")
    async def list_(self, at: Interaction) -> None:
        await answer(at, lambda t: templates.list_templates(t, 0), private=True)

    @only(routes.SAVER)
    @command(description="GM: delete a template or an encounter. Copies already spawned stay")
    @describe(name="The template or encounter", game="If several games have one of that name")
    @autocomplete(name=completer(templates.suggest_names), game=games)
    async def delete(self, at: Interaction, name: str, game: str | None = None) -> None:
        await answer(at, lambda t: templates.delete_saved(t, name, game), private=True)
