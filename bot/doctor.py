"""Checking a set-up without changing it."""

import os
from collections.abc import Awaitable
from pathlib import Path

import discord

from bot.app import Tablerunner, create_bot
from bot.config import load_config
from bot.errors import SetupError
from bot.serve import reaching_discord, require_token
from bot.store.engine import cause, describe, open_engine, sqlite_path
from bot.store.migrate import revision_of
from bot.store.schema import REVISION
from bot.sync import in_sync
from rules.errors import Refusal
from rules.text import listing


async def doctor(path: Path | None) -> bool:
    """Print a line for each check, and return whether all of them passed."""
    try:
        bot = create_bot(load_config(path))
    except SetupError as error:
        print(f"FAIL config: {error}")
        return False
    print(f"ok   config: plays {listing(bot.config.games)}")
    async with bot:
        database = await _report("database", _database(bot))
        token = await _report("token", _token(bot))
        return database and token and await _report("commands", _commands(bot))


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
    if path and not path.exists():
        return f"{where} will be made at the first start"
    engine = open_engine(url, writer=False)
    try:
        async with engine.connect() as connection:
            revision = await connection.run_sync(revision_of)
            checked = await connection.exec_driver_sql("PRAGMA quick_check") if path else None
            if checked is not None and checked.scalar() != "ok":
                raise SetupError(f"{where} is damaged. Restore a backup.")
    except SetupError:
        raise
    except Exception as error:  # Drivers raise their own types while connecting.
        raise SetupError(f"Cannot use {where}: {cause(error)}.") from None
    finally:
        await engine.dispose()
    return f"{where} is {'up to date' if revision == REVISION else 'due to be migrated at start'}"


async def _token(bot: Tablerunner) -> str:
    # Not `login`, which would go on to migrate and sync.
    with reaching_discord():
        user = await bot.http.static_login(require_token(bot.config))
        application: discord.AppInfo = await bot.application_info()
    bot._connection.application_id = application.id
    return f"belongs to {user['username']}. Invite it: {bot.invite_link}"


async def _commands(bot: Tablerunner) -> str:
    await bot.load_cogs()
    path = sqlite_path(bot.store.url)
    try:
        with reaching_discord():
            synced = (path is None or path.exists()) and await in_sync(bot)
    except Refusal:  # The tables are not there yet.
        synced = False
    return "in sync with Discord" if synced else "not in sync; the next start sends them"
