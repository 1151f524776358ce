"""Reads and validates one file of an export, including the snapshots that undo would restore."""

import hashlib
import marshal
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import IO, Any

from pydantic import TypeAdapter

from bot.reading.export_reader import ExportReader
from bot.reading.files import validating
from bot.store import snapshots
from bot.store.jobs import slices
from bot.store.records import Kinds, Row, require_known_version
from bot.store.schema import EXPORTED, journal, records
from bot.store.transfer import file_format
from bot.store.unit import MEMBER
from rules.errors import Refusal
from rules.text import Text, clean_name, quote, say

# Rows of the table with that name, as they are to be stored but for their server.
Batch = tuple[str, list[dict[str, Any]]]

NO_ROOM = say("The bot has no disk space for the import. Tell whoever hosts it.")
_IMAGES = TypeAdapter(list[file_format.Image])


def _check(image: file_format.Image, kinds: Kinds, where: Text) -> None:
    kind = kinds.get(image.kind)
    if kind is None or kind.name == MEMBER:
        raise Refusal(
            "That export holds {kind}, which this bot does not load. "
            "Its host can add the game to `games` in config.toml.",
            kind=quote(image.kind),
        )
    named = image.body is not None and kind.limit > 0
    if named != bool(image.name) or (named and clean_name(image.name) != image.name):
        raise Refusal("That file is damaged at {where}: its name is wrong.", where=where)
    if image.body is not None:
        with validating(where):
            require_known_version(image.version)
            kind.load(image.body)


def _checked(table: str, row: Any, kinds: Kinds, where: Text) -> dict[str, Any]:
    with validating(where):
        if table == records.name:
            record = file_format.Record.model_validate(row)
            _check(record, kinds, where)
            return Row(**vars(record)).columns(0)
        if table != journal.name:
            return vars(file_format.Touch.model_validate(row))
        step = file_format.Step.model_validate(row)
    where = say("journal step {n}", n=step.seq)
    with validating(where):
        images = _IMAGES.validate_json(step.before)
    for image in images:
        _check(image, kinds, where)
    return vars(step) | {"before": snapshots.pack([Row(**vars(image)) for image in images])}


def open_stream(data: bytes) -> ExportReader:
    return ExportReader(data, file_format.FORMAT, file_format.VERSION, file_format.FORMED)


def batches(stream: ExportReader, kinds: Kinds) -> Iterator[Batch]:
    """Yields the file's validated rows, a slice at a time."""
    current, rows, used = "", list[dict[str, Any]](), 0
    for table, number, row in stream.rows([table.name for table in EXPORTED]):
        if rows and (table != current or len(rows) == slices.ROWS or used > slices.CHARACTERS):
            yield current, rows
            rows, used = [], 0
        current = table
        rows.append(_checked(table, row, kinds, f"{table}.{number}"))
        used += len(row.get("body") or row.get("before") or "")
    if rows:
        yield current, rows


def heading_of(stream: ExportReader) -> file_format.Part:
    with validating():
        part = file_format.Part.model_validate(stream.heading)
    if part.part > part.parts:
        raise Refusal(
            "That file is damaged: it is part {n} of {parts}.", n=part.part, parts=part.parts
        )
    return part


class Upload:
    """A validated file. Its rows wait on disk, so that a damaged one changes nothing."""

    part: file_format.Part

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool, self._sizes = spool, list[int]()
        self.digest = ""
        # The first step whose summary is not messages. The version that allows it may come later.
        self._prose: int | None = None
        # How many records of each kind it has, those that are deleted included.
        self.kinds = Counter[str]()

    def _add(self, source: Iterator[Batch]) -> bool:
        if batch := next(source, None):
            self._clean_summaries(batch[1] if batch[0] == journal.name else [])
            self._sizes.append(self._spool.write(marshal.dumps(batch)))
            self._spool.flush()
            self.kinds.update(row["kind"] for row in batch[1] if batch[0] == records.name)
        return batch is not None

    def _clean_summaries(self, steps: list[dict[str, Any]]) -> None:
        for step in steps if self._prose is None else ():
            try:
                step["summary"] = file_format.clean_summary(step["summary"])
            except ValueError:
                self._prose = step["seq"]
                return

    async def read(self, data: bytes, kinds: Kinds) -> None:
        stream = await slices.in_thread(open_stream, data)
        source = batches(stream, kinds)
        while await slices.in_thread(self._add, source):
            pass
        self.part = heading_of(stream)
        if self._prose is not None and self.part.version >= file_format.MESSAGES_SINCE:
            raise Refusal(
                "That file is damaged at journal step {n}: its summary cannot be read.",
                n=self._prose,
            )
        self.digest = (await slices.in_thread(hashlib.sha256, data)).hexdigest()

    async def batches(self) -> AsyncIterator[Batch]:
        self._spool.seek(0)
        for size in self._sizes:
            yield marshal.loads(await slices.in_thread(self._spool.read, size))


@asynccontextmanager
async def read_upload(data: bytes, kinds: Kinds) -> AsyncIterator[Upload]:
    """Validates one file of an export, and holds its rows on disk while the block runs."""
    try:
        with tempfile.TemporaryFile() as spool:
            found = Upload(spool)
            await found.read(data, kinds)
            yield found
    except OSError as error:
        raise Refusal(NO_ROOM) from error
