"""Upgrading a long history of format 2, whose prose migration 0003 turns into messages."""

import asyncio
import json
import random
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import psutil

from bot.store.compression import BEFORE, BODY
from rules.text import fold
from tests.bench.history import copy_of
from tests.wire.harness import open_wire

RELEASE = Path(__file__).parents[1] / "released" / "2"


def old_database(path, steps):
    """That release's own evening of all three games, played over until it has so many steps."""
    shutil.copy(RELEASE / "database.sqlite3", path)
    export, chance = json.loads((RELEASE / "server.json").read_text("utf-8")), random.Random(1)
    with closing(sqlite3.connect(path)) as sql, sql:
        (guild,) = sql.execute("SELECT guild FROM journal").fetchone()
        for number in range(1, -(-steps // len(export["journal"]))):
            for table, lines in copy_of(export, number, chance).items():
                for row in map(json.loads, lines):
                    packed = {c: t for c, t in (("body", BODY), ("before", BEFORE)) if row.get(c)}
                    row |= {c: packer.pack(row[c]) for c, packer in packed.items()}
                    row |= {"guild": guild} | (
                        {"name_key": fold(row["name"])} if row.get("name") else {}
                    )
                    names, marks = ", ".join(f'"{c}"' for c in row), ", ".join("?" * len(row))
                    sql.execute(f"INSERT INTO {table} ({names}) VALUES ({marks})", [*row.values()])
        return sql.execute("SELECT count(*) FROM journal").fetchone()[0]


async def migration(folder, steps):
    path = folder / "bot.db"
    steps = await asyncio.to_thread(old_database, path, steps)
    size = path.stat().st_size
    async with open_wire(folder, f"sqlite:///{path}") as wire:
        bot, started, peak = await wire.launch(), time.perf_counter(), 0
        while "Signed in" not in bot.output:
            assert bot.process.returncode is None, bot.output
            peak = max(peak, psutil.Process(bot.pid).memory_info().rss)
            await asyncio.sleep(0.05)
        seconds = time.perf_counter() - started
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return {
        "steps": steps,
        "seconds": round(seconds, 1),
        "peak_mib": round(peak / 2**20),
        "size_ratio": round(path.stat().st_size / size, 2),
        "progress_lines": bot.output.count("Upgrading the history"),
    }
