"""Rolls, Collateral and turns as messages, for cards and the log."""

from rules.rundown import rounds
from rules.rundown.chase import COLLATERAL_CAP, Chase
from rules.rundown.dice import Roll
from rules.rundown.participant import Declaration, Participant, Role, Spend, Turn
from rules.text import Argument, Text, join, plural, say, shorten

EDGE_NAMES = {1: say("Advantage"), 0: say("Neither"), -1: say("Disadvantage")}


def with_working(said: Argument, roll: Roll) -> Text:
    """Returns words on a roll, and then the circumstances that bore on it."""
    return join("; ", [said, *roll.working])


def describe_result(roll: Roll, needed: int = 1) -> Text:
    if roll.successes >= needed:
        return plural(roll.successes, "Success · {n} success", "Success · {n} successes")
    return plural(roll.successes, "Failure · {n} success", "Failure · {n} successes")


def format_halves(halves: int) -> str:
    return f"{halves // 2 or ''}½" if halves % 2 else str(halves // 2)


def describe_halves(halves: int) -> Text:
    return say("Collateral {points}", points=format_halves(halves))


def describe_collateral(chase: Chase) -> Text:
    band, _ = chase.collateral_band
    return say(
        "Collateral {points}/{cap} ({band})",
        points=format_halves(chase.halves),
        cap=COLLATERAL_CAP,
        band=join(", ", [band, say("severe") if chase.severe and chase.halves else ""]),
    )


def host_name(chase: Chase) -> Text:
    """Returns the name of whoever runs the chase."""
    return shorten(chase.host.name, 32) if chase.host else say("the GM")


def _describe_role_roll(chase: Chase, turn: Turn, role: Role) -> Text:
    taken = Declaration(role, gambit=turn.gambit).text
    if role is Role.PRESSURE and turn.roll and turn.roll.skill in role.skills(chase.terrain):
        taken = say("{role} by {skill}", role=taken, skill=turn.roll.skill)
    return plural(
        turn.successes,
        "{role}, {n} success ({dice})",
        "{role}, {n} successes ({dice})",
        role=taken,
        dice=with_working(turn.roll, turn.roll)
        if turn.roll and turn.corrected is None
        else say("corrected"),
    )


def _describe_toll(chase: Chase, participant: Participant) -> Text:
    turn = chase.turn(participant.id)
    if turn.covered:
        negated = chase.spotters_who_bought(Spend("negate", participant.id))
        return say("Toll negated") if negated else say("Toll waived")
    if turn.toll and turn.toll.successes:
        return say("Toll passed ({faces})", faces=with_working(turn.toll.faces, turn.toll))
    if turn.toll:
        return say("Toll failed ({faces})", faces=with_working(turn.toll.faces, turn.toll))
    if participant.driver is None or not chase.toll_failed(participant):
        return ""
    rolled = chase.turn(participant.driver).toll
    return say("their driver failed the Toll") if rolled else say("their driver is Broken")


def describe_turn(chase: Chase, participant: Participant) -> Text:
    """Returns what a participant has rolled this round, or why they have not."""
    turn = chase.turn(participant.id)
    parts = [_describe_role_roll(chase, turn, turn.role)] if turn.role else []
    parts.append(_describe_toll(chase, participant))
    if spent := rounds.bank_spent(chase, participant):
        parts.append(say("spends a bank of {n}", n=spent))
    if turn.early and participant in chase.awaited():
        parts.append(say("has declared"))
    if turn.skipped:
        parts.append(say("skipped"))
    if participant.out_in_round == chase.round > 0:
        parts.append(say("out this round"))
    return join(" · ", [*parts, *turn.push_costs])
