"""Reports: cards that say what happened to characters, and ask for any choice that follows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from bot import roster
from bot.render.notices import Notice
from bot.store.records import Kind, Record
from bot.table import Table
from bot.ui.card import Card, Row, Show, Tone
from bot.ui.layout import MAX_ROWS
from bot.ui.markup import as_message
from rules.text import Text, sentences, shorten
from rules.upgrades import Fields, Upgrade

S = TypeVar("S")
Offer = TypeVar("Offer")

_ROOM = 4500


def _under_a_notice(old: Fields) -> Fields:
    notice = {name: old[name] for name in ("title", "heading", "lines") if name in old}
    rest = {name: value for name, value in old.items() if name not in notice}
    return rest | {"notice": notice | {"tone": "bad" if old.get("heading") else "plain"}}


@dataclass(frozen=True)
class Report(Generic[Offer]):
    """A notice, the keys of the characters that it is about, and offers of what can follow."""

    upgrades: ClassVar = (Upgrade(("title", "heading", "lines"), _under_a_notice),)

    notice: Notice
    characters: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()


@dataclass(frozen=True)
class Owed:
    """A choice that one character still has to make on a report."""

    line: Text
    rows: Sequence[Row] = ()
    # The member to notify, or 0.
    user: int = 0


async def post(
    table: Table,
    kind: Kind[Report[Offer]],
    notice: Notice,
    *about: Record[Any] | None,
    offers: Iterable[Offer] = (),
    key: str = "",
) -> Show:
    """Logs what happened, and posts it. `key` is for a report that sheets already point to."""
    notice.log(table, *about)
    keys = tuple(character.key for character in about if character)
    return Show(await table.add(kind, Report(notice, keys, tuple(offers)), key=key))


async def extend(
    table: Table,
    record: Record[Report[Offer]],
    lines: Iterable[Text],
    *about: Record[Any] | None,
    offers: Iterable[Offer] | None = None,
    title: Text = "",
    tone: Tone | None = None,
) -> None:
    """Adds lines to a report, as part of its action. `offers` replace those that it had."""
    report, old, lines = record.value, record.value.notice, tuple(lines)
    table.follow(record)
    table.log(sentences(title, *lines), *about)
    notice = replace(old, title=title or old.title, lines=old.lines + lines, tone=tone or old.tone)
    left = report.offers if offers is None else tuple(offers)
    await table.put(record, replace(report, notice=notice, offers=left))


async def draw(
    table: Table,
    report: Report[Any],
    sheets: Kind[S],
    owed: Callable[[Record[S], int], Owed | None],
    rows: Sequence[Row] = (),
) -> Card:
    """Returns a report's card, with `rows` first. `owed` gets each character and the free rows."""
    notice, rows, asks = report.notice, [row for row in rows if row], []
    for character in await roster.get_many(table, sheets, report.characters):
        if ask := owed(character, MAX_ROWS - len(rows)):
            asks.append(ask)
            rows += ask.rows
    # Every line gets a fair share of a crowded card.
    share = max(60, _ROOM // max(1, len(notice.lines)))
    lines = notice.with_dice([shorten(line, share) for line in notice.lines])
    lines += [ask.line for ask in asks]
    tone: Tone = "waiting" if asks else notice.tone
    ping = [ask.user for ask in asks]
    about = report.characters[0] if len(report.characters) == 1 else ""
    title = as_message(notice.title)
    return Card(title, lines, (), rows, notice.heading, tone=tone, ping=ping, about=about)
