"""A stored card of plain text, for results that need no buttons of their own."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bot.registry import View
from bot.store.records import Kind, Record, erase
from bot.table import Table
from bot.ui.card import Card, Show, Tone
from bot.ui.markup import plain


@dataclass(frozen=True)
class Notice:
    title: str
    lines: tuple[str, ...] = ()
    heading: str = ""
    tone: Tone = "plain"

    def card(self) -> Card:
        lines = [plain(line) for line in self.lines]
        return Card(plain(self.title), lines, heading=self.heading, tone=self.tone)

    def log(self, table: Table, *about: Record[Any] | None) -> None:
        table.log(f"{self.heading}: {self.title}" if self.heading else self.title, *about)
        table.summary += self.lines


NOTICE = Kind("notice", Notice, forget=erase)


async def announce(
    table: Table,
    title: str,
    lines: Iterable[str] = (),
    *about: Record[Any] | None,
    heading: str = "",
    tone: Tone = "plain",
) -> Show:
    """Log a result and post it, as a card that can be hidden, linked to and undone."""
    notice = Notice(title, tuple(lines), heading, tone)
    notice.log(table, *about)
    return Show(await table.add(NOTICE, notice))


async def _draw(_table: Table, record: Record[Notice]) -> Card:
    return record.value.card()


VIEW = View(NOTICE, _draw)
