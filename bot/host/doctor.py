"""Checking a set-up without changing it."""

import os
import time
from collections.abc import Awaitable
from pathlib import Path

from bot.app import Tablerunner
from bot.config import load_config
from bot.errors import SetupError
from bot.gateway import install
from bot.gateway.sync import digest_of, in_sync
from bot.host.serve import explaining_discord_errors, require_token
from bot.store.engine import cannot_open, describe, open_engine, sqlite_path
from bot.store.maintenance.integrity import require_intact
from bot.store.maintenance.migrate import revision_of
from bot.store.schema import REVISION
from rules.dice import SystemDice
from rules.errors import Refusal
from rules.text import listing


class _DryRunBot(Tablerunner):
    async def setup_hook(self) -> None:
        """Does nothing, so that signing in neither migrates nor syncs."""


async def doctor(path: Path | None) -> bool:
    """Prints a line for each check. Returns whether all of them passed."""
    try:
        bot = _DryRunBot(load_config(path), SystemDice())
    except SetupError as error:
        print(f"FAIL config: {error}")
        return False
    print(f"ok   config: plays {listing(bot.config.games)}")
    async with bot:
        database = await _report("database", _database(bot))
        if bot.store.backups and not bot.store.backups.scheduled:
            print("WARN backups: they are off, by `backups = false`. A damaged database is lost")
        else:
            database &= await _report("backups", _backups(bot))
        if not await _report("token", _token(bot)):
            return False
        application = await _report("application", _application(bot))
        return database and await _report("commands", _commands(bot)) and application


async def _report(name: str, check: Awaitable[str]) -> bool:
    try:
        print(f"ok   {name}: {await check}")
    except SetupError as error:
        print(f"FAIL {name}: {error}")
        return False
    return True


def _writable(path: Path) -> bool:
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    file_ok = not path.exists() or os.access(path, os.W_OK)
    return file_ok and folder.is_dir() and os.access(folder, os.W_OK)


async def _database(bot: Tablerunner) -> str:
    url = bot.store.url
    path, where = sqlite_path(url), describe(url)
    if path and not _writable(path):
        raise SetupError(f"{where} is not writable.")
    if bot.store.backups:
        bot.store.backups.require_database()
    if path and not path.exists():
        return f"{where} will be made at the first start"
    engine = open_engine(url, writer=False)
    try:
        if path:
            require_intact(path, thorough=True)
        async with engine.connect() as connection:
            revision = await connection.run_sync(revision_of)
    except SetupError:
        raise
    except Exception as error:  # Drivers raise their own types while connecting.
        raise cannot_open(url, error) from None
    finally:
        await engine.dispose()
    return f"{where} is {'up to date' if revision == REVISION else 'due to be migrated at start'}"


async def _backups(bot: Tablerunner) -> str:
    if (backups := bot.store.backups) is None:
        return "the bot makes none of PostgreSQL, so schedule pg_dump"
    if not _writable(backups.folder / "backup"):
        raise SetupError(f"{backups.folder} is not a writable folder.")
    if not (latest := backups.latest()):
        return f"the first goes to {backups.folder} at the next start"
    hours = (time.time() - latest) / 3600
    return f"{len(backups.made())} in {backups.folder}, the latest {hours:.1f} hours old"


async def _token(bot: Tablerunner) -> str:
    with explaining_discord_errors():
        await bot.login(require_token(bot.config))
    return f"belongs to {bot.user and bot.user.name}. Invite it: {bot.invite_link}"


async def _application(bot: Tablerunner) -> str:
    assert bot.application
    if obstacles := install.blocking_settings(bot.application):
        raise SetupError(" ".join(obstacles))
    if install.install_link_changes(bot.application):
        return "its install link lacks the bot scope or its permissions; the next start sets them"
    if bot.application.custom_install_url:
        return "its install link is your own, which should lead to the invite link above"
    return "its install scopes and permissions need no change"


async def _commands(bot: Tablerunner) -> str:
    await bot.load_cogs()
    path, digest = sqlite_path(bot.store.url), digest_of(bot.tree)
    try:
        with explaining_discord_errors():
            synced = (path is None or path.exists()) and await in_sync(bot.tree, bot.store, digest)
    except Refusal:  # The tables are not there yet.
        synced = False
    return "in sync with Discord" if synced else "not in sync; the next start sends them"
