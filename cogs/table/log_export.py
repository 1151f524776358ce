"""/log export: the log as a Markdown recap or a CSV."""

import csv
import io
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal

from bot.reading.files import file_name
from bot.store import journal
from bot.store.journal import Action
from bot.table import Table
from bot.ui.card import File, Reply
from bot.ui.markup import plain, private_card
from cogs.table import log
from rules.text import count

ACTION_LIMIT = 20_000
_BATCH = 1000
_COLUMNS = ("action", "time", "member", "visibility", "status", "text", "dice", "card")


def _utc(at: int) -> datetime:
    return datetime.fromtimestamp(at, UTC)


def _escape_cell(text: str) -> str:
    """Escapes text that a spreadsheet would run as a formula."""
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@＝＋－＠") else text


def _csv(rows: Iterable[Iterable[object]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows(rows)
    return buffer.getvalue()


def _csv_rows(table: Table, action: Action) -> str:
    link = log.card_link(table, action)
    return _csv(
        (
            action.number,
            f"{_utc(step.at):%Y-%m-%d %H:%M:%S}",
            _escape_cell(step.member_name),
            step.visibility,
            step.status,
            _escape_cell(line),
            # As d12=7, since a spreadsheet would read 12:7 as a time.
            "" if at else " ".join(f"d{roll.replace(':', '=')}" for roll in step.dice.split()),
            link,
        )
        for step in action.steps
        for at, line in enumerate(map(str, step.lines))
    )


def _escape_markdown(text: str) -> str:
    return plain(text).replace("&", r"\&")


def _markdown_entry(table: Table, action: Action) -> str:
    first, link = action.first, log.card_link(table, action)
    headline = (
        f"~~{_escape_markdown(action.headline)}~~ (undone)"
        if first.status == "undone"
        else _escape_markdown(action.headline)
    )
    who = _escape_markdown(first.member_name) + ("" if first.visibility == "public" else ", hidden")
    lines = [f"- **{_utc(first.at):%H:%M}** {headline} ({who}){f' [card]({link})' if link else ''}"]
    return (
        "\n".join([*lines, *(f"  - {_escape_markdown(line)}" for line in log.detail_lines(action))])
        + "\n"
    )


async def export_log(table: Table, form: Literal["markdown", "csv"], name: str | None) -> Reply:
    """Exports as many of the latest actions as fit in one attachment."""
    scope = await log.scope_by_name(table, name)
    render = _csv_rows if form == "csv" else _markdown_entry
    entries: list[tuple[int, str]] = []
    room, edge, whole = table.actor.file_limit - 4096, 0, True
    while whole and (
        batch := await journal.history(
            table, table.viewer, scope.ref, edge, older=True, limit=_BATCH
        )
    ):
        edge = batch[0].number
        for action in reversed(batch):
            entry = render(table, action)
            room -= len(entry.encode()) + 20
            if not (whole := room > 0 and len(entries) < ACTION_LIMIT):
                break
            entries.append((action.first.at, entry))
    pieces = [
        f"\ufeff{_csv([_COLUMNS])}" if form == "csv" else f"# {_escape_markdown(scope.name)}\n"
    ]
    day = ""
    for at, entry in reversed(entries):
        if form == "markdown" and day != (day := f"{_utc(at):%A %Y-%m-%d}"):
            pieces.append(f"\n## {day} (UTC)\n\n")
        pieces.append(entry)
    said = f"{count(len(entries), 'action')}, as you can see them."
    said += "" if whole else " Those are the latest; /data export has everything."
    file = File(
        file_name(f"log {name or ''}", "csv" if form == "csv" else "md"), "".join(pieces).encode()
    )
    return replace(private_card(said), file=file)
