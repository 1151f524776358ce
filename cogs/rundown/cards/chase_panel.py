"""The private panels on which whoever runs a chase corrects it."""

from bot.ui.card import Button, Card, Menu, Option, Row
from bot.ui.markup import menu, private_card
from cogs.rundown import routes
from cogs.rundown.records import ChaseRecord
from cogs.rundown.routes import CorrectionField
from cogs.rundown.wording import describe_collateral, describe_halves, describe_turn
from rules.rundown import corrections
from rules.rundown.chase import COLLATERAL_CAP, GHOST_LEAD, LAST_ROUND, Chase, Ending, ending_at
from rules.rundown.participant import Fix, Participant
from rules.rundown.turns import roles_for
from rules.text import Term, Text, labelled, say

_FIX_LABELS: dict[Fix, Text] = {
    "skip": say("Skip"),
    "waive-toll": say("Waive Toll"),
    "refund-gambit": say("Refund Gambit"),
    "roll-again": say("Roll Again"),
    "remove": say("Remove"),
    "bring-back": say("Bring Back"),
}


def _describe_state(chase: Chase, who: Participant) -> Text:
    return Term(who.gone) if who.gone else describe_turn(chase, who)


def draw_panel(record: ChaseRecord) -> Card:
    chase = record.value
    people = [
        Option(
            p.name, routes.CORRECT_PARTICIPANT(record, p.id, None, ""), _describe_state(chase, p)
        )
        for p in sorted(chase.participants, key=lambda participant: bool(participant.gone))
    ]
    rounds = [
        Option(say("Round {n}", n=n), routes.SET_NUMBER(record, "round", n))
        for n in range(1, LAST_ROUND + 1)
        if (chase.phase, chase.round) != ("round", n)
    ]
    endings = [
        Option(say("By LEAD, as it stands"), routes.END_AS(record, "lead")),
        *(Option(ending.text, routes.END_AS(record, ending.name)) for ending in Ending),
    ]
    rows: list[Row] = [
        _number_buttons(record),
        menu(say("Correct or skip someone"), people[:25]),
        menu(say("Go to a round"), rounds),
        menu(say("End the chase now"), endings),
        [
            Button(say("Ladder…"), routes.EDIT_LADDER(record)),
            Button(say("Odds"), routes.ODDS(record)),
        ],
    ]
    said = say(
        "LEAD {lead} · {collateral}. /undo takes back any correction.",
        lead=chase.lead,
        collateral=describe_collateral(chase),
    )
    return private_card(said, rows)


def _lead_button(record: ChaseRecord, lead: int) -> Button:
    label, link = say("LEAD {lead}", lead=lead), routes.SET_NUMBER(record, "lead", lead)
    if lead in (0, GHOST_LEAD):
        return Button(labelled(label, ending_at(lead)), link, "red")
    return Button(label, link)


def _number_buttons(record: ChaseRecord) -> list[Button]:
    chase = record.value
    step = 1 if chase.severe else 2
    track = range(1, GHOST_LEAD) if chase.phase == "setup" else range(GHOST_LEAD + 1)
    leads = (n for n in (chase.lead - 1, chase.lead + 1) if n in track)
    bills = (n for n in (chase.halves - step, chase.halves + step) if 0 <= n <= 2 * COLLATERAL_CAP)
    return [
        *(_lead_button(record, n) for n in leads),
        *(Button(describe_halves(n), routes.SET_NUMBER(record, "halves", n)) for n in bills),
    ]


def draw_participant_panel(record: ChaseRecord, who: Participant) -> Card:
    chase = record.value

    def to(what: CorrectionField, value: object) -> str:
        return routes.CORRECT_PARTICIPANT(record, who.id, what, str(value))

    def numbers(placeholder: Text, what: CorrectionField, highest: int) -> Menu:
        return menu(placeholder, [Option(str(n), to(what, n)) for n in range(highest + 1)])

    fixes = corrections.possible_fixes(chase, who.id)
    buttons = [Button(_FIX_LABELS[fix], to("fix", fix)) for fix in fixes]
    edge = say("No edge") if who.edge else say("Give an edge")
    buttons.append(Button(edge, to("edge", int(not who.edge))))
    rows: list[Row] = [[*buttons, Button(say("Back"), routes.BACK_TO_PANEL(record), "blue")]]
    rows.append(numbers(say("Bank: {n}", n=who.bank), "bank", 12))
    if chase.phase == "round" and not who.gone:
        rows.append(numbers(say("Successes rolled"), "successes", 6))
        roles = [Option(role.text, to("role", role)) for role in roles_for(who)]
        rows += [menu(say("Role"), roles)] if chase.turn(who.id).role else []
    state = _describe_state(chase, who) or say("no roll yet")
    return private_card(labelled(who.name, state), rows)
