"""The real bot in a local browser, on a simulated Discord with a throwaway database."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

import discord

from bot.app import Tablerunner, create_bot
from bot.config import Config
from bot.errors import SetupError
from bot.serve import until_signalled
from rules.dice import Dice

if TYPE_CHECKING:
    from simcord import ChannelHandle, Env, MemberActor
    from simcord.preview import Preview

_NEEDS_EXTRA = 'The demo needs its extra. In the Tablerunner folder, run: pip install ".[demo]"'


@dataclass(frozen=True)
class Demo:
    env: "Env"
    channel: "ChannelHandle"
    members: "dict[str, MemberActor]"
    preview: "Preview"


@asynccontextmanager
async def open_demo(port: int | None = None, dice: Dice | None = None) -> AsyncIterator[Demo]:
    try:
        import simcord
    except ImportError:
        raise SetupError(_NEEDS_EXTRA) from None

    with tempfile.TemporaryDirectory(prefix="tablerunner-demo-") as folder:
        bot = create_bot(Config(database=f"sqlite+aiosqlite:///{folder}/demo.db"), dice)
        try:
            async with simcord.run(bot) as env:
                channel, members = await _set_table(env, bot)
                viewers = [members["first"], members["second"], members["gm"]]
                try:
                    preview = env.preview(channel, viewers=viewers, layout="channel", port=port)
                    async with preview:
                        yield Demo(env, channel, members, preview)
                except (OSError, simcord.SetupError) as error:
                    raise SetupError(f"The demo could not be served: {error}") from None
        finally:
            await bot.store.close()


async def _set_table(
    env: "Env", bot: Tablerunner
) -> "tuple[ChannelHandle, dict[str, MemberActor]]":
    env.backend.bot_user.name = "Tablerunner"
    guild = env.create_guild("Tablerunner demo")
    channel = guild.create_text_channel("table")
    role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    members = {
        "gm": guild.add_member(env.create_user("GM"), roles=[role]),
        "first": guild.add_member(env.create_user("Player 1")),
        "second": guild.add_member(env.create_user("Player 2")),
    }
    guides = bot.registry.guides.values()
    backstage = guild.create_text_channel("backstage")
    for cue in (cue for guide in guides for cue in guide.demo):
        where = channel if cue.on_table else backstage
        await members[cue.who].slash(where, cue.command, **cue.options)
    tips = [f"**{guide.title}**: {guide.demo_tip}" for guide in guides]
    opening = "**What to try.** Type `/` for commands. *Viewing as* switches who you are."
    await members["gm"].send(channel, "\n".join([opening, *tips, "`/help` has the rest."]))
    return channel, members


async def run_demo(port: int | None) -> None:
    async with open_demo(port) as demo:
        print(f"The demo is at {demo.preview.url}", flush=True)
        print("Nothing in it is kept. Press Ctrl+C to stop.", flush=True)
        (await until_signalled(demo.preview.wait_closed())).cancel()
