"""Keeps what this release stores and posts: `python -m tests.released.capture NUMBER`.

Run it once for a release that changes a format. A folder that exists is never rewritten.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from bot.config import Config
from bot.store.backup import back_up
from tests.support import evening
from tests.support.table import open_table


async def capture(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as temporary:
        async with open_table(f"sqlite:///{temporary}/bot.db") as table:
            cards, registry = await evening.play(table), table.env.bot.registry
            (folder / "server.json").write_bytes(await (await table.gm.run("data export")).file())
            for name in ("Jin", "Kade", "Nix"):
                card = await table.gm.run("character export", name=name)
                (folder / f"character-{name.lower()}.json").write_bytes(await card.file())
            surface = {
                "guild": table.guild.id,
                "buttons": {
                    name: {b: card.button(b) for b in card.buttons} for name, card in cards.items()
                },
                "routes": sorted(registry.routes),
                "commands": {c.name: [name for name, *_ in c.options] for c in registry.commands},
                "config": list(Config.model_fields),
            }
            (folder / "surface.json").write_text(json.dumps(surface, indent=1) + "\n")
            back_up(Path(temporary) / "bot.db", folder / "database.sqlite3")


if __name__ == "__main__":
    asyncio.run(capture(Path(__file__).with_name(sys.argv[1])))
