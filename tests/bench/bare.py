"""The yardstick: a discord.py bot that answers one command with a constant embed."""

import asyncio
import sys

import discord

from bot.host.serve import tune_gc
from tests.wire.launch import point_at
from tests.wire.rest import TOKEN

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)
EMBED = discord.Embed(title="Success", description="2 successes")


@tree.command()
async def ping(interaction: discord.Interaction):
    await interaction.response.send_message(embed=EMBED)


async def main():
    async with client:
        await client.login(TOKEN)
        tune_gc()
        await client.connect()


if __name__ == "__main__":
    point_at(int(sys.argv[1]))
    asyncio.run(main())
