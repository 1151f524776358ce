"""The words on a chase's tracker: its heading, the rung, the two sides, and what comes next."""

from collections.abc import Iterator

from bot.ui.markup import bold
from cogs.rundown.wording import describe_halves, describe_turn, host_name
from rules.rundown import early_roles, rounds, turns
from rules.rundown.chase import SIDES, Chase, HouseRules
from rules.rundown.dice import pair_name
from rules.rundown.ladder import RUNGS, Side, Terrain
from rules.rundown.ladder_text import obstacle_text
from rules.rundown.participant import CHOSEN_EXITS, Participant
from rules.rundown.turns import Sheets
from rules.text import Term, Text, join, listing, say, sentences, shorten

_LAYERS = {
    Terrain.FOOT: say("Chase on foot"),
    Terrain.VEHICLE: say("Chase in vehicles"),
    Terrain.SPINNER: say("Chase in spinners"),
}
_PREY_LAYERS = {
    Terrain.FOOT: say("prey on foot"),
    Terrain.VEHICLE: say("prey in vehicles"),
    Terrain.SPINNER: say("prey in spinners"),
}
_NEXT = say("heading\x04Next")


def heading(chase: Chase) -> Text:
    mixed = chase.prey_terrain is not chase.terrain
    return join(", ", [_LAYERS[chase.terrain], _PREY_LAYERS[chase.prey_terrain] if mixed else ""])


def title(chase: Chase) -> Text:
    if chase.phase == "setup":
        when = say("Ready to start")
    elif chase.phase == "between":
        when = say("After round {n}", n=chase.round)
    elif chase.overtime:
        when = say("Round {n}, overtime", n=chase.round)
    else:
        when = say("Round {n} of {all}", n=chase.round, all=RUNGS)
    return join(" · ", [say("LEAD {lead}", lead=chase.lead), when])


def rung_lines(chase: Chase) -> Iterator[Text]:
    """Yields the lines for this round's rung, and any that a Spotter has revealed."""
    marks = chase.rung.marks
    if chase.rung.toll:
        skills = sorted({turns.toll_skill(chase, side) for side in SIDES})
        marks[0] = say("Toll ({skills})", skills=listing(skills, "or"))
    yield obstacle_text(chase.rung.obstacle)
    yield bold(join(" · ", marks) or say("No Toll or Tilt"))
    for n, rung in enumerate(chase.ladder.rungs[chase.round : chase.revealed], chase.round + 1):
        ahead = say("Rung {n}: {obstacle}", n=n, obstacle=obstacle_text(rung.obstacle))
        yield join(" · ", [ahead, *rung.marks])


def _describe_bank(chase: Chase, who: Participant) -> Text:
    turn = chase.turn(who.id)
    if turn.lost_bank:
        return say("bank {n}, to be lost", n=who.bank)
    if turn.spends_bank:
        return say("bank {n}, to be spent", n=who.bank)
    return say("bank {n}", n=who.bank)


def _extras(chase: Chase, who: Participant) -> Iterator[Text]:
    """Yields what a participant holds, and what is in store for them."""
    turn = chase.turn(who.id)
    if turn.unspent:
        yield say("{n} to spend", n=turn.unspent)
    if who.broken and not any(sum(roll.paid) for roll in (turn.toll, turn.roll) if roll):
        yield say("Broken")
    if who.broken or (turn.gambit and turn.failed):
        yield say("out at resolution")
    if turn.lost_bank and not turn.gambit:
        yield say("misses the next round")
    if who.bank and not rounds.bank_spent(chase, who):
        yield _describe_bank(chase, who)
    if who.edge:
        yield say("edge")
    if who.advantage:
        yield say("advantage")
    if who.gambit_used and not turn.gambit:
        yield say("Gambit used")


def _participant_line(chase: Chase, who: Participant, sheets: Sheets) -> Text:
    name = bold(shorten(who.name, 60 if len(chase.present()) <= 8 else 24))
    if who.gone:
        return join(" · ", [name, say("out: {why}", why=Term(who.gone))])
    parts = [describe_turn(chase, who)] if chase.phase == "round" else []
    if who.driver is not None:
        parts.append(say("rides with {driver}", driver=shorten(chase.driver_of(who).name, 24)))
    elif chase.turn(who.id).role is None:
        parts.append(pair_name(turns.pair_for(who, sheets, chase.layer(who.side).skill)))
    return join(" · ", [name, *parts, *_extras(chase, who)])


def side_field(chase: Chase, side: Side, sheets: Sheets) -> tuple[Text, Text]:
    shown = [p for p in chase.participants if p.side is side and p.gone not in CHOSEN_EXITS]
    total = say("total {n}", n=rounds.side_total(chase, side)) if chase.turns else ""
    lines = join("\n", (_participant_line(chase, who, sheets) for who in shown))
    return join(" · ", [side.heading, total]), lines or say("Nobody yet.")


def awaited_now(chase: Chase) -> tuple[list[Participant], list[Participant]]:
    """Returns those who must take a role, and the prey who must push or keep."""
    due = [p for p in chase.due if not chase.turn(p.id).early]
    return due, early_roles.prey_yet_to_keep(chase)


def _describe_waiting(chase: Chase) -> Text:
    due, holding = (listing(bold(shorten(p.name, 24)) for p in ps) for ps in awaited_now(chase))
    if holding and due:
        return say(
            "Waiting for {names} to push or keep, and for {others}.", names=holding, others=due
        )
    if holding:
        return say("Waiting for {names} to push or keep.", names=holding)
    if due:
        return say("Waiting for {names}.", names=due)
    return say("Waiting for {host} to resolve.", host=host_name(chase))


def _describe_options(chase: Chase, house: HouseRules) -> Iterator[Text]:
    """Yields what Resolve would cut off: a push of a failed Toll, or successes to spend."""
    asked = early_roles.prey_yet_to_keep(chase)
    for who in chase.present():
        name = shorten(who.text, 24)
        if chase.toll_failed(who) and turns.can_push(chase, who) and who not in asked:
            yield say("{who} can still push the Toll.", who=name)
        if turns.can_spend(chase, who, house):
            yield say("{who} can still spend.", who=name)


def next_step_field(chase: Chase, house: HouseRules) -> tuple[Text, Text]:
    host = host_name(chase)
    if chase.phase == "setup":
        return _NEXT, say("Tap Join. Waiting for {host} to begin.", host=host)
    if side := chase.empty_side:
        ending = rounds.natural_ending(chase)
        confirm = say("Waiting for {host} to confirm {ending}.", host=host, ending=ending)
        return say("No prey left") if side is Side.PREY else say("No pursuers left"), confirm
    if chase.phase == "between" and chase.round < RUNGS:
        return _NEXT, say("Waiting for {host} to go on.", host=host)
    if chase.phase == "between":
        tick = say("Overtime ticks LEAD down by 1, and doubles Collateral.")
        if chase.lead == 1:
            tick = say("**Overtime would tick LEAD to 0: ENGAGED at once.**")
        return say("End, or overtime?"), sentences(tick, say("Waiting for {names}.", names=host))
    waiting = sentences(_describe_waiting(chase), *_describe_options(chase, house))
    if any(p.user and not chase.turn(p.id).early for p in chase.awaited() if p not in chase.due):
        waiting = sentences(waiting, say("Pursuers can declare now."))
    if not any(chase.has_rolled(id) or each.spends_bank for id, each in chase.turns.items()):
        return _NEXT, waiting
    lead, halves = rounds.next_lead(chase, house), rounds.next_halves(chase)
    net = say("Net so far {net:+} → LEAD {lead}", net=rounds.net(chase), lead=lead)
    return join(", ", [net, describe_halves(halves) if halves != chase.halves else ""]), waiting
