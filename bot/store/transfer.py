"""A whole server as JSON files, and back. Ids are text, since some editors round long numbers."""

import asyncio
import json
import secrets
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from typing import IO, Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter
from sqlalchemy import func, insert, select, tuple_

from bot.files import read_json, validating
from bot.store import drafts, erase
from bot.store.records import IMAGE, Kind, Row, Visibility
from bot.store.schema import journal, records, touches
from bot.store.server import Server
from bot.store.unit import MEMBER, Status, Unit
from bot.store.writer import Conflict, Writer
from rules.errors import Refusal
from rules.text import clean_name, quote

FORMAT, VERSION = "tablerunner-server", 1
PART_SIZE = 8 * 1024 * 1024
# Well above PART_SIZE, since an editor's indentation can double a file.
UPLOAD_LIMIT = 32 * 1024 * 1024
PART_LIMIT = 200
_BATCH = 2000
_IDS = ("owner", "channel", "room", "message", "member", "interaction")

Id = Annotated[int, Field(ge=0, lt=2**63, strict=False)]
Number = Annotated[int, Field(ge=0, lt=10**11)]
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]{0,40}$")]
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Image(_Strict):
    kind: Key
    key: Key
    action: Number
    owner: Id
    channel: Id
    name: Text
    visibility: Visibility
    version: int = Field(ge=1, lt=10**6)
    body: Text | None


class _Record(_Image):
    rev: Number
    message: Id


class _Step(_Strict):
    seq: Number
    action: Number
    interaction: Id | None
    channel: Id
    room: Id
    member: Id
    member_name: Text
    at: Number
    status: Status
    visibility: Visibility
    owner: Id
    summary: Text
    dice: str = Field(pattern=r"^([0-9]{1,4}:[0-9]{1,4}( |$))*$")
    card_kind: Key
    card_key: Key
    before: Text


class _Touch(_Strict):
    kind: Key
    key: Key
    seq: Number
    wrote: bool


class Part(_Strict):
    format: str
    version: int
    export: str = Field(pattern=r"^[0-9a-f]{8,32}$")
    part: int = Field(ge=1)
    parts: int = Field(ge=1, le=PART_LIMIT)
    records: list[_Record]
    journal: list[_Step]
    touches: list[_Touch]


_IMAGES = TypeAdapter(list[_Image])


async def _rows(server: Server) -> AsyncIterator[tuple[str, str]]:
    """Every row of the server, as its table's name and a line of JSON."""
    for table in (records, journal, touches):
        key = [column for column in table.primary_key if column.name != "guild"]
        columns = [column for column in table.c if column.name not in ("guild", "name_key")]
        query = select(*columns).where(table.c.guild == server.guild).order_by(*key).limit(_BATCH)
        batch = await server.fetch(query)
        while batch:
            for row in batch:
                ids = {name: str(row[name]) for name in _IDS if row.get(name) is not None}
                yield table.name, json.dumps({**row, **ids}, ensure_ascii=False)
            last = tuple_(*(batch[-1][column.name] for column in key))
            batch = await server.fetch(query.where(tuple_(*key) > last))


def _write_body(lines: Mapping[str, list[str]]) -> IO[bytes]:
    tables = (f'"{name}": [\n' + ",\n".join(rows) + "\n]" for name, rows in lines.items())
    # It has no name, so not even a kill leaves a server's data lying about.
    file = tempfile.TemporaryFile()  # noqa: SIM115
    file.write(",\n".join(tables).encode())
    return file


def _finish(files: Sequence[IO[bytes]]) -> None:
    """Add each part's heading, which has to wait until the parts are counted."""
    heading = {"format": FORMAT, "version": VERSION, "export": secrets.token_hex(8)}
    for number, file in enumerate(files, 1):
        opening = json.dumps(heading | {"part": number, "parts": len(files)})[:-1]
        file.seek(0)
        body = file.read()
        file.seek(0)
        file.write(f"{opening},\n".encode() + body + b"}\n")
        file.flush()


async def export(server: Server, file_limit: int) -> list[IO[bytes]]:
    """Temporary files that each fit an attachment. The caller holds the server's lock."""
    room = min(PART_SIZE, file_limit) - 1024
    files: list[IO[bytes]] = []
    lines: dict[str, list[str]] = {table.name: [] for table in (records, journal, touches)}
    used = 0
    try:
        async for table, line in _rows(server):
            size = len(line.encode()) + 3
            if used and used + size > room:
                files.append(await asyncio.to_thread(_write_body, lines))
                lines, used = {name: [] for name in lines}, 0
            lines[table].append(line)
            used += size
        files.append(await asyncio.to_thread(_write_body, lines))
        await asyncio.to_thread(_finish, files)
    except OSError as error:
        raise Refusal("The bot has no disk space for the export. Tell whoever hosts it.") from error
    return files


def read_part(data: bytes, kinds: Mapping[str, Kind[Any]]) -> Part:
    """One file of an export, checked down to the values that an undo could bring back."""
    with validating():
        part = Part.model_validate(read_json(data, FORMAT, VERSION))
    if part.part > part.parts:
        raise Refusal(f"That file is damaged: it is part {part.part} of {part.parts}.")
    for number, record in enumerate(part.records):
        _check(record, kinds, f"records.{number}")
    for step in part.journal:
        where = f"journal step {step.seq}"
        with validating(where):
            images = _IMAGES.validate_json(step.before)
        for image in images:
            _check(image, kinds, where)
    return part


def _check(image: _Image, kinds: Mapping[str, Kind[Any]], where: str) -> None:
    kind = kinds.get(image.kind)
    if kind is None or kind.name == MEMBER:
        raise Refusal(
            f"That export holds {quote(image.kind)}, which this bot does not load. "
            "Its host can add the game to `games` in config.toml."
        )
    named = image.body is not None and kind.limit > 0
    if named != bool(image.name) or (named and clean_name(image.name) != image.name):
        raise Refusal(f"That file is damaged at {where}: its name is wrong.")
    if image.body is not None:
        with validating(where):
            kind.load(image.body, image.version)


async def is_empty(server: Server) -> bool:
    return not await server.stored_head()


async def replace_all(
    unit: Unit, writer: Writer, parts: AsyncIterator[Part], kinds: Mapping[str, Kind[Any]]
) -> Counter[str]:
    """Replace the server's data, in one transaction. Returns how many records of each kind came."""
    guild, counts = unit.actor.guild, Counter[str]()
    try:
        async with writer.transaction() as connection:
            for statement in erase.everything(guild):
                await connection.execute(statement)
            async for part in parts:
                # Every row is given this server's id, whatever the file says of others.
                stored = [
                    Row(**record.model_dump(include={*IMAGE, "rev", "message"}))
                    for record in part.records
                ]
                counts.update(row.kind for row in stored if row.body is not None)
                tables = {
                    records: [row.columns(guild) for row in stored],
                    journal: _with_guild(part.journal, guild),
                    touches: _with_guild(part.touches, guild),
                }
                for table, rows in tables.items():
                    for at in range(0, len(rows), _BATCH):
                        await connection.execute(insert(table), rows[at : at + _BATCH])
            await connection.execute(drafts.drop_imports(guild))
            if over := [k for k in kinds.values() if k.limit and counts[k.name] > k.limit]:
                raise Refusal(f"That export has more than {over[0].limit} {over[0].noun}s.")
            head = await connection.scalar(
                select(func.max(journal.c.seq)).where(journal.c.guild == guild)
            )
            seq = max(unit.seq, (head or 0) + 1)
            await connection.execute(
                erase.closing_step(unit.actor, seq, "The server's data was imported")
            )
    except Conflict:
        raise Refusal("That export is damaged: it holds the same entry or name twice.") from None
    finally:
        unit.server.reset()
    unit.rewrote = True
    return counts


def _with_guild(rows: Iterable[BaseModel], guild: int) -> list[dict[str, Any]]:
    return [row.model_dump() | {"guild": guild} for row in rows]
