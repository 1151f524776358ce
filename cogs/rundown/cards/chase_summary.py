"""A chase's summaries: a resolved round's notice, the log, the ending, and the odds."""

from collections.abc import Mapping
from fractions import Fraction

from bot.render.notices import Notice
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card
from bot.ui.markup import bold
from bot.views import View
from cogs.rundown import routes
from cogs.rundown.cards import chase_pictures
from cogs.rundown.records import ENDING
from cogs.rundown.wording import describe_collateral, describe_halves, describe_turn, host_name
from rules.messages.values import Markdown
from rules.rundown.chase import COLLATERAL_CAP, ENDINGS, Chase, Ending, Logged, Shift
from rules.rundown.history import timeline
from rules.rundown.ladder_text import obstacle_text
from rules.rundown.participant import Exit
from rules.text import Term, Text, join, labelled, percent, plural, say, sentences, shorten


def _describe_fate(played: Chase, gone: str) -> Text:
    if gone == Exit.FAILED_GAMBIT:
        return say(
            "out of the chase: a failed Gambit, at a price for {host} to name",
            host=host_name(played),
        )
    return say("out of the chase: {why}", why=Term(gone)) if gone else ""


def round_notice(played: Chase, after: Chase) -> Notice:
    logged = after.log[-1]
    totals = say(
        "Pursuers {pursuers}, prey {prey}: net {net:+}. {collateral}.",
        pursuers=logged.pursuers,
        prey=logged.prey,
        net=logged.pursuers - logged.prey,
        collateral=describe_collateral(after),
    )
    lines: list[Text] = [totals]
    for who in played.present():
        fate = _describe_fate(played, after.participant(who.id).gone)
        did = join(" · ", [describe_turn(played, who) or say("no roll"), fate])
        lines.append(labelled(shorten(who.name, 30), did))
    title = say("Round {n}: LEAD {was} → {now}", n=played.round, was=played.lead, now=after.lead)
    return Notice(title, tuple(lines), obstacle_text(played.rung.obstacle))


def describe_final_collateral(chase: Chase) -> Text:
    band, cost = chase.collateral_band
    return sentences(
        say(
            "Collateral {points}/{cap}: {band}.",
            points=chase.collateral,
            cap=COLLATERAL_CAP,
            band=band,
        ),
        cost,
        say("Every point of it is severe.") if chase.severe and chase.halves else "",
    )


_CAUSES = {
    "correction": say("corrected"),
    "tick": say("overtime's tick"),
    "cut short": say("cut short"),
}


def _log_line(step: Logged | Shift) -> Text:
    numbers = (say("LEAD {lead}", lead=step.lead), describe_halves(step.halves))
    if isinstance(step, Shift):
        return join(" · ", [step.round or say("Start"), _CAUSES[step.cause], *numbers])
    net = say("net {net:+}", net=step.pursuers - step.prey) if step.roles else _CAUSES["tick"]
    return join(" · ", [bold(step.round), net, *numbers])


def _log_entry(chase: Chase, logged: Logged | Shift) -> Text:
    if isinstance(logged, Shift):
        return _log_line(logged)
    roles = join(
        ", ",
        (join(" ", [shorten(chase.participant(id).name, 24), did]) for id, did in logged.roles),
    )
    obstacle = join("", [Markdown("*"), obstacle_text(logged.obstacle), Markdown("*")])
    return join(
        "\n", [_log_line(logged), obstacle, roles and join(" ", ["↳", shorten(roles, 1500)])]
    )


def draw_log(chase: Chase) -> Card:
    lines = [_log_entry(chase, logged) for logged in timeline(chase)]
    title: Text = say("LEAD {lead} so far", lead=chase.lead)
    if chase.phase == "ended":
        title = chase.ending.text if chase.ending else say("Called off")
    return Card(
        title, lines or [say("No round has been resolved.")], heading=say("Chase log"), private=True
    )


async def draw_ending(table: Table, record: Record[Chase]) -> Card:
    chase = record.value
    assert chase.ending
    offered = chase.face_to_face and not chase.continued
    return Card(
        say("{ending} · LEAD {lead}", ending=chase.ending, lead=chase.lead),
        [ENDINGS[chase.ending][1], bold(describe_final_collateral(chase))],
        [(say("Round log"), join("\n", map(_log_line, timeline(chase))))],
        [[Button(say("Start the scene"), routes.START_SCENE(record), "blue")]] if offered else [],
        heading=say("The chase is over"),
        footer=say("/chase log has who did what.") if chase.log else "",
        picture=chase_pictures.lead_chart(chase, table.words),
    )


def draw_odds(chase: Chase, rounds: int, chances: Mapping[Ending, Fraction]) -> Card:
    return Card(
        plural(
            rounds,
            "From LEAD {lead}, with {n} round to go",
            "From LEAD {lead}, with {n} rounds to go",
            lead=chase.lead,
        ),
        [join(" ", [bold(ending), percent(chance)]) for ending, chance in chances.items()],
        heading=say("If everyone runs"),
        footer=say(
            "Exact, with this round rolled afresh. It leaves out the ladder's Tolls and Tilts, "
            "and pushes, banks and further overtime."
        ),
        private=True,
    )


VIEW = View(ENDING, draw_ending)
