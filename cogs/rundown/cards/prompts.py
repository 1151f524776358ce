"""The private prompts behind the buttons of chases and rolls."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import combinations_with_replacement
from typing import Any

from bot.turns.places import Place, ask_whom
from bot.ui.card import Button, Card, Option
from bot.ui.markup import buttons_or_menu, menu, private_card
from cogs.rundown import routes
from cogs.rundown.cards.skill_roll import push_buttons
from cogs.rundown.records import ChaseRecord
from cogs.rundown.wording import format_halves
from rules.rundown import lineup, turns
from rules.rundown.chase import Chase, HouseRules
from rules.rundown.dice import RATINGS, Roll, Skill, pair_name, parse_pair, with_edge
from rules.rundown.participant import Declaration, Participant, Role, Spend
from rules.rundown.turns import Sheets
from rules.text import successes


def ask_ratings(link: Callable[[str], str], use: str = "every roll") -> Card:
    pairs = ["+".join(pair) for pair in combinations_with_replacement(RATINGS, 2)]
    options = [Option(p, link(p), pair_name(parse_pair(p))) for p in pairs]
    said = f"You have no Blade Runner sheet. Pick two ratings to use for {use}."
    return private_card(said, [menu("Your two ratings", options)])


def ask_seat(record: ChaseRecord, rider: Participant) -> Card:
    to = partial(routes.CHANGE_SEAT, record, rider.id)
    drivers = lineup.possible_drivers(record.value, rider)
    options = [
        Option(f"Ride with {p.name}", to(str(p.id))) for p in drivers if p.id != rider.driver
    ]
    options += [Option("Drive", to("own"))] if rider.driver is not None else []
    rows = buttons_or_menu("Change seats", options)
    if rider.driver is None:
        rows.append([Button(f"Maneuverability {letter}", to(letter)) for letter in RATINGS])
    return private_card(
        "A passenger takes Pressure or Spotter, and shares the driver's Tolls.", rows
    )


def ask_for_whom(able: Mapping[int, Participant | Place], link: Callable[[int], str]) -> Card:
    names = {link(id): who.name for id, who in able.items()}
    return ask_whom("That is a player's move. Make it for whom?", names, "For whom?")


def ask_declaration(record: ChaseRecord, who: Participant, sheets: Sheets, *, gambit: bool) -> Card:
    chase = record.value
    layer, edge = chase.layer(who.side), turns.edge_for(chase, who, gambit=gambit)

    def button(label: str, role: Role, skill: Skill) -> Button:
        if who.id in sheets:
            label += f" {pair_name(with_edge(turns.pair_for(who, sheets, skill), edge))}"
        return Button(label, routes.DECLARE(record, who.id, role, skill, gambit), "blue")

    others = [role for role in turns.roles_for(who) if gambit and role is not Role.PRESSURE]
    rows = [
        [button(role.title(), role, *role.skills(layer)) for role in others],
        [
            button(f"{'Pressure: ' * gambit}{skill.label}", Role.PRESSURE, skill)
            for skill in Role.PRESSURE.skills(layer)
        ],
    ]
    cost = f"moves LEAD, and costs {format_halves(chase.collateral_rate)} Collateral."
    said = f"How does {who.name} press? Each success {cost}"
    if gambit:
        cancelled = ", which their advantage cancels" * (edge >= 0)
        said = (
            f"{who.name}'s one Gambit rolls at disadvantage{cancelled}. "
            "Success doubles it; failure is the end of their chase."
        )
    return private_card(said, rows)


def confirm_early_role(record: ChaseRecord, who: Participant, declared: Declaration) -> Card:
    role = f"{declared.role.title()}{' Gambit' * declared.gambit}"
    said = (
        f"The prey rolls first. {who.name}'s {role} is rolled once they are done. "
        "Until then, another role on the tracker replaces it."
    )
    return private_card(said, [[Button("Take it back", routes.WITHDRAW(record, who.id))]])


def ask_push(name: str, rolled: Roll, link: Callable[[str], str]) -> Card:
    said = f"{name} has {rolled}. A push rerolls each 2–5, and then every 1 costs a point."
    return private_card(said, [push_buttons(rolled, link)])


def spend_label(chase: Chase, spend: Spend) -> str:
    if spend.ally is None:
        remove = f"Remove {format_halves(chase.collateral_rate)} Collateral"
        return "Reveal the next rung" if spend.what == "reveal" else remove
    ally = chase.participant(spend.ally)
    if spend.what == "negate":
        return f"Negate {ally.name}'s Toll"
    spare = turns.existing_advantage(chase, ally)
    return f"Offset a Gambit by {ally.name}" if spare else f"Advantage for {ally.name}"


def ask_spend(record: ChaseRecord, spotter: Participant, house: HouseRules) -> Card:
    chase = record.value
    left = chase.turn(spotter.id).unspent
    options = [
        Option(
            spend_label(chase, spend),
            routes.SPEND_SUCCESS(record, spotter.id, left, _encode_spend(spend)),
        )
        for spend in turns.possible_spends(chase, spotter, house)
    ]
    said = f"{spotter.name} has {successes(left)} to spend. Leftovers remove Collateral."
    return private_card(said, buttons_or_menu("Spend a success", options))


def _encode_spend(spend: Spend) -> str:
    return f"{spend.what}={'' if spend.ally is None else spend.ally}"


def decode_spend(choice: str) -> Spend:
    what: Any
    what, _, ally = choice.partition("=")
    return Spend(what, int(ally) if ally else None)
