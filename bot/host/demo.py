"""The real bot in a local browser, on a simulated Discord with a throwaway database."""

import logging
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import discord

from bot import roster, start
from bot.access import ANYONE
from bot.app import Tablerunner, create_bot
from bot.config import Config
from bot.errors import SetupError
from bot.gateway import greeting
from bot.guides import Guide
from bot.host.serve import until_signalled
from bot.routes import PlainRoute
from bot.scenes.buttons import END_SCENE
from bot.scenes.record import scene_in
from bot.table import Table
from bot.ui.card import Card, Reply, Show
from rules.dice import Dice
from rules.text import say

if TYPE_CHECKING:
    from simcord import ChannelHandle, Env, MemberActor
    from simcord.preview import Preview

_NEEDS_EXTRA = 'The demo needs its extra. In the Tablerunner folder, run: pip install ".[demo]"'
_HOW = say("“Viewing as” switches who you are. “New player” has no character yet.")

CHOOSE = PlainRoute[str]("demo", ANYONE)


@dataclass(frozen=True)
class Demo:
    env: "Env"
    channel: "ChannelHandle"
    members: "dict[str, MemberActor]"
    preview: "Preview"


@asynccontextmanager
async def open_demo(port: int | None = None, dice: Dice | None = None) -> AsyncIterator[Demo]:
    # On import, simcord makes a client with no intents, of which discord.py warns.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    try:
        import simcord

        from bot.host.preview import page
    except ImportError:
        raise SetupError(_NEEDS_EXTRA) from None

    with tempfile.TemporaryDirectory(prefix="tablerunner-demo-") as folder:
        bot = create_bot(Config(database=f"sqlite+aiosqlite:///{folder}/demo.db"), dice)
        try:
            async with simcord.run(bot) as env:
                channel, members = await _set_table(env, bot)
                viewers = [members[who] for who in ("first", "second", "third", "gm")]
                try:
                    async with page(env, channel, viewers, bot.sender.emoji, port) as preview:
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
    await env.settle()  # While it has no channel, so that the usual greeting is not posted.
    channel = guild.create_text_channel("table")
    role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    members = {
        "gm": guild.add_member(env.create_user("GM"), roles=[role]),
        "first": guild.add_member(env.create_user("Player 1")),
        "second": guild.add_member(env.create_user("Player 2")),
        "third": guild.add_member(env.create_user("New player")),
    }
    guides = bot.registry.guides.values()
    backstage = guild.create_text_channel("backstage")
    for cue in (cue for guide in guides for cue in guide.demo):
        where = channel if cue.on_table else backstage
        await members[cue.who].slash(where, cue.command, **cue.options)
    bot.registry.add(CHOOSE)
    table = bot.get_channel(channel.id)
    assert isinstance(table, discord.TextChannel)
    card = start.card(bot.registry, lambda guide: CHOOSE(guide.title))
    await greeting.post(bot, table, card)
    await env.settle()
    return channel, members


@CHOOSE.handler
async def _choose(table: Table, title: str) -> Reply:
    """Posts what to try in the chosen game, and sets up the channel for it."""
    guide, opening = table.registry.guides[title], table.registry.of(start.Opening).get(title)
    rows = [[start.play_button(table.registry, guide)]]
    posts: list[Card | Show] = [
        Card(title, [guide.demo_tip], (), rows, "", _HOW, accent=guide.accent)
    ]
    if opening:
        await _end_the_scene(table)
        await _bring_the_cast(table, guide)
        posts += await opening.stage(table)
    return posts


async def _bring_the_cast(table: Table, guide: Guide) -> None:
    """Has the characters who were made backstage be played here, as if by /character use."""
    made = {cue.options.get("name") for cue in guide.demo}
    sheets = table.registry.sheets.get(guide.sheets)
    for character in await table.all(sheets.kind) if sheets else ():
        if character.owner and character.name in made:
            as_player = copy(table)
            as_player.actor = replace(table.actor, user=character.owner)
            await roster.set_active(as_player, character)


async def _end_the_scene(table: Table) -> None:
    """Ends the running scene as a GM would, so that the choices can be tried in any order."""
    scene = await scene_in(table)
    if scene and scene.value.live:
        as_gm = copy(table)
        as_gm.actor = replace(table.actor, manager=True)
        await END_SCENE.use(as_gm, scene)


async def run_demo(port: int | None) -> None:
    async with open_demo(port) as demo:
        print(f"The demo is at {demo.preview.url} (Ctrl+C stops it)", flush=True)
        (await until_signalled(demo.preview.wait_closed())).cancel()
