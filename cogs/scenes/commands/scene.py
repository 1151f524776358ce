"""/scene and /attack."""

from collections.abc import Iterable

from discord.app_commands import Group, autocomplete, command, describe
from discord.ext import commands

from bot.access import PLAYER
from bot.gateway.slash import (
    VISIBILITY_HELP,
    Interaction,
    RollVisibility,
    answer,
    anyone,
    completer,
    one_of,
    only,
)
from bot.roster import NameLists, Names
from bot.scenes.combatants import ALL_NPCS, ALL_PCS
from cogs.scenes import routes
from cogs.scenes.actions import attack, attacking, membership, scene
from cogs.scenes.actions.verbs import Suggested
from cogs.scenes.routes import Aim

own = completer(NameLists(Names(None), (ALL_PCS, ALL_NPCS)), narrow=False)
known = completer(NameLists(Names(None, "known"), (ALL_PCS, ALL_NPCS)), narrow=False)
SEVERAL = "One or more with commas, or all pcs or all npcs (default: your active character)"


class Scenes(commands.Cog):
    scene = Group(name="scene", description="This channel's board, for fights and other scenes")

    def __init__(self, games: Iterable[str]) -> None:
        one_of(game=games)(self.start)

    @only(PLAYER)
    @command(description="Attack. What you leave out is asked on buttons")
    @describe(
        weapon="A saved attack, or one written out in full",
        target="One or more, with commas",
        character="Who attacks (default: yours; for a GM, the next NPC)",
        modifier="For this attack only, as the game counts it",
        location="Where it is aimed, in a game that has locations",
        visibility=VISIBILITY_HELP,
    )
    @autocomplete(
        weapon=completer(attacking.suggest_weapons),
        target=known,
        character=own,
        location=completer(Suggested("location")),
    )
    async def attack(
        self,
        at: Interaction,
        weapon: str | None = None,
        target: str | None = None,
        character: str | None = None,
        modifier: int = 0,
        location: str | None = None,
        visibility: RollVisibility = "public",
    ) -> None:
        aim = Aim("", 0, modifier, visibility, location or "")
        await answer(
            at, lambda t: attack.command(t, weapon, target, character, aim), visibility=visibility
        )

    @only(routes.STARTER)
    @scene.command(description="GM: start a scene, with a board to fight from")
    @describe(title="What to call it", game="Default: that of the characters last played here")
    async def start(
        self, at: Interaction, title: str | None = None, game: str | None = None
    ) -> None:
        await answer(at, lambda t: scene.start(t, title, game))

    @anyone
    @scene.command(description="Bring the board to the foot of the channel")
    async def show(self, at: Interaction) -> None:
        await answer(at, scene.show)

    @only(PLAYER)
    @scene.command(description="Bring characters into this scene")
    @describe(character=SEVERAL)
    @autocomplete(character=own)
    async def add(self, at: Interaction, character: str | None = None) -> None:
        await answer(at, lambda t: membership.add(t, character))

    @only(PLAYER)
    @scene.command(description="Take characters out of this scene, which ends it for them")
    @describe(character=SEVERAL)
    @autocomplete(character=own)
    async def remove(self, at: Interaction, character: str | None = None) -> None:
        await answer(at, lambda t: membership.remove(t, character))

    @only(routes.ROUND_ENDER)
    @scene.command(description="GM: end the round, and tick every status")
    async def round(self, at: Interaction) -> None:
        await answer(at, scene.end_round)

    @only(routes.ENDER)
    @scene.command(description="GM: end the scene, and all that lasts for one")
    async def end(self, at: Interaction) -> None:
        await answer(at, scene.end)
