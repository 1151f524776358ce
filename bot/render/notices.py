"""Notices: stored cards of messages, for results that need no buttons."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bot.store.records import Record, erase, stored
from bot.table import Table
from bot.ui.card import Card, Show, Tone
from bot.ui.markup import as_message
from bot.ui.pictures import DiceLine, Face
from bot.views import View
from rules.text import Text, join, labelled


@dataclass(frozen=True)
class Notice:
    """A result. A plain `str` in it is not Markdown."""

    title: Text
    lines: tuple[Text, ...] = ()
    heading: Text = ""
    tone: Tone = "plain"
    # The dice that it tells of, and the key of the character whose portrait it shows.
    dice: tuple[Face, ...] = ()
    about: str = ""

    def card(self) -> Card:
        """Returns its card."""
        lines = self.with_dice(list(map(as_message, self.lines)))
        return Card(
            as_message(self.title), lines, heading=self.heading, tone=self.tone, about=self.about
        )

    def with_dice(self, lines: list[Text]) -> list[Text]:
        """Returns a card's lines with the notice's dice above the first."""
        return [DiceLine(join("", lines[:1]), self.dice), *lines[1:]] if self.dice else lines

    def log(self, table: Table, *about: Record[Any] | None) -> None:
        """Logs the notice, in the history of those records."""
        table.log(labelled(self.heading, self.title), *about)
        table.summary += self.lines


NOTICE = stored("notice", Notice, forget=erase)


async def announce(
    table: Table,
    title: Text,
    lines: Iterable[Text] = (),
    *about: Record[Any] | None,
    heading: Text = "",
    tone: Tone = "plain",
) -> Show:
    """Logs a result and posts it, as a card that can be hidden, linked to and undone."""
    notice = Notice(title, tuple(lines), heading, tone)
    notice.log(table, *about)
    return Show(await table.add(NOTICE, notice))


async def _draw(_table: Table, record: Record[Notice]) -> Card:
    return record.value.card()


VIEW = View(NOTICE, _draw)
