"""A chase's summaries: a resolved round's notice, the log, the ending, and the odds."""

from collections.abc import Mapping
from fractions import Fraction

from bot.render.notices import Notice
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card
from bot.ui.markup import plain
from bot.views import View
from cogs.rundown import routes
from cogs.rundown.cards import chase_pictures
from cogs.rundown.records import ENDING
from cogs.rundown.wording import describe_collateral, describe_turn, format_halves, host_name
from rules.rundown.chase import COLLATERAL_CAP, ENDINGS, Chase, Ending, Logged, Shift
from rules.rundown.history import timeline
from rules.rundown.participant import Exit
from rules.text import clip, count, percent, signed


def round_notice(played: Chase, after: Chase) -> Notice:
    logged = after.log[-1]
    net = signed(logged.pursuers - logged.prey)
    lines = [
        f"Pursuers {logged.pursuers}, prey {logged.prey}: net {net}. {describe_collateral(after)}."
    ]
    for participant in played.present():
        gone = after.participant(participant.id).gone
        fate = f" · out of the chase: {gone}" if gone else ""
        if gone == Exit.FAILED_GAMBIT:
            fate += f", at a price for {host_name(played)} to name"
        said = describe_turn(played, participant) or "no roll"
        lines.append(f"{clip(participant.name, 30)}: {said}{fate}")
    title = f"Round {played.round}: LEAD {played.lead} → {after.lead}"
    return Notice(title, tuple(lines), played.rung.obstacle)


def describe_final_collateral(chase: Chase) -> str:
    severe = " Every point of it is severe." if chase.severe and chase.halves else ""
    band, cost = chase.collateral_band
    return f"Collateral {chase.collateral}/{COLLATERAL_CAP}: {band}. {cost}{severe}"


_CAUSES = {"correction": "corrected", "tick": "overtime's tick", "cut short": "cut short"}


def _log_line(step: Logged | Shift) -> str:
    numbers = f"LEAD {step.lead} · Collateral {format_halves(step.halves)}"
    if isinstance(step, Shift):
        return f"{step.round or 'Start'} · {_CAUSES[step.cause]} · {numbers}"
    net = f"net {signed(step.pursuers - step.prey)}" if step.roles else _CAUSES["tick"]
    return f"**{step.round}** · {net} · {numbers}"


def _log_entry(chase: Chase, logged: Logged | Shift) -> str:
    if isinstance(logged, Shift):
        return _log_line(logged)
    roles = ", ".join(f"{clip(chase.participant(id).name, 24)} {did}" for id, did in logged.roles)
    obstacle = f"*{plain(logged.obstacle)}*"
    lines = (_log_line(logged), obstacle, roles and f"↳ {clip(plain(roles), 1500)}")
    return "\n".join(filter(None, lines))


def draw_log(chase: Chase) -> Card:
    lines = [_log_entry(chase, logged) for logged in timeline(chase)]
    title = (
        f"{chase.ending or 'Called off'}" if chase.phase == "ended" else f"LEAD {chase.lead} so far"
    )
    return Card(title, lines or ["No round has been resolved."], heading="Chase log", private=True)


async def draw_ending(_table: Table, record: Record[Chase]) -> Card:
    chase = record.value
    assert chase.ending
    rounds = "\n".join(map(_log_line, timeline(chase)))
    offered = chase.face_to_face and not chase.continued
    return Card(
        f"{chase.ending} · LEAD {chase.lead}",
        [ENDINGS[chase.ending][1], f"**{describe_final_collateral(chase)}**"],
        [("Round log", rounds)],
        [[Button("Start the scene", routes.START_SCENE(record), "blue")]] if offered else [],
        heading="The chase is over",
        footer="/chase log has who did what." if chase.log else "",
        picture=chase_pictures.lead_chart(chase),
    )


def draw_odds(chase: Chase, rounds: int, chances: Mapping[Ending, Fraction]) -> Card:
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
