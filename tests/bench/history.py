"""A long history for one server, as the files of an export."""

import gzip
import json
import random
import re
from itertools import count

from bot.store.store import Store
from bot.store.transfer import export_files
from tests.wire.payloads import guild_id

# So many that a copy is far beyond the reach of the one before it, when the export is packed.
PLAYED = 300
# So few that a part stays under the limit on an upload.
PART_STEPS = 50_000
_KEY = re.compile(r"\b[0-9a-f]{17}\b")


async def sample(wire, steps=PLAYED):
    """The export of the benchmark's own mix, as played on the first server."""
    load = {"module": "tests.bench.load"}
    await wire.run(**load, function="seat", servers=[0], bare=False)
    await wire.run(**load, function="drive", count=steps, in_flight=1)
    store = Store(wire.database)
    try:
        with store.server(guild_id(0)) as server:
            (file,) = await export_files.export_server(server, export_files.PART_SIZE)
    finally:
        await store.close()
    with file:
        file.seek(0)
        return json.load(file)


def copy_of(export, number, chance):
    """The same play again, later, with new cards. The characters and the channel stay."""
    lasting = {row["key"] for row in export["records"] if row["name"]}
    shift, keys = number * len(export["journal"]), {key: key for key in lasting}

    def new_key(old):
        if old[0] not in keys:
            time = int(old[0][:13], 16) + number * 10**10 + chance.randrange(10**7)
            keys[old[0]] = f"{time:x}{chance.getrandbits(16):04x}"
        return keys[old[0]]

    def moved(row):
        row = row | {name: row[name] + shift for name in ("seq", "action", "rev") if name in row}
        for name in ("interaction", "message"):
            if int(row.get(name) or 0):
                later = int(row[name]) + (number << 46) + chance.getrandbits(36)
                # A tap's ticket can be any number, and must neither overflow nor look like a key.
                row[name] = str(later % 2**62 + 2**62 if name == "interaction" else later)
        if "at" in row:
            row["at"] += chance.randrange(60) - 10_000 * number
        return _KEY.sub(new_key, json.dumps(row, ensure_ascii=False))

    cards = [r for r in export["records"] if _KEY.fullmatch(r["key"]) and r["key"] not in lasting]
    rows = export | {"records": cards} if number else export
    return {table: list(map(moved, rows[table])) for table in ("records", "journal", "touches")}


def write(export, steps, folder):
    """Files that hold at least so many steps between them."""
    copies, per_part = -(-steps // len(export["journal"])), -(-PART_STEPS // len(export["journal"]))
    firsts, chance, paths = range(0, copies, per_part), random.Random(1), []
    for part, first in zip(count(1), firsts):
        tables = {"records": [], "journal": [], "touches": []}
        for number in range(first, min(first + per_part, copies)):
            for table, lines in copy_of(export, number, chance).items():
                tables[table] += lines
        heading = {key: export[key] for key in ("format", "version", "export")}
        paths.append(folder / f"history-{part}.json.gz")
        with gzip.open(paths[-1], "wt", 3, encoding="utf-8") as file:
            file.write(json.dumps(heading | {"part": part, "parts": len(firsts)})[:-1])
            for table, lines in tables.items():
                file.write(f',\n"{table}": [\n' + ",\n".join(lines) + "]")
            file.write("}")
    return paths
