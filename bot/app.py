"""Assembles the bot from its store, its cogs and the gateway."""

from importlib import import_module
from pathlib import Path

from bot import roster, settings
from bot.config import SHARED_COGS, Config, data_folder, games_to_load
from bot.errors import SetupError
from bot.gateway import forms, install
from bot.gateway.client import Client
from bot.gateway.clock import Clock, SystemClock
from bot.gateway.delivery.emoji import EmojiUploader
from bot.gateway.greeting import Greeting
from bot.gateway.retention import Retention
from bot.gateway.slash import describe_commands, enable_outside_servers
from bot.gateway.sync import Descriptions, sync_commands
from bot.gateway.timers import Timers
from bot.parts import parts_of
from bot.registry import Registry
from bot.render import hidden, notices, pings, portraits, sheet_extras, theme
from bot.store.engine import parse_url, sqlite_path
from bot.store.maintenance import disk
from bot.store.maintenance.backup import Backups
from bot.store.store import Store
from bot.table import TableFactory
from bot.turns import pace
from rules.dice import Dice, SystemDice
from rules.messages.language import ENGLISH, Language


def backups_of(config: Config) -> Backups | None:
    """Returns the backup schedule of a SQLite database, or None for PostgreSQL."""
    database = sqlite_path(parse_url(config.database))
    if database is None:
        if config.backups and (asked := config.model_fields_set & {"backups", "backup_folder"}):
            raise SetupError(f"`{max(asked)}` is for SQLite. For PostgreSQL, schedule pg_dump.")
        return None
    folder = Path(config.backup_folder or database.parent / "backups").expanduser()
    return Backups(database, folder, config.backup_hours * 3600, config.backup_keep, config.backups)


class Tablerunner(Client):
    """The bot. A cog's `setup` adds parts to its `registry`, and commands with `add_cog`."""

    def __init__(
        self, config: Config, dice: Dice, clock: Clock | None = None, language: Language = ENGLISH
    ) -> None:
        quota = round(config.server_quota_mb * disk.MEGABYTE)
        store = Store(config.database, backups_of(config), quota)
        tables = TableFactory(store, Registry(), dice, language)
        super().__init__(tables, config.shard_count, config.shard_ids, clock or SystemClock())
        self.config = config.model_copy(update={"games": games_to_load(config)})
        self.dice = dice

    async def load_cogs(self) -> None:
        """Loads the games, and then the shared cogs, which build on what the games registered."""
        self.registry.add(*parts_of(settings, roster, notices, hidden, forms, pace, pings))
        for name in self.config.games:
            await import_module(f"cogs.{name}").setup(self)
        # A game keeps its commands, even if a shared cog has since taken one of their names.
        theirs = self.tree.get_commands()
        self.tree.clear_commands(guild=None)
        for name in SHARED_COGS:
            await import_module(f"cogs.{name}").setup(self)
        # After the cogs, so that /settings lists the games first.
        self.registry.add(*parts_of(theme, portraits, sheet_extras))
        for command in theirs:
            self.tree.add_command(command, override=True)
        await self.add_cog(Retention(self))
        await self.add_cog(Timers(self))
        await self.add_cog(Greeting(self, self.registry))
        if self.config.dice_emoji:
            await self.add_cog(EmojiUploader(self.sender.emoji, uploads=self.has_first_shard))
        enable_outside_servers(self.tree, accounts=install.allows_user_install(self.application))
        await self.tree.set_translator(Descriptions())
        self.registry.commands = describe_commands(self.tree)

    async def setup_hook(self) -> None:
        """Opens the database, loads the cogs, and syncs the commands if they have changed."""
        await self.store.open()
        if self.store.backups and self.store.backups.database.parent == data_folder():
            disk.make_private([data_folder()])
        await self.dispatcher.reindex.load()
        if not self.cogs:
            await self.load_cogs()
        if self.has_first_shard:
            await sync_commands(self.tree, self.store)

    @property
    def has_first_shard(self) -> bool:
        """Whether this is the one process that sends the commands and emoji, which are global."""
        return 0 in (self.config.shard_ids or [0])


def create_bot(
    config: Config,
    dice: Dice | None = None,
    clock: Clock | None = None,
    language: Language = ENGLISH,
) -> Tablerunner:
    """Returns a bot that is ready to start. Pass `dice` and a `clock` to script a game."""
    return Tablerunner(config, SystemDice() if dice is None else dice, clock, language)
