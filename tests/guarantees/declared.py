"""Who may use each command and route. `python -m tests.guarantees.declared` pins it in who.txt."""

import asyncio
from pathlib import Path

from discord import app_commands

from bot.app import create_bot
from bot.config import Config
from bot.routes import Route

PINNED = Path(__file__).with_name("who.txt")


def declarations(bot):
    """By a step's name. One that declares nothing has None."""
    leaves = (c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command))
    found = {f"/{command.qualified_name}": command.extras.get("who") for command in leaves}
    return found | {name: r.who for name, r in bot.registry.of(Route).items()}


def lines(bot):
    declared = sorted((name, who) for name, who in declarations(bot).items() if who)
    return [f"{name} ({who.rank}): {who.words}" for name, who in declared]


async def pin():
    bot = create_bot(Config())
    await bot.load_cogs()
    PINNED.write_text("\n".join(lines(bot)) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(pin())
