"""The private panels on which whoever runs a chase corrects it."""

from collections.abc import Iterable

from bot.ui.card import Button, Card, Menu, Option, Row
from bot.ui.markup import menu, private_card
from cogs.rundown import routes
from cogs.rundown.records import ChaseRecord
from cogs.rundown.routes import CorrectionField
from cogs.rundown.wording import describe_collateral, describe_turn, format_halves
from rules.rundown import corrections
from rules.rundown.chase import COLLATERAL_CAP, GHOST_LEAD, LAST_ROUND, Ending
from rules.rundown.participant import Participant
from rules.rundown.turns import roles_for


def draw_panel(record: ChaseRecord) -> Card:
    chase = record.value
    people = [
        Option(
            p.name,
            routes.CORRECT_PARTICIPANT(record, p.id, None, ""),
            p.gone or describe_turn(chase, p),
        )
        for p in sorted(chase.participants, key=lambda participant: bool(participant.gone))
    ]
    rounds = [
        Option(f"Round {n}", routes.SET_NUMBER(record, "round", n))
        for n in range(1, LAST_ROUND + 1)
        if (chase.phase, chase.round) != ("round", n)
    ]
    endings = {"By LEAD, as it stands": "lead"} | {str(ending): ending.name for ending in Ending}
    rows: list[Row] = [
        _number_buttons(record),
        menu("Correct or skip someone", people[:25]),
        menu("Go to a round", rounds),
        menu(
            "End the chase now", [Option(e, routes.END_AS(record, to)) for e, to in endings.items()]
        ),
        [Button("Ladder…", routes.EDIT_LADDER(record)), Button("Odds", routes.ODDS(record))],
    ]
    return private_card(
        f"LEAD {chase.lead} · {describe_collateral(chase)}. /undo takes back any correction.", rows
    )


def _number_buttons(record: ChaseRecord) -> list[Button]:
    chase = record.value
    step = 1 if chase.severe else 2
    leads = (n for n in (chase.lead - 1, chase.lead + 1) if 0 <= n <= GHOST_LEAD)
    bills = (n for n in (chase.halves - step, chase.halves + step) if 0 <= n <= 2 * COLLATERAL_CAP)
    return [
        *(Button(f"LEAD {n}", routes.SET_NUMBER(record, "lead", n)) for n in leads),
        *(
            Button(f"Collateral {format_halves(n)}", routes.SET_NUMBER(record, "halves", n))
            for n in bills
        ),
    ]


def draw_participant_panel(record: ChaseRecord, who: Participant) -> Card:
    chase = record.value

    def to(what: CorrectionField, value: object) -> str:
        return routes.CORRECT_PARTICIPANT(record, who.id, what, str(value))

    def values(placeholder: str, what: CorrectionField, offered: Iterable[object]) -> Menu:
        return menu(placeholder, [Option(str(each).title(), to(what, each)) for each in offered])

    fixes = corrections.possible_fixes(chase, who.id)
    buttons = [Button(fix.replace("-", " ").title(), to("fix", fix)) for fix in fixes]
    buttons.append(Button("No edge" if who.edge else "Give an edge", to("edge", int(not who.edge))))
    rows: list[Row] = [[*buttons, Button("Back", routes.BACK_TO_PANEL(record), "blue")]]
    rows.append(values(f"Bank: {who.bank}", "bank", range(13)))
    if chase.phase == "round" and not who.gone:
        rows.append(values("Successes rolled", "successes", range(7)))
        rows += [values("Role", "role", roles_for(who))] if chase.turn(who.id).role else []
    return private_card(
        f"{who.name}: {who.gone or describe_turn(chase, who) or 'no roll yet'}", rows
    )
