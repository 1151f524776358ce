"""Keeps what this release stores, posts and promises: `python -m tests.released.capture NUMBER`.

It makes two folders: NUMBER, of the files that users keep, and NUMBER-contract, of all else that
later releases are held to. A folder that exists is never rewritten.
"""

import asyncio
import json
import shutil
import sys
import tempfile
from pathlib import Path

from bot.config import Config
from bot.store.maintenance.backup import back_up
from bot.ui import custom_ids
from tests.docs.generate import DOCS
from tests.released import interface, logs, moments, schemas
from tests.support import evening
from tests.support.table import open_table


def _write(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", "utf-8")


async def files(table, database, folder):
    cards = await evening.play(table) | await evening.play_on(table)
    (folder / "server.json").write_bytes(await (await table.gm.run("data export")).file())
    for name in ("Jin", "Kade", "Nix"):
        card = await table.gm.run("character export", name=name)
        (folder / f"character-{name.lower()}.json").write_bytes(await card.file())
    surface = {
        "guild": table.guild.id,
        "buttons": {
            name: {b: card.button(b) for b in card.buttons} for name, card in cards.items()
        },
    }
    _write(folder / "surface.json", surface)
    logs.keep(folder, {table.guild.id: await logs.log_of(table.env.bot.store, table.guild.id)})
    back_up(database, folder / "database.sqlite3")


def _routes(registry, played):
    """Each route's kind, and each shape in which it was pressed, with an id that shows it."""
    kinds = interface.route_kinds(registry)
    routes = {name: {"kind": kind, "shapes": {}} for name, kind in sorted(kinds.items())}
    for moment in (moment for moment in played if moment["custom_id"]):
        press = custom_ids.parse(moment["custom_id"], moment["values"])
        shape = [*["argument"] * len(press.arguments), *(f"{key}=" for key in moment["typed"])]
        posted = " ".join((moment["custom_id"], *moment["values"]))
        routes[press.route]["shapes"].setdefault(f"({', '.join(shape)})", posted)
    return routes


async def contract(table, database, folder):
    bot = table.env.bot
    played, registry = await moments.record(table, database, folder), bot.registry
    _write(folder / "routes.json", _routes(registry, played))
    _write(folder / "commands.json", interface.commands(bot))
    _write(
        folder / "kinds.json", {n: schemas.snapshot(k) for n, k in sorted(registry.kinds.items())}
    )
    shutil.copytree(DOCS / "example", folder / "example", ignore=shutil.ignore_patterns("*.pyc"))
    settings = {
        "config": Config.model_json_schema(),
        "command line": interface.command_line(),
        "house rules": {name: list(rule.values) for name, rule in registry.house_rules.items()},
    }
    _write(folder / "settings.json", settings)


async def capture(fill, folder):
    with tempfile.TemporaryDirectory() as temporary:
        database, draft = Path(temporary, "bot.db"), Path(temporary, "draft")
        draft.mkdir()
        async with open_table(f"sqlite:///{database}") as table:
            await fill(table, database, draft)
        shutil.move(draft, folder)


if __name__ == "__main__":
    for fill, name in ((files, sys.argv[1]), (contract, f"{sys.argv[1]}-contract")):
        if not (folder := Path(__file__).with_name(name)).exists():
            asyncio.run(capture(fill, folder))
