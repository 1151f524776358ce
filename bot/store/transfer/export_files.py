"""Writes the files of an export, with only a slice of rows in memory at a time."""

import gzip
import json
import secrets
import shutil
import tempfile
from collections.abc import AsyncIterator, Iterable, Mapping
from typing import IO, Any

from bot.reading.export_reader import ROW_LIMIT, UNPACKED_LIMIT
from bot.store import snapshots
from bot.store.cache import ServerCache
from bot.store.jobs import slices
from bot.store.schema import EXPORTED
from bot.store.transfer.file_format import FORMAT, IDS, VERSION
from rules.errors import Refusal

# Some rows of the table with that name. Tables come in the order of `EXPORTED`.
Batch = tuple[str, Iterable[Mapping[Any, Any]]]

PART_SIZE = 8 * 1024 * 1024
# For the heading and the ends of the lists.
_MARGIN = 1024
# The same text as `json.dumps` gives, without making an encoder for each row.
_dumps = json.JSONEncoder(ensure_ascii=False).encode


def _line(stored: Mapping[Any, Any]) -> bytes:
    row = dict(stored)
    row |= {name: str(row[name]) for name in IDS if row.get(name) is not None}
    if "before" in row:
        row["before"] = snapshots.as_json(row["before"])
    line = _dumps(row)
    # A step that changed too much for any import to read gives up its undo.
    return (_dumps(without_undo(row)) if len(line) > ROW_LIMIT else line).encode()


def without_undo(step: Mapping[Any, Any]) -> dict[str, Any]:
    """Returns a step without its snapshot, sealed so that it cannot be undone."""
    status = "sealed" if step["status"] == "stands" else step["status"]
    return {**step, "before": snapshots.NONE, "status": status}


class _Body:
    """One part's lists, gzipped into a file with no name, which not even a kill leaves behind."""

    def __init__(self, room: int) -> None:
        self._room, self._file = room, tempfile.TemporaryFile()  # noqa: SIM115
        self._packer = gzip.GzipFile("", "wb", 6, self._file, mtime=0)
        self._unopened, self._table = [table.name for table in EXPORTED], ""
        self.size = self._unflushed = 0

    def takes(self, line: bytes) -> bool:
        """Whether a line fits. Bytes that are not yet flushed count as if they did not compress."""
        if self._file.tell() + self._unflushed + len(line) > self._room:
            self._packer.flush()
            self._unflushed = 0
        fits = self._file.tell() + len(line) <= self._room
        return not self.size or (fits and self.size + len(line) < UNPACKED_LIMIT - _MARGIN)

    def add(self, table: str, line: bytes) -> None:
        self._write((b",\n" if table == self._table else self._open(table)) + line)

    def _open(self, table: str) -> bytes:
        """The text that ends the present list, and any that are empty, and begins that table's."""
        text = ""
        while self._table != table:
            text += "\n],\n" if self._table else ""
            self._table = self._unopened.pop(0)
            text += f'"{self._table}": [\n'
        return text.encode()

    def _write(self, data: bytes) -> None:
        self._packer.write(data)
        self.size += len(data)
        self._unflushed += len(data)

    def finish(self, heading: Mapping[str, object], *, plain: bool) -> IO[bytes]:
        """Returns the whole file. The heading comes last, since it holds the number of parts."""
        self._write(self._open(EXPORTED[-1].name) + b"\n]}\n")
        self._packer.close()
        opening = f"{json.dumps(heading)[:-1]},\n".encode()
        # On Windows a `TemporaryFile` is no `io.IOBase`, so discord.py would take it for a path.
        file = tempfile.SpooledTemporaryFile(max_size=1)  # noqa: SIM115
        with self._file as packed:
            packed.seek(0)
            file.write(opening if plain else gzip.compress(opening, mtime=0))
            shutil.copyfileobj(gzip.GzipFile("", "rb", fileobj=packed) if plain else packed, file)
        file.flush()
        return file


async def write_parts(
    batches: AsyncIterator[Batch], file_limit: int, **more: str
) -> list[IO[bytes]]:
    """Writes temporary files that each fit an attachment: plain JSON if one fits, else gzipped."""
    room = min(PART_SIZE, file_limit) - _MARGIN
    heading = {"format": FORMAT, "version": VERSION, "export": secrets.token_hex(8), **more}

    def write(table: str, rows: Iterable[Mapping[Any, Any]]) -> None:
        for line in map(_line, rows):
            if not bodies[-1].takes(line):
                bodies.append(_Body(room))
            bodies[-1].add(table, line)

    def finish() -> list[IO[bytes]]:
        plain = len(bodies) == 1 and bodies[0].size <= room
        return [
            body.finish(heading | {"part": number, "parts": len(bodies)}, plain=plain)
            for number, body in enumerate(bodies, 1)
        ]

    try:
        bodies = [_Body(room)]
        async for batch in batches:
            await slices.in_thread(write, *batch)
        return await slices.in_thread(finish)
    except OSError as error:
        raise Refusal("The bot has no disk space for the export. Tell whoever hosts it.") from error


async def export_server(server: ServerCache, file_limit: int) -> list[IO[bytes]]:
    """Writes all of a server's data. The caller holds the server's lock."""
    batches = ((t.name, rows) for t in EXPORTED async for rows in slices.read_slices(server, t))
    return await write_parts(batches, file_limit)
