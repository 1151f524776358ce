"""The private prompts behind the buttons of chases and rolls."""

from collections.abc import Callable, Mapping, Sequence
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
from rules.circumstances.modifiers import total
from rules.rundown import lineup, turns
from rules.rundown.chase import Chase, HouseRules
from rules.rundown.dice import RATINGS, Roll, Skill, pair_name, parse_pair, with_edge
from rules.rundown.effects import EDGE
from rules.rundown.participant import Declaration, Participant, Role, Spend
from rules.rundown.turns import Sheets
from rules.text import Text, join, labelled, plural, say, sentences


def ask_ratings(link: Callable[[str], str], *, lasting: bool = False) -> Card:
    """Asks for two ratings, for one roll or, if `lasting`, for a whole chase."""
    pairs = ["+".join(pair) for pair in combinations_with_replacement(RATINGS, 2)]
    options = [Option(p, link(p), pair_name(parse_pair(p))) for p in pairs]
    said = sentences(
        say("You have no Blade Runner sheet."),
        say("Pick two ratings to use for every roll.")
        if lasting
        else say("Pick two ratings to use for this roll."),
    )
    return private_card(said, [menu(say("Your two ratings"), options)])


def ask_seat(record: ChaseRecord, rider: Participant) -> Card:
    to = partial(routes.CHANGE_SEAT, record, rider.id)
    drivers = lineup.possible_drivers(record.value, rider)
    options = [
        Option(say("Ride with {driver}", driver=p.name), to(str(p.id)))
        for p in drivers
        if p.id != rider.driver
    ]
    options += [Option(say("Drive"), to("own"))] if rider.driver is not None else []
    rows = buttons_or_menu(say("Change seats"), options)
    if rider.driver is None:
        rows.append(
            [
                Button(say("Maneuverability {rating}", rating=letter), to(letter))
                for letter in RATINGS
            ]
        )
    return private_card(
        say("A passenger takes Pressure or Spotter, and shares the driver's Tolls."), rows
    )


def ask_for_whom(able: Mapping[int, Participant | Place], link: Callable[[int], str]) -> Card:
    names = {link(id): who.name for id, who in able.items()}
    return ask_whom(say("That is a player's move. Make it for whom?"), names, say("For whom?"))


def role_buttons(record: ChaseRecord, awaited: Sequence[Participant]) -> list[Button]:
    """Returns a button for each role, and the Gambit, that any of them could take."""
    roles = [
        Button(role.text, routes.ROLE(record, role), "green" if role is Role.RUNNER else "blue")
        for role in Role
        if any(role in turns.roles_for(participant) for participant in awaited)
    ]
    if any(not participant.gambit_used for participant in awaited):
        roles.append(Button(say("Gambit…"), routes.ROLE(record, "gambit"), "red"))
    return roles


def ask_declaration(record: ChaseRecord, who: Participant, sheets: Sheets, *, gambit: bool) -> Card:
    chase = record.value
    layer, edge = chase.layer(who.side), turns.edge_for(chase, who, gambit=gambit)
    edge += total(who.modifiers, EDGE)

    def button(label: Text, role: Role, skill: Skill) -> Button:
        if who.id in sheets:
            dice = with_edge(turns.pair_for(who, sheets, skill), edge)
            label = join(" ", [label, pair_name(dice)])
        return Button(label, routes.DECLARE(record, who.id, role, skill, gambit), "blue")

    others = [role for role in turns.roles_for(who) if gambit and role is not Role.PRESSURE]
    rows = [
        [button(role.text, role, *role.skills(layer)) for role in others],
        [
            button(labelled(Role.PRESSURE if gambit else "", skill), Role.PRESSURE, skill)
            for skill in Role.PRESSURE.skills(layer)
        ],
    ]
    if not gambit:
        said = say(
            "How does {who} press? Each success moves LEAD, and costs {points} Collateral.",
            who=who,
            points=format_halves(chase.collateral_rate),
        )
        return private_card(said, rows)
    said = say("{who}'s one Gambit rolls at disadvantage.", who=who)
    if edge >= 0:
        said = say(
            "{who}'s one Gambit rolls at disadvantage, which their advantage cancels.", who=who
        )
    stakes = say("Success doubles it; failure is the end of their chase.")
    return private_card(sentences(said, stakes), rows)


def confirm_early_role(record: ChaseRecord, who: Participant, declared: Declaration) -> Card:
    said = say(
        "The prey rolls first. {who}'s {role} is rolled once they are done. "
        "Until then, another role on the tracker replaces it.",
        who=who,
        role=declared,
    )
    return private_card(said, [[Button(say("Take it back"), routes.WITHDRAW(record, who.id))]])


def ask_push(name: str, rolled: Roll, link: Callable[[str], str]) -> Card:
    said = say(
        "{who} has {roll}. A push rerolls each 2–5, and then every 1 costs a point.",
        who=name,
        roll=rolled,
    )
    return private_card(said, [push_buttons(rolled, link)])


def spend_label(chase: Chase, spend: Spend) -> Text:
    if spend.ally is None:
        remove = say("Remove {points} Collateral", points=format_halves(chase.collateral_rate))
        return say("Reveal the next rung") if spend.what == "reveal" else remove
    ally = chase.participant(spend.ally)
    if spend.what == "negate":
        return say("Negate {who}'s Toll", who=ally)
    if turns.existing_advantage(chase, ally):
        return say("Offset a Gambit by {who}", who=ally.name)
    return say("Advantage for {who}", who=ally.name)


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
    said = plural(
        left,
        "{who} has {n} success to spend. Leftovers remove Collateral.",
        "{who} has {n} successes to spend. Leftovers remove Collateral.",
        who=spotter,
    )
    return private_card(said, buttons_or_menu(say("Spend a success"), options))


def _encode_spend(spend: Spend) -> str:
    return f"{spend.what}={'' if spend.ally is None else spend.ally}"


def decode_spend(choice: str) -> Spend:
    what: Any
    what, _, ally = choice.partition("=")
    return Spend(what, int(ally) if ally else None)
