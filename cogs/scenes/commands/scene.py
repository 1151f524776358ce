"""The /scene commands."""

from discord.app_commands import Group, autocomplete, describe
from discord.ext import commands

from bot.access import PLAYER
from bot.gateway.slash import Interaction, answer, anyone, games, only
from cogs.scenes import routes
from cogs.scenes.actions import membership
from cogs.scenes.actions.scene import end_round, end_scene, show_board, start_scene
from cogs.scenes.commands import SEVERAL_HELP, own_names


class Scenes(commands.Cog):
    scene = Group(name="scene", description="This channel's board, for fights and other scenes")

    @only(routes.STARTER)
    @scene.command(description="GM: start a scene, with a board to fight from")
    @describe(title="What to call it", game="Default: that of the characters last played here")
    @autocomplete(game=games)
    async def start(
        self, at: Interaction, title: str | None = None, game: str | None = None
    ) -> None:
        await answer(at, lambda t: start_scene(t, title, game))

    @anyone
    @scene.command(description="Bring the board to the foot of the channel")
    async def show(self, at: Interaction) -> None:
        await answer(at, show_board)

    @only(PLAYER)
    @scene.command(description="Bring characters into this scene")
    @describe(character=SEVERAL_HELP)
    @autocomplete(character=own_names)
    async def add(self, at: Interaction, character: str | None = None) -> None:
        await answer(at, lambda t: membership.add_characters(t, character))

    @only(PLAYER)
    @scene.command(description="Take characters out of this scene. If a GM does, it ends for them")
    @describe(character=SEVERAL_HELP)
    @autocomplete(character=own_names)
    async def remove(self, at: Interaction, character: str | None = None) -> None:
        await answer(at, lambda t: membership.remove_characters(t, character))

    @only(routes.ROUND_ENDER)
    @scene.command(description="GM: end the round, and tick every status")
    async def round(self, at: Interaction) -> None:
        await answer(at, end_round)

    @only(routes.ENDER)
    @scene.command(description="GM: end the scene, and all that lasts for one")
    async def end(self, at: Interaction) -> None:
        await answer(at, end_scene)
