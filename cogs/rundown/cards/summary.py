"""Looking back and ahead: a round's record, the log, the ending, and the odds."""

import asyncio
from collections.abc import Mapping
from fractions import Fraction

from bot.notices import Notice
from bot.registry import View
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card
from bot.ui.charts import line_chart
from bot.ui.markup import plain
from cogs.rundown.cards.words import collateral, halves_in_words, turn_in_words
from cogs.rundown.records import ENDING
from rules.rundown.chase import COLLATERAL_CAP, ENDINGS, GHOST_LEAD, Chase, Ending, Logged
from rules.text import clip, count, percent, signed


def round_record(played: Chase, after: Chase) -> Notice:
    logged = after.log[-1]
    net = signed(logged.pursuers - logged.prey)
    lines = [f"Pursuers {logged.pursuers}, prey {logged.prey}: net {net}. {collateral(after)}."]
    for participant in played.present():
        gone = after.who(participant.id).gone
        fate = f" · out of the chase: {gone}" if gone else ""
        if gone == "a failed Gambit":
            fate += ", at a price for the GM to name"
        said = turn_in_words(played, participant) or "no roll"
        lines.append(f"{clip(participant.name, 30)}: {said}{fate}")
    title = f"Round {played.round}: LEAD {played.lead} → {after.lead}"
    return Notice(title, tuple(lines), played.rung.obstacle)


def bill(chase: Chase) -> str:
    severe = " Every point of it is severe." if chase.severe and chase.halves else ""
    return (
        f"Collateral {chase.collateral}/{COLLATERAL_CAP}: {chase.bill[0]}. {chase.bill[1]}{severe}"
    )


def _round(logged: Logged) -> str:
    net = f"net {signed(logged.pursuers - logged.prey)}" if logged.roles else "overtime's tick"
    owed = halves_in_words(logged.halves)
    return f"**{logged.round}** · {net} · LEAD {logged.lead} · Collateral {owed}"


def _round_in_full(chase: Chase, logged: Logged) -> str:
    roles = ", ".join(f"{clip(chase.who(id).name, 24)} {did}" for id, did in logged.roles)
    obstacle = f"*{plain(logged.obstacle)}*"
    lines = (_round(logged), obstacle, roles and f"↳ {clip(plain(roles), 1500)}")
    return "\n".join(filter(None, lines))


def log(chase: Chase) -> Card:
    lines = [_round_in_full(chase, logged) for logged in chase.log]
    title = (
        f"{chase.ending or 'Called off'}" if chase.phase == "ended" else f"LEAD {chase.lead} so far"
    )
    return Card(title, lines or ["No round has been resolved."], heading="Chase log", private=True)


async def draw_ending(_table: Table, record: Record[Chase]) -> Card:
    chase = record.value
    assert chase.ending
    points = [("Start", chase.start_lead), *((str(each.round), each.lead) for each in chase.log)]
    scale = ["ENGAGED 0", *map(str, range(1, GHOST_LEAD)), f"GHOST {GHOST_LEAD}"]
    picture = await asyncio.to_thread(line_chart, "LEAD", "Round", points, scale)
    rounds = "\n".join(map(_round, chase.log))
    return Card(
        f"{chase.ending} · LEAD {chase.lead}",
        [ENDINGS[chase.ending][1], f"**{bill(chase)}**"],
        [("Round log", rounds)],
        heading="The chase is over",
        footer="/chase log has who did what." if chase.log else "",
        picture=picture,
    )


def odds(chase: Chase, rounds: int, chances: Mapping[Ending, Fraction]) -> Card:
    lines = [f"**{ending}** {percent(chance)}" for ending, chance in chances.items()]
    return Card(
        f"From LEAD {chase.lead}, with {count(rounds, 'round')} to go",
        lines,
        heading="If everyone runs",
        footer="Exact, with this round rolled afresh. It leaves out the ladder's Tolls and Tilts, "
        "and pushes, banks and further overtime.",
        private=True,
    )


VIEW = View(ENDING, draw_ending)
