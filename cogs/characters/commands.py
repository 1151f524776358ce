"""The /character commands."""

from functools import partial

import discord
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.access import PLAYER
from bot.gateway.groups import Subcommand
from bot.gateway.slash import (
    WHO,
    Interaction,
    answer,
    answer_with_file,
    anyone,
    anywhere,
    completer,
    games,
    member_id,
    only,
)
from bot.reading.free_text import may_hold_notes
from bot.roster import Names
from cogs.characters import photos
from cogs.characters.actions import (
    bulk_import,
    creation,
    editing,
    import_export,
    manage,
    packs,
    portraits,
)
from cogs.characters.routes import EXPORTER, IMPORTER
from rules.text import N_

own_names = autocomplete(name=completer(Names(None)))
_GAME_HELP = N_("For a CSV or stat blocks (default: the game that they fit)")


class Characters(commands.GroupCog, name="character", description=N_("Sheets for every game")):
    """A command whose options can hold an NPC's name or stats is deferred in private."""

    @anywhere
    @anyone
    @command(description="Make a character, from a form or one line of stats")
    @describe(
        game="The game that the sheet is for",
        name="The character's name",
        stats="The sheet on one line. Leave it out for a form, or for rolled scores",
        npc="Make an NPC, whose sheet only GMs see",
    )
    @autocomplete(game=games)
    async def create(
        self, at: Interaction, game: str, name: str, stats: str | None = None, npc: bool = False
    ) -> None:
        await answer(
            at,
            lambda t: creation.create_character(t, game, name, stats, npc),
            private=npc,
            discreet=partial(may_hold_notes, stats) if stats else None,
        )

    @anywhere
    @anyone
    @command(description="Show a sheet, with a menu to roll from")
    @describe(name=WHO)
    @autocomplete(name=completer(Names(None, "visible")))
    async def show(self, at: Interaction, name: str | None = None) -> None:
        await answer(at, lambda t: manage.show_sheet(t, name), private=name is not None)

    @anywhere
    @only(PLAYER)
    @command(name="set", description="Change any value directly. No rule fires")
    @describe(stats="The values to change, such as BOD 4, Vitality 3/5 or Creds +500", name=WHO)
    @own_names
    async def set_(self, at: Interaction, stats: str, name: str | None = None) -> None:
        await answer(
            at,
            lambda t: editing.set_stats(t, stats, name),
            private=True,
            discreet=partial(may_hold_notes, stats) if stats else None,
        )

    @anywhere
    @only(PLAYER)
    @command(description="Edit a sheet in a prefilled form")
    @describe(name=WHO)
    @own_names
    async def edit(self, at: Interaction, name: str | None = None) -> None:
        await answer(at, lambda t: editing.open_form(t, name), private=True)

    @anywhere
    @only(PLAYER)
    @command(description="Choose the character that you play here")
    @describe(name="The character")
    @own_names
    async def use(self, at: Interaction, name: str) -> None:
        await answer(at, lambda t: manage.use_character(t, name), private=True)

    @anywhere
    @anyone
    @command(name="list", description="List this server's characters")
    async def list_(self, at: Interaction) -> None:
        await answer(at, lambda t: manage.list_characters(t, 0), private=True)

    @anywhere
    @only(PLAYER)
    @command(description="Rename a character")
    @describe(name="The character", new_name="Their new name")
    @own_names
    async def rename(self, at: Interaction, name: str, new_name: str) -> None:
        await answer(at, lambda t: manage.rename_character(t, name, new_name), private=True)

    @anywhere
    @only(PLAYER)
    @command(description="Put a picture on a character's sheet and cards, or take it off")
    @describe(
        image="A PNG, JPEG, WebP or GIF. Leave it out to remove the portrait",
        name="The character, or for a GM a template (default: your active one)",
    )
    @autocomplete(name=completer(portraits.suggest_subjects))
    async def portrait(
        self, at: Interaction, image: discord.Attachment | None = None, name: str | None = None
    ) -> None:
        if image is None:
            await answer(at, lambda t: portraits.remove_portrait(t, name), private=True)
        else:
            await answer_with_file(
                at,
                image,
                photos.UPLOAD_LIMIT,
                lambda t, webp: portraits.set_portrait(t, webp, name),
                prepare=photos.shrink,
            )

    @only(PLAYER)
    @command(description="Hand a character to another member")
    @describe(name="The character", member="Their new player")
    @own_names
    async def give(self, at: Interaction, name: str, member: discord.User) -> None:
        await answer(
            at,
            lambda t: manage.give_character(
                t, name, member_id(member), member.display_name, member.bot
            ),
            private=True,
        )

    @anywhere
    @only(PLAYER)
    @command(description="Delete a character. It asks first, and can be undone")
    @describe(name=WHO)
    @own_names
    async def delete(self, at: Interaction, name: str | None = None) -> None:
        await answer(at, lambda t: manage.ask_delete(t, name), private=True)

    @anywhere
    @only(PLAYER)
    @command(description="Download a character as a file")
    @describe(name=WHO)
    @own_names
    async def export(self, at: Interaction, name: str | None = None) -> None:
        await answer(at, lambda t: import_export.export_character(t, name), private=True)

    @anywhere
    @anyone
    @command(name="import", description="Load characters from a file")
    @describe(
        file="From /character export, Foundry or Kettlewright, a CSV, or a page of stat blocks",
        name="Another name, if the file's is taken",
        game=_GAME_HELP,
    )
    @autocomplete(game=games)
    async def import_(
        self,
        at: Interaction,
        file: discord.Attachment,
        name: str | None = None,
        game: str | None = None,
    ) -> None:
        await answer_with_file(
            at,
            file,
            import_export.SIZE_LIMIT,
            lambda t, data: import_export.import_file(t, file.filename, data, name, game),
        )


@only(IMPORTER)
@command(name="import", description="GM: add many NPCs or templates, pasted or from a file")
@describe(
    file="From /npc export, a CSV, or a page of stat blocks. Leave it out to paste",
    game=_GAME_HELP,
)
@autocomplete(game=games)
async def import_(
    at: Interaction, file: discord.Attachment | None = None, game: str | None = None
) -> None:
    if file is None:
        await answer(at, lambda t: bulk_import.open_form(t, game), private=True)
    else:
        await answer_with_file(
            at,
            file,
            packs.SIZE_LIMIT,
            lambda t, data: import_export.import_file(t, file.filename, data, None, game, npc=True),
        )


@only(EXPORTER)
@command(description="GM: download this table's templates, encounters, ladders and shop items")
async def export(at: Interaction) -> None:
    await answer(at, packs.export_pack, private=True)


NPC_IMPORT, NPC_EXPORT = Subcommand("npc", import_), Subcommand("npc", export)
