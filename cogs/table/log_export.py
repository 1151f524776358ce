"""/log export: the log as a Markdown recap or a CSV."""

import csv
import io
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Literal

from bot.reading.files import file_name
from bot.store import journal
from bot.store.journal import Action
from bot.table import Table
from bot.ui.card import File, Reply
from bot.ui.markup import as_message, markdown, private_card
from cogs.table import log
from rules.text import Text, join, plural, say, sentences

ACTION_LIMIT = 20_000
_BATCH = 1000
_COLUMNS = ("action", "time", "member", "visibility", "status", "text", "dice", "card")
_WEEKDAYS = (
    say("Monday"),
    say("Tuesday"),
    say("Wednesday"),
    say("Thursday"),
    say("Friday"),
    say("Saturday"),
    say("Sunday"),
)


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
            _escape_cell(table.words(step.by)),
            step.visibility,
            step.shown_status,
            _escape_cell(line),
            # As d12=7, since a spreadsheet would read 12:7 as a time.
            "" if at else " ".join(f"d{roll.replace(':', '=')}" for roll in step.dice.split()),
            link,
        )
        for step in action.steps
        for at, line in enumerate(map(table.words, step.lines))
    )


def _markdown(table: Table, text: Text) -> str:
    """Returns text as Markdown for a file, in which `&` could begin an HTML entity."""
    return markdown(as_message(text), table.language).replace("&", r"\&")


def _markdown_entry(table: Table, action: Action) -> str:
    first, link = action.first, log.card_link(table, action)
    headline = _markdown(table, log.mark_if_undone(action, action.headline))
    hidden = "" if first.visibility == "public" else say("hidden")
    who = _markdown(table, join(", ", [first.by, hidden]))
    card = f" [{_markdown(table, say('card'))}]({link})" if link else ""
    details = "".join(f"  - {_markdown(table, line)}\n" for line in log.detail_lines(action))
    return f"- **{_utc(first.at):%H:%M}** {headline} ({who}){card}\n{details}"


def _day_heading(table: Table, day: date) -> str:
    said = say("{weekday} {date} (UTC)", weekday=_WEEKDAYS[day.weekday()], date=day.isoformat())
    return f"\n## {_markdown(table, said)}\n\n"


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
        f"\ufeff{_csv([_COLUMNS])}" if form == "csv" else f"# {_markdown(table, scope.name)}\n"
    ]
    day = None
    for at, entry in reversed(entries):
        if form == "markdown" and day != _utc(at).date():
            day = _utc(at).date()
            pieces.append(_day_heading(table, day))
        pieces.append(entry)
    said = sentences(
        plural(
            len(entries), "{n} action, as you can see them.", "{n} actions, as you can see them."
        ),
        "" if whole else say("Those are the latest; /data export has everything."),
    )
    stem = f"log-{name or ''}"  # A file's name is ASCII in every language.
    file = File(file_name(stem, "csv" if form == "csv" else "md"), "".join(pieces).encode())
    return replace(private_card(said), file=file)
