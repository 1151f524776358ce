"""The private panels of whoever runs a chase, and ladders in full."""

from bot.ui.card import Button, Card, Field, Form, Menu, Option, Row
from bot.ui.markup import aside, bold, plain
from cogs.rundown.cards.buttons import link
from cogs.rundown.cards.words import collateral, halves_in_words, turn_in_words
from cogs.rundown.records import Running
from rules.rundown import corrections
from rules.rundown.chase import COLLATERAL_CAP, GHOST_LEAD, LAST_ROUND, Ending, Participant, Role
from rules.rundown.ladder import EXAMPLE, Ladder


def panel(record: Running) -> Card:
    chase = record.value
    step = 1 if chase.severe else 2
    numbers = [
        *(
            Button(f"LEAD {n}", link("rd.number", record, "lead", n))
            for n in (chase.lead - 1, chase.lead + 1)
            if 0 <= n <= GHOST_LEAD
        ),
        *(
            Button(f"Collateral {halves_in_words(n)}", link("rd.number", record, "halves", n))
            for n in (chase.halves - step, chase.halves + step)
            if 0 <= n <= 2 * COLLATERAL_CAP
        ),
    ]
    everyone = sorted(chase.participants, key=lambda participant: bool(participant.gone))
    people = [Option(p.name, str(p.id), p.gone or turn_in_words(chase, p)) for p in everyone]
    rounds = [Option(f"Round {n}", str(n)) for n in range(1, LAST_ROUND + 1) if n != chase.round]
    endings = [Option("By LEAD, as it stands", "lead")] + [Option(e, e.name) for e in Ending]
    rows: list[Row] = [
        numbers,
        Menu("Correct or skip someone", link("rd.someone", record), people),
        Menu("Go to a round", link("rd.number", record, "round"), rounds),
        Menu("End the chase now", link("rd.ended", record), endings),
        [Button("Ladder…", link("rd.rungs", record)), Button("Odds", link("rd.odds", record))],
    ]
    return aside(f"LEAD {chase.lead} · {collateral(chase)}. /undo takes back any correction.", rows)


def for_participant(record: Running, who: Participant) -> Card:
    chase = record.value

    def to(*args: object) -> str:
        return link("rd.someone", record, who.id, *args)

    fixes = corrections.fixes(chase, who.id)
    buttons = [Button(fix.replace("-", " ").title(), to("fix", fix)) for fix in fixes]
    buttons.append(Button("No edge" if who.edge else "Give an edge", to("edge", int(not who.edge))))
    rows: list[Row] = [[*buttons, Button("Back", link("rd.back", record), "blue")]]
    rows.append(Menu(f"Bank: {who.bank}", to("bank"), [Option(str(n), str(n)) for n in range(13)]))
    if chase.phase == "round":
        rows.append(
            Menu("Successes rolled", to("successes"), [Option(str(n), str(n)) for n in range(7)])
        )
    if chase.turn(who.id).role:
        rows.append(Menu("Role", to("role"), [Option(role.title(), role) for role in Role]))
    return aside(f"{who.name}: {who.gone or turn_in_words(chase, who) or 'no roll yet'}", rows)


def rungs_field(ladder: Ladder | None) -> Field:
    hint = f"Such as: {EXAMPLE}. A toll can name its skill"
    return Field(
        "rungs", "Six rungs, one a line", str(ladder or ""), hint, long=True, required=True
    )


def ladder_form(record: Running) -> Form:
    return Form(
        "This chase's ladder", link("rd.rungs", record), (rungs_field(record.value.ladder),)
    )


def ladder(title: str, shown: Ladder) -> Card:
    lines = [
        " · ".join([f"{number}. {plain(rung.obstacle)}", *map(bold, rung.marks)])
        for number, rung in enumerate(shown.rungs, 1)
    ]
    return Card(plain(title), lines, private=True)
