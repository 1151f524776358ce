"""The tracker: the whole chase on one card."""

from bot.registry import View
from bot.table import Table
from bot.ui.card import Card
from bot.ui.markup import bold, plain
from cogs.rundown.cards import buttons
from cogs.rundown.cards.words import collateral, halves_in_words, turn_in_words
from cogs.rundown.records import CHASE, Running, as_it_stands, house_rules, sheets_of
from rules.rundown import round as rounds
from rules.rundown import turn
from rules.rundown.chase import GHOST_LEAD, SIDES, Chase, HouseRules, Participant
from rules.rundown.dice import pair_name
from rules.rundown.ladder import RUNGS, Side, Terrain
from rules.rundown.turn import Sheets
from rules.text import clip, listing, signed

_LAYERS = {Terrain.FOOT: "on foot", Terrain.VEHICLE: "in vehicles", Terrain.SPINNER: "in spinners"}


def _participant(chase: Chase, participant: Participant, sheets: Sheets, crowd: int) -> str:
    name = bold(clip(participant.name, 60 if crowd <= 8 else 24))
    if participant.gone:
        return f"{name} · out: {participant.gone}"
    played = chase.turn(participant.id)
    parts = [turn_in_words(chase, participant)] if chase.phase == "round" else []
    if participant.driver is not None:
        parts.append(f"rides with {plain(clip(chase.driver_of(participant).name, 24))}")
    elif played.role is None:
        parts.append(
            pair_name(turn.pair_for(participant, sheets, chase.layer(participant.side).skill))
        )
    fate = ", to be lost" if played.lost_bank else ", to be spent" * played.spends_bank
    extras = {
        f"{played.unspent} to spend": played.unspent,
        "out at resolution": played.gambit and played.failed,
        "misses the next round": played.lost_bank and not played.gambit,
        f"bank {participant.bank}{fate}": participant.bank
        and not rounds.bank_spent(chase, participant),
        "edge": participant.edge,
        "advantage": participant.advantage,
        "Gambit used": participant.gambit_used and not played.gambit,
    }
    return " · ".join(
        filter(None, [name, *parts, *(text for text, shown in extras.items() if shown)])
    )


def _rungs(chase: Chase) -> list[str]:
    """This round's rung, and any that a Spotter has revealed."""
    marks = chase.rung.marks
    if chase.rung.toll:
        skills = sorted({turn.toll_skill(chase, side).label for side in SIDES})
        marks[0] = f"Toll ({listing(skills, 'or')})"
    ahead = enumerate(chase.ladder.rungs[chase.round : chase.revealed], chase.round + 1)
    return [
        plain(chase.rung.obstacle),
        f"**{' · '.join(marks) or 'No Toll or Tilt'}**",
        *(" · ".join((f"Rung {n}: {plain(rung.obstacle)}", *rung.marks)) for n, rung in ahead),
    ]


def _track(lead: int) -> str:
    return f"ENGAGED {'· ' * lead}◆ {'· ' * (GHOST_LEAD - lead)}GHOST"


def _side(chase: Chase, side: Side, sheets: Sheets) -> tuple[str, str]:
    shown = [p for p in chase.participants if p.side is side and p.gone not in ("left", "removed")]
    total = f" · total {rounds.side_total(chase, side)}" if chase.turns else ""
    lines = [_participant(chase, p, sheets, len(chase.present())) for p in shown]
    return f"{side.title()}{total}", "\n".join(lines) or "Nobody yet."


def _next_step(chase: Chase, house: HouseRules) -> tuple[str, str]:
    if chase.phase == "setup":
        return "Next", "Tap Join. Waiting for the GM to begin."
    if side := chase.deserted:
        return f"No {side} left", f"Waiting for the GM to confirm {rounds.natural_ending(chase)}."
    if chase.phase == "between" and chase.round < RUNGS:
        return "Next", "Waiting for the GM to go on."
    if chase.phase == "between":
        tick = "Overtime ticks LEAD down by 1, and doubles Collateral."
        if chase.lead == 1:
            tick = "**Overtime would tick LEAD to 0: ENGAGED at once.**"
        return "End, or overtime?", f"{tick} Waiting for the GM."
    due = listing(bold(clip(participant.name, 24)) for participant in chase.due)
    waiting = f"Waiting for {due or 'the GM to resolve'}."
    if not chase.turns:
        return "Next", waiting
    net, lead = signed(rounds.net(chase)), rounds.next_lead(chase, house)
    halves = rounds.next_halves(chase)
    bill = f", Collateral {halves_in_words(halves)}" if halves != chase.halves else ""
    return f"Net so far {net} → LEAD {lead}{bill}", waiting


async def draw(table: Table, record: Running) -> Card:
    record = await as_it_stands(table, record)
    chase = record.value
    if chase.phase == "ended":
        return Card(f"This chase has ended: {chase.ending or 'called off'}", tone="muted")
    sheets = await sheets_of(table, chase)
    when = {
        "setup": "Ready to start",
        "between": f"After round {chase.round}",
        "round": f"Round {chase.round}{', overtime' if chase.overtime else f' of {RUNGS}'}",
    }[chase.phase]
    heading = f"Chase {_LAYERS[chase.terrain]}"
    if chase.prey_terrain is not chase.terrain:
        heading += f", prey {_LAYERS[chase.prey_terrain]}"
    return Card(
        f"LEAD {chase.lead} · {when}",
        [_track(chase.lead), collateral(chase), *(_rungs(chase) if chase.phase == "round" else ())],
        [*(_side(chase, side, sheets) for side in SIDES), _next_step(chase, house_rules(table))],
        buttons.rows(record),
        heading,
        tone="waiting",
        ping=[p.user for p in chase.awaited() if p.user not in (0, table.actor.user)],
    )


VIEW = View(CHASE, draw, keep=lambda record: record.value.phase != "ended")
