"""Posting what happened, and adding to it when a button carries the action on."""

from collections.abc import Iterable
from dataclasses import replace

from bot import roster
from bot.notices import Notice
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Show, Tone
from cogs.hardware.records import REPORT, Character, Offer, Report
from rules.events import Outcome
from rules.hardware.sheet import Sheet


async def apply(table: Table, character: Character, outcome: Outcome[Sheet]) -> tuple[str, ...]:
    """Store what a rule did, and return it in words that this step's audience may read."""
    await table.put(character, outcome.sheet)
    return outcome.lines(veiled=roster.is_npc(character) and table.visibility != "secret")


async def post(
    table: Table, notice: Notice, *about: Character | None, offers: Iterable[Offer] = ()
) -> Show:
    notice.log(table, *about)
    keys = tuple(character.key for character in about if character)
    return Show(await table.add(REPORT, Report(notice, keys, tuple(offers))))


async def tell(
    table: Table, character: Character, title: str, outcome: Outcome[Sheet], tone: Tone = "plain"
) -> Show:
    lines = await apply(table, character, outcome)
    return await post(table, Notice(title, lines, character.name, tone), character)


async def extend(
    table: Table,
    record: Record[Report],
    lines: Iterable[str],
    *about: Character | None,
    taken: Offer | None = None,
    offers: Iterable[Offer] = (),
    title: str = "",
    tone: Tone | None = None,
) -> None:
    report, lines = record.value, tuple(lines)
    table.follow(record)
    table.log(" ".join((title, *lines)).strip(), *about)
    old = report.notice
    notice = Notice(title or old.title, old.lines + lines, old.heading, tone or old.tone)
    left = (offer for offer in report.offers if taken is None or offer.sort != taken.sort)
    await table.put(record, replace(report, notice=notice, offers=(*left, *offers)))
