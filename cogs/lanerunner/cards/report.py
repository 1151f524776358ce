"""A chain of harm, step by step, with buttons for the Impairments that wait."""

from bot.registry import View
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Row, Style, Tone, press
from bot.ui.markup import bold, plain
from cogs.lanerunner.records import IMPAIRED_ATTRIBUTE, REPORT, SHEET, Report
from rules.lanerunner.terms import FORMULAS
from rules.text import clip

ROWS = 5


async def draw(table: Table, record: Record[Report]) -> Card:
    report = record.value
    by_player = table.house(IMPAIRED_ATTRIBUTE) == "player"
    asks: list[str] = []
    rows: list[Row] = []
    ping = []
    for key in report.characters:
        character = await table.get(SHEET, key)
        waiting = (
            [c for c in character.value.crossings if c.source == record.key] if character else []
        )
        if character is None or not waiting or len(rows) >= ROWS:
            continue
        first, players = waiting[0], by_player and character.owner
        what = (
            "Injury" if first.lapsed else "Impairment and Injury" if first.injures else "Impairment"
        )
        more = f" ({len(waiting)} to go)" if len(waiting) > 1 else ""
        who = "the player" if players else "a GM"
        asks.append(f"Waiting for {who} to pick {bold(character.name)}'s {what}{more}.")
        ping += [character.owner] if players and character.owner != table.actor.user else []
        prefix = "" if report.heading else f"{clip(character.name, 12)}: "
        ways = [("one", prefix)]
        if report.heading and len(waiting) > 1:
            ways.append(("all", "All to "))
        for how, label in ways:
            link = press("lr.impair", record, key, len(waiting), how)
            style: Style = "blue" if how == "one" else "grey"
            rows.append(
                [Button(f"{label}{a.short}", f"{link}:{a}", style) for a in FORMULAS[first.pool]]
            )
    # Every character gets a fair share of a crowded card.
    share = max(60, 4500 // max(1, len(report.lines)))
    lines = [*(clip(plain(line), share) for line in report.lines), *asks]
    tone: Tone = "waiting" if asks else "bad" if report.heading else "plain"
    return Card(plain(report.title), lines, rows=rows, heading=report.heading, tone=tone, ping=ping)


VIEW = View(REPORT, draw)
