"""Running the bot until it is told to stop."""

import asyncio
import gc
import os
import signal
from collections.abc import Awaitable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, contextmanager, suppress

import aiohttp
import discord

from bot.app import Tablerunner, create_bot
from bot.config import Config
from bot.errors import SetupError, Unreachable, certificate_fault
from bot.gateway import install
from bot.gateway.failures import describe_failure
from bot.host.backups import keep_backups
from bot.host.services import run_services
from rules.text import clip, tidy

LOGIN_TIMEOUT = 60
GATEWAY_TIMEOUT = 30
WORKER_THREADS = 3
_DAILY_COMMAND_LIMIT = 30034
_REJECTED = (
    "Discord rejected the token. Reset it on your application's Bot page at "
    "https://discord.com/developers/applications, and use the new one."
)


def require_token(config: Config) -> str:
    if not config.token:
        raise SetupError(
            "There is no token. Set DISCORD_TOKEN, or put `token` in config.toml. "
            "To try the bot without one, run: tablerunner demo"
        )
    return config.token


def _refused(error: discord.HTTPException) -> SetupError:
    """Sorts an HTTP error into a lasting set-up fault, or one that may pass."""
    if error.status == 401:
        return SetupError(_REJECTED)
    lasting = error.status == 400 or (error.status in (403, 404) and error.code)
    if lasting and error.code != _DAILY_COMMAND_LIMIT:
        reason = clip(tidy(error.text), 500)
        return SetupError(f"Discord refused the bot's commands or set-up: {reason} ({error.code})")
    return Unreachable(f"Discord answered with HTTP {error.status}. Try again later.")


@contextmanager
def explaining_discord_errors() -> Iterator[None]:
    """Turns failures to reach Discord into plain messages for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code == 4004:
            raise SetupError(_REJECTED) from None
        if error.code in (4010, 4011):
            raise SetupError("Discord refused the shards. Raise or remove `shard_count`.") from None
        raise Unreachable(f"Discord closed the connection with code {error.code}.") from None
    except discord.HTTPException as error:
        raise _refused(error) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        if certificate_fault(error):
            raise SetupError(
                f"{describe_failure(error)}. Check this machine's clock and root certificates. "
                "If a proxy reads its traffic, name the proxy's authority in SSL_CERT_FILE."
            ) from None
        raise Unreachable("Cannot reach Discord. Check this machine's network.") from None


async def until_signalled(work: Awaitable[object]) -> asyncio.Future[object]:
    """Waits for the work, or for SIGTERM or Ctrl+C. Returns its task, which may be running."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has no such handlers.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    task, stopped = asyncio.ensure_future(work), asyncio.ensure_future(stop.wait())
    await asyncio.wait((task, stopped), return_when=asyncio.FIRST_COMPLETED)
    stopped.cancel()
    if task.done():
        task.result()
    return task


def tune_gc() -> None:
    """Stops the garbage collector from rescanning start-up's objects: a sixth of the CPU time."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 2, 3)


async def _connect(bot: Tablerunner) -> None:
    """Connects, but gives up if the first connection hangs, which discord.py retries for ever."""
    connection = asyncio.ensure_future(bot.connect())
    first = asyncio.ensure_future(bot.wait_for("shard_connect"))
    try:
        done, _ = await asyncio.wait(
            (connection, first), timeout=GATEWAY_TIMEOUT, return_when=asyncio.FIRST_COMPLETED
        )
        if not done:
            blocked = "Cannot reach Discord's gateway. Check that WebSockets are allowed."
            raise bot.trace.bad_certificate or Unreachable(blocked)
        await connection
    finally:
        first.cancel()
        connection.cancel()


async def serve(config: Config) -> None:
    token = require_token(config)
    # After one large block is freed, malloc keeps twice as much. Pillow reads this as it loads.
    os.environ.setdefault("PILLOW_BLOCK_SIZE", "64k")
    bot = create_bot(config)
    # More would only cost memory, since they share the GIL.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(WORKER_THREADS))

    async def run() -> None:
        # Before the login, which Discord counts against a daily limit.
        await bot.store.open()
        await beside.enter_async_context(run_services(bot))
        with explaining_discord_errors():
            await asyncio.wait_for(bot.login(token), LOGIN_TIMEOUT)
            if bot.application and bot.has_first_shard:
                await install.fix_install_link(bot.application)
            tune_gc()
            print(f"Signed in as {bot.user}. Invite it to a server: {bot.invite_link}", flush=True)
            if backups := bot.store.backups:
                beside.callback(asyncio.create_task(keep_backups(backups)).cancel)
            await _connect(bot)

    async with AsyncExitStack() as beside, bot:
        try:
            running = await until_signalled(run())
        finally:
            await bot.close()
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)
    print("Stopped.", flush=True)
