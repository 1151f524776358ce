"""`launch`, with Discord's API or its gateway behind TLS on another port of 127.0.0.1."""

import sys

import discord

from bot.host import serve
from bot.host.cli import main
from tests.wire.launch import point_at

if __name__ == "__main__":
    fake, *arguments, part, port = sys.argv[1:]
    point_at(int(fake))
    if part == "api":
        discord.http.Route.BASE = f"https://127.0.0.1:{port}/api"
    else:
        gateway = discord.gateway.DiscordWebSocket
        gateway.DEFAULT_GATEWAY = gateway.DEFAULT_GATEWAY.with_scheme("wss").with_port(int(port))
        serve.GATEWAY_TIMEOUT = 1
    sys.exit(main(arguments))
