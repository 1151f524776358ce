"""The tracker: the whole chase on one card, with a button for each next step."""

from bot.registry import View
from bot.table import Table
from bot.ui.card import Button, Card, Row, press
from bot.ui.markup import bold, mention, plain
from cogs.rundown.records import CHASE, Running, house_rules, sheets_of, stamp
from rules.rundown import lineup, turn
from rules.rundown import round as rounds
from rules.rundown.chase import (
    COLLATERAL_CAP,
    GHOST_LEAD,
    LAST_ROUND,
    Chase,
    HouseRules,
    Participant,
    Role,
)
from rules.rundown.dice import pair_name
from rules.rundown.ladder import RUNGS, Rung, Side, Terrain
from rules.rundown.turn import Sheets
from rules.text import clip, listing, signed, successes

_LAYERS = {Terrain.FOOT: "on foot", Terrain.VEHICLE: "in vehicles", Terrain.SPINNER: "in spinners"}


def link(route: str, record: Running, *args: object) -> str:
    return press(route, record, stamp(record), *args)


def halves_in_words(halves: int) -> str:
    return f"{halves // 2 or ''}½" if halves % 2 else str(halves // 2)


def collateral(chase: Chase) -> str:
    severe = ", severe" if chase.severe and chase.halves else ""
    return f"Collateral {halves_in_words(chase.halves)}/{COLLATERAL_CAP} ({chase.bill[0]}{severe})"


def turn_in_words(chase: Chase, participant: Participant) -> str:
    """What someone has rolled this round, or why they have not."""
    played, parts = chase.turn(participant.id), []
    if played.role:
        gambit = " Gambit" if played.gambit else ""
        dice = f"{played.roll.skill.label}: {played.roll}" if played.roll else ""
        dice = dice if played.corrected is None else "corrected"
        parts.append(f"{played.role.title()}{gambit}, {successes(played.successes)} ({dice})")
    if played.covered:
        parts.append("Toll negated")
    elif played.toll:
        parts.append(f"Toll {'passed' if played.toll.successes else 'failed'} ({played.toll})")
    elif chase.toll_failed(participant):
        parts.append("their driver failed the Toll")
    if spent := rounds.bank_spent(chase, participant):
        parts.append(f"spends a bank of {spent}")
    if played.skipped:
        parts.append("skipped")
    if participant.out_in_round == chase.round > 0:
        parts.append("out this round")
    return " · ".join([*parts, *(cost.rstrip(".") for cost in played.costs)])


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
    extras = {
        f"{played.unspent} to spend": played.unspent,
        "out at resolution": played.gambit and played.failed,
        "misses the next round": played.role is Role.CUTTER and played.failed and not played.gambit,
        f"bank {participant.bank}{', to be spent' * played.spends_bank}": participant.bank
        and not rounds.bank_spent(chase, participant),
        "edge": participant.edge,
        "advantage": participant.advantage,
        "Gambit used": participant.gambit_used and not played.gambit,
    }
    return " · ".join(
        filter(None, [name, *parts, *(text for text, shown in extras.items() if shown)])
    )


def _rung(rung: Rung, chase: Chase) -> str:
    skills = {turn.toll_skill(chase, side).label for side in Side} if rung is chase.rung else set()
    marks = [
        f"Toll ({listing(sorted(skills), 'or')})" if skills and m.startswith("Toll") else m
        for m in rung.marks
    ]
    return f"{plain(rung.obstacle)}\n**{' · '.join(marks) or 'No Toll or Tilt'}**"


def _track(lead: int) -> str:
    cells = "".join("◆" if at == lead else "◦" for at in range(GHOST_LEAD + 1))
    return f"ENGAGED {' '.join(cells)} GHOST"


def _next_step(record: Running, house: HouseRules) -> list[str]:
    chase = record.value
    runner = mention(record.owner) if record.owner else "a GM"
    if chase.phase == "setup":
        return [f"Tap Join. Waiting for {runner} to begin."]
    if side := chase.deserted:
        return [
            f"No {side} left. Waiting for {runner} to confirm **{rounds.natural_ending(chase)}**."
        ]
    if chase.phase == "between":
        if chase.round < RUNGS:
            return [f"Waiting for {runner} to go on."]
        tick = "**Overtime would tick LEAD to 0: ENGAGED at once.**" if chase.lead == 1 else ""
        tick = tick or "Overtime ticks LEAD down by 1, and doubles Collateral."
        return [tick, f"Waiting for {runner} to end the chase or call overtime."]
    lines = []
    if chase.turns:
        halves = rounds.next_halves(chase)
        bill = f", Collateral {halves_in_words(halves)}" if halves != chase.halves else ""
        net, lead = signed(rounds.net(chase)), rounds.next_lead(chase, house)
        lines.append(f"**Net so far {net}** → LEAD {lead}{bill}")
    due = [
        f"{plain(clip(p.name, 24))} ({mention(p.user) if p.user else runner})" for p in chase.due
    ]
    return [*lines, f"Waiting for {listing(due) if due else f'{runner} to resolve'}."]


def _rows(record: Running) -> list[Row]:
    chase, sides = record.value, lineup.open_sides(record.value)
    joins = [
        Button(
            "Join" if len(sides) == 1 else f"Join {side}",
            link("rd.join", record, side),
            "green" if chase.phase == "setup" else "grey",
        )
        for side in sides
    ]
    driven = any(chase.layer(p.side) is not Terrain.FOOT and not p.npc for p in chase.present())
    seats = [Button("Vehicle…", link("rd.seat", record))] if driven else []
    correct = Button("Correct…", link("rd.panel", record))
    if chase.phase == "setup":
        players = any(participant.user for participant in chase.present())
        leave = [Button("Leave", link("rd.leave", record))] if players else []
        begin = [] if chase.deserted else [Button("Begin", link("rd.next", record), "blue")]
        return [[*joins, *seats, *leave], [*begin, correct]]
    if chase.deserted or chase.phase == "between":
        steps = [Button(f"End: {rounds.natural_ending(chase)}", link("rd.end", record), "red")]
        if not chase.deserted and chase.round < LAST_ROUND:
            label, route = (
                ("Overtime", "rd.overtime") if chase.round >= RUNGS else ("Next round", "rd.next")
            )
            steps.append(Button(label, link(route, record), "blue"))
        return [[*steps, correct], joins if chase.deserted else []]
    due, present = chase.due, chase.present()
    roles = [
        Button(
            role.title(), link("rd.role", record, role), "green" if role is Role.RUNNER else "blue"
        )
        for role in Role
        if any(role in turn.roles_for(participant) for participant in due)
    ]
    if any(not participant.gambit_used for participant in due):
        roles.append(Button("Gambit…", link("rd.role", record, "gambit"), "red"))
    extras = {
        ("Push", "rd.push"): any(turn.can_push(chase, p) for p in present),
        ("Spend successes…", "rd.spend"): any(chase.turn(p.id).unspent for p in present),
        ("Spend bank", "rd.bank"): any(turn.can_spend_bank(chase, p) for p in present),
    }
    follow_ups = [Button(label, link(route, record)) for (label, route), on in extras.items() if on]
    resolve = Button("Resolve", link("rd.next", record), "grey" if due else "blue")
    return [roles, follow_ups, [resolve, correct, *joins, *seats]]


async def draw(table: Table, record: Running) -> Card:
    chase = record.value
    if chase.phase == "ended":
        return Card(f"This chase has ended: {chase.ending or 'called off'}", tone="muted")
    sheets = await sheets_of(table, chase)
    lines = [_track(chase.lead), collateral(chase)]
    if chase.phase == "round":
        lines += ["", _rung(chase.rung, chase)]
        for ahead in range(chase.round, chase.revealed):
            lines.append(
                f"-# Rung {ahead + 1}: {plain(str(chase.ladder.rungs[ahead]).replace(' |', ' ·'))}"
            )
    for side in Side:
        shown = [
            p for p in chase.participants if p.side is side and p.gone not in ("left", "removed")
        ]
        total = f" · total {rounds.side_total(chase, side)}" if chase.turns else ""
        lines.append(f"\n__{side.title()}__{total}")
        lines += [_participant(chase, p, sheets, len(chase.present())) for p in shown] or [
            "Nobody yet."
        ]
    lines += ["", *_next_step(record, house_rules(table))]
    when = {
        "setup": "Ready to start",
        "between": f"After round {chase.round}",
        "round": f"Round {chase.round}{', overtime' if chase.overtime else f' of {RUNGS}'}",
    }[chase.phase]
    heading = f"Chase {_LAYERS[chase.terrain]}"
    if chase.prey_terrain is not chase.terrain:
        heading += f", prey {_LAYERS[chase.prey_terrain]}"
    ping = [p.user for p in chase.awaited() if p.user not in (0, table.actor.user)]
    return Card(
        f"LEAD {chase.lead} · {when}", lines, (), _rows(record), heading, tone="waiting", ping=ping
    )


VIEW = View(CHASE, draw, keep=lambda record: record.value.phase != "ended")
