"""The /character commands."""

from collections.abc import Iterable

import discord
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.roster import Names
from bot.ui.slash import WHO, Interaction, answer, answer_with_file, completer, one_of
from cogs.characters import actions, exchange

own = autocomplete(name=completer(Names(None)))


class Characters(commands.GroupCog, name="character", description="Sheets for every game"):
    def __init__(self, games: Iterable[str]) -> None:
        one_of(game=games)(self.create)

    @command(description="Make a character, from a form or one line of stats")
    @describe(
        game="The game that the sheet is for",
        name="The character's name",
        stats="The sheet on one line. Leave it out for a form, or for rolled scores",
        npc="Make an NPC, whose sheet only GMs see",
    )
    async def create(
        self, at: Interaction, game: str, name: str, stats: str | None = None, npc: bool = False
    ) -> None:
        await answer(at, lambda t: actions.create(t, game, name, stats, npc), private=npc)

    @command(description="Show a sheet, with a menu to roll from")
    @describe(name=WHO)
    @autocomplete(name=completer(Names(None, "visible")))
    async def show(self, at: Interaction, name: str | None = None) -> None:
        await answer(at, lambda t: actions.show(t, name))

    @command(name="set", description="Change any value directly. No rule fires")
    @describe(stats="The values to change, such as BOD 4, or Vitality 3/5", name=WHO)
    @own
    async def set_(self, at: Interaction, stats: str, name: str | None = None) -> None:
        await answer(at, lambda t: actions.set_stats(t, stats, name))

    @command(description="Edit a sheet in a prefilled form")
    @describe(name=WHO)
    @own
    async def edit(self, at: Interaction, name: str | None = None) -> None:
        await answer(at, lambda t: actions.edit(t, name), private=True)

    @command(description="Choose the character that you play here")
    @describe(name="The character")
    @own
    async def use(self, at: Interaction, name: str) -> None:
        await answer(at, lambda t: actions.use(t, name), private=True)

    @command(name="list", description="List this server's characters")
    async def list_(self, at: Interaction) -> None:
        await answer(at, actions.list_page, private=True)

    @command(description="Rename a character")
    @describe(name="The character", new_name="Their new name")
    @own
    async def rename(self, at: Interaction, name: str, new_name: str) -> None:
        await answer(at, lambda t: actions.rename(t, name, new_name))

    @command(description="Hand a character to another member")
    @describe(name="The character", member="Their new player")
    @own
    async def give(self, at: Interaction, name: str, member: discord.Member) -> None:
        await answer(
            at, lambda t: actions.give(t, name, member.id, member.display_name, member.bot)
        )

    @command(description="Delete a character. It asks first, and can be undone")
    @describe(name=WHO)
    @own
    async def delete(self, at: Interaction, name: str | None = None) -> None:
        await answer(at, lambda t: actions.ask_delete(t, name), private=True)

    @command(description="Download a character as a file")
    @describe(name=WHO)
    @own
    async def export(self, at: Interaction, name: str | None = None) -> None:
        await answer(at, lambda t: exchange.export(t, name), private=True)

    @command(name="import", description="Load a character from an exported file")
    @describe(file="A file from /character export", name="Another name, if the file's is taken")
    async def import_(
        self, at: Interaction, file: discord.Attachment, name: str | None = None
    ) -> None:
        await answer_with_file(
            at, file, exchange.SIZE_LIMIT, lambda t, data: exchange.load(t, data, name)
        )
