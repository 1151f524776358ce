"""The private questions behind a tracker's buttons, for players."""

from itertools import combinations_with_replacement

from bot.ui.card import Button, Card, Menu, Option, Row
from bot.ui.markup import aside, choices
from cogs.rundown.cards.buttons import link
from cogs.rundown.cards.roll import push_buttons
from cogs.rundown.records import Running
from rules.rundown import lineup, turn
from rules.rundown.chase import Chase, HouseRules, Participant, Role
from rules.rundown.dice import RATINGS, Roll, pair_name
from rules.rundown.ladder import Side
from rules.rundown.turn import Sheets, Spend
from rules.text import successes


def ratings(record: Running, side: Side) -> Card:
    options = [
        Option(
            f"{first}+{second}", f"{first}+{second}", pair_name((RATINGS[first], RATINGS[second]))
        )
        for first, second in combinations_with_replacement(RATINGS, 2)
    ]
    menu = Menu("Your two ratings", link("rd.joined", record, side), options)
    return aside("You have no Blade Runner sheet. Pick two ratings to use for every roll.", [menu])


def seats(record: Running, rider: Participant) -> Card:
    drivers = lineup.possible_drivers(record.value, rider)
    options = [Option(f"Ride with {p.name}", str(p.id)) for p in drivers if p.id != rider.driver]
    options += [Option("Drive", "own")] if rider.driver is not None else []
    route = link("rd.seated", record, rider.id)
    rows = choices("Change seats", route, options)
    if rider.driver is None:
        rows.append(
            [Button(f"Maneuverability {letter}", f"{route}:{letter}") for letter in RATINGS]
        )
    said = "A passenger takes Pressure or Spotter, and shares the driver's Tolls."
    return aside(said, rows)


def absent(record: Running, able: list[Participant], route: str, *args: str) -> Card:
    options = [Option(participant.name, str(participant.id)) for participant in able]
    return aside(
        "That is a player's move. Make it for whom?",
        choices("For whom?", link(route, record, *args), options),
    )


def declarations(record: Running, who: Participant, sheets: Sheets, *, gambit: bool) -> Card:
    layer = record.value.layer(who.side)
    rows: list[Row] = []
    plain_roles: list[Button] = []
    for role in turn.roles_for(who) if gambit else (Role.PRESSURE,):
        buttons = []
        for skill in role.skills(layer):
            name = skill.label if role is Role.PRESSURE else role.title()
            label = f"{'Pressure: ' * (gambit and role is Role.PRESSURE)}{name}"
            dice = f" {pair_name(turn.pair_for(who, sheets, skill))}" if who.id in sheets else ""
            buttons.append(
                Button(
                    label + dice,
                    link("rd.declare", record, who.id, role, skill, int(gambit)),
                    "blue",
                )
            )
        if role is Role.PRESSURE:
            rows.append(buttons)
        else:
            plain_roles += buttons
    said = (
        f"{who.name}'s one Gambit rolls at disadvantage. "
        "Success doubles it; failure is the end of their chase."
        if gambit
        else f"How does {who.name} press? Each success moves LEAD, and costs 1 Collateral."
    )
    return aside(said, [plain_roles, *rows])


def pushes(record: Running, who: Participant, rolled: Roll) -> Card:
    buttons = push_buttons(rolled, link("rd.pushed", record, who.id, rolled.pushes))
    return aside(
        f"{who.name} has {rolled}. A push rerolls each 2–5, and then every 1 costs a point.",
        [buttons],
    )


def spend_label(chase: Chase, spend: Spend) -> str:
    if spend.ally is None:
        return "Reveal the next rung" if spend.what == "reveal" else "Remove 1 Collateral"
    name = chase.who(spend.ally).name
    return f"Negate {name}'s Toll" if spend.what == "negate" else f"Advantage for {name}"


def spends(record: Running, spotter: Participant, house: HouseRules) -> Card:
    chase = record.value
    left = chase.turn(spotter.id).unspent
    options = [
        Option(
            spend_label(chase, spend), f"{spend.what}={'' if spend.ally is None else spend.ally}"
        )
        for spend in turn.spends(chase, spotter, house)
    ]
    rows = choices("Spend a success", link("rd.spent", record, spotter.id, left), options)
    said = f"{spotter.name} has {successes(left)} to spend. Leftovers remove Collateral."
    return aside(said, rows)
