"""The commands that every game shares."""

from typing import Literal

import discord
from discord.app_commands import Choice, Group, autocomplete, choices, command, describe
from discord.ext import commands

from bot import languages
from bot.access import manager
from bot.gateway.slash import (
    NOTE,
    VISIBILITY_HELP,
    Interaction,
    RollVisibility,
    answer,
    answer_with_file,
    anyone,
    anywhere,
    completer,
    only,
)
from bot.roster import Names
from bot.store.transfer.file_format import UPLOAD_LIMIT
from cogs.table import (
    data,
    help_pages,
    log,
    log_dice,
    log_export,
    play,
    roll,
    routes,
    rulebook,
    settings,
    undo,
)
from rules.text import N_, say

characters = autocomplete(character=completer(Names(None, "visible")))
CHARACTER_HELP = N_("One character's history (default: this channel's)")


class TableCommands(commands.Cog):
    history = Group(name="log", description="What has happened, and what was rolled")
    own_data = Group(name="data", description="This server's data, and yours")

    @anywhere
    @anyone
    @command(description="Start here: your character, what is going on, and what you can do next")
    async def play(self, at: Interaction) -> None:
        await answer(at, lambda t: play.show_next_steps(t, ""), private=True)

    @anywhere
    @only(routes.UNDOER)
    @command(description="Reverse one action in this channel. It asks before taking more")
    @describe(action="The action (default: the latest)")
    @autocomplete(action=completer(undo.suggest_actions))
    async def undo(self, at: Interaction, action: str | None = None) -> None:
        # An action's name can hold a hidden result.
        await answer(at, lambda t: undo.undo_action(t, action), private=action is not None)

    @anywhere
    @anyone
    @command(description="See or change the GM role, the language, the games and the house rules")
    @describe(
        gm_role="The role that makes a member a GM",
        rule="A house rule",
        value="Its value",
        games="The games to offer here, with commas, or all",
        language="The language of this server or campaign",
    )
    @choices(language=[Choice(name=languages.name_of(c), value=c) for c in languages.CODES])
    @autocomplete(
        rule=completer(settings.suggest_rules),
        value=completer(settings.suggest_values),
        games=completer(settings.suggest_games, narrow=False),
    )
    async def settings(
        self,
        at: Interaction,
        gm_role: discord.Role | None = None,
        rule: str | None = None,
        value: str | None = None,
        games: str | None = None,
        language: str | None = None,
    ) -> None:
        role = gm_role.id if gm_role else None
        await answer(
            at, lambda t: settings.show_or_set(t, role, rule, value, games, language), private=True
        )

    @anywhere
    @anyone
    @command(description="Roll any dice")
    @describe(
        dice="Such as 2d6 + 1, 4d6kh3, 2d20kl1, d20 adv, 6x 4d6dl1, 3d6!, 8d10>=7, 4dF or d66",
        visibility=VISIBILITY_HELP,
        note=NOTE,
    )
    async def roll(
        self,
        at: Interaction,
        dice: str,
        visibility: RollVisibility = "public",
        note: str | None = None,
    ) -> None:
        await answer(at, lambda t: roll.roll_dice(t, dice, note), visibility=visibility)

    @anywhere
    @anyone
    @command(description="Look up a rule, a status, an item or an outcome")
    @describe(topic="What to look up")
    @autocomplete(topic=completer(rulebook.suggest_topics, narrow=False))
    async def rules(self, at: Interaction, topic: str) -> None:
        await answer(at, lambda t: rulebook.show_rule(t, topic), private=True)

    @anywhere
    @anyone
    @command(description="How to play each game, what each command does, and privacy")
    @describe(topic="A game, a command, privacy, or any word")
    @autocomplete(topic=completer(help_pages.suggest_topics, narrow=False))
    async def help(self, at: Interaction, topic: str | None = None) -> None:
        await answer(at, lambda t: help_pages.show_help(t, topic, 0), private=True)

    @anywhere
    @anyone
    @history.command(name="show", description="Page through the history")
    @describe(character=CHARACTER_HELP)
    @characters
    async def log_show(self, at: Interaction, character: str | None = None) -> None:
        await answer(at, lambda t: log.show_log(t, character), private=True)

    @anywhere
    @anyone
    @history.command(name="export", description="Download the history")
    @describe(format="A recap to read, or a table (default: markdown)", character=CHARACTER_HELP)
    @characters
    async def log_export(
        self,
        at: Interaction,
        format: Literal["markdown", "csv"] = "markdown",
        character: str | None = None,
    ) -> None:
        await answer(at, lambda t: log_export.export_log(t, format, character), private=True)

    @anywhere
    @anyone
    @history.command(name="dice", description="Chart the faces rolled against a fair die")
    @describe(sides="Which die (default: the most rolled)", character=CHARACTER_HELP)
    @characters
    async def log_dice(
        self, at: Interaction, sides: int | None = None, character: str | None = None
    ) -> None:
        await answer(at, lambda t: log_dice.show_chart(t, sides, character), private=True)

    @anywhere
    @only(manager(say("It takes Manage Server to export this server's data.")))
    @own_data.command(
        name="export", description="Manage Server: download all of this server's data"
    )
    async def data_export(self, at: Interaction) -> None:
        await answer(at, data.export_data, private=True)

    @anywhere
    @only(routes.IMPORTER)
    @own_data.command(
        name="import", description="Manage Server: load an export, one file at a time"
    )
    @describe(file="A file from /data export")
    async def data_import(self, at: Interaction, file: discord.Attachment) -> None:
        await answer_with_file(at, file, UPLOAD_LIMIT, data.import_file)

    @anywhere
    @only(routes.DELETER)
    @own_data.command(name="delete", description="Manage Server: delete all of this server's data")
    async def data_delete(self, at: Interaction) -> None:
        await answer(at, data.ask_delete, private=True)

    @anywhere
    @only(routes.PRUNER)
    @own_data.command(name="prune", description="Manage Server: drop old history, to free room")
    @describe(days="How many days of history to keep")
    async def data_prune(self, at: Interaction, days: int) -> None:
        await answer(at, lambda t: data.ask_prune(t, days), private=True)

    @anywhere
    @anyone
    @own_data.command(name="forget-me", description="Erase your characters and your history here")
    async def data_forget(self, at: Interaction) -> None:
        await answer(at, data.ask_forget, private=True)
