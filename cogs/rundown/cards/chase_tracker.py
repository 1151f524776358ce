"""The tracker: the whole chase on one card, with a button for each step that can be taken."""

from bot.table import Table
from bot.ui.card import Button, Card, Row, Style
from bot.ui.markup import bold, plain
from bot.views import View, Wait
from cogs.rundown import routes
from cogs.rundown.cards import chase_pictures
from cogs.rundown.chase_store import load_sheets, sync_with_sheets
from cogs.rundown.records import CHASE, ChaseRecord, house_rules
from cogs.rundown.wording import describe_collateral, describe_turn, format_halves, host_name
from rules.rundown import early_roles, lineup, rounds, turns
from rules.rundown.chase import LAST_ROUND, SIDES, Chase, HouseRules
from rules.rundown.dice import pair_name
from rules.rundown.ladder import RUNGS, Side, Terrain
from rules.rundown.participant import CHOSEN_EXITS, Participant, Role
from rules.rundown.turns import Sheets
from rules.text import clip, listing, signed

_LAYERS = {Terrain.FOOT: "on foot", Terrain.VEHICLE: "in vehicles", Terrain.SPINNER: "in spinners"}


def _participant_line(
    chase: Chase, participant: Participant, sheets: Sheets, headcount: int
) -> str:
    name = bold(clip(participant.name, 60 if headcount <= 8 else 24))
    if participant.gone:
        return f"{name} · out: {participant.gone}"
    turn = chase.turn(participant.id)
    parts = [describe_turn(chase, participant)] if chase.phase == "round" else []
    if participant.driver is not None:
        parts.append(f"rides with {plain(clip(chase.driver_of(participant).name, 24))}")
    elif turn.role is None:
        parts.append(
            pair_name(turns.pair_for(participant, sheets, chase.layer(participant.side).skill))
        )
    broken = participant.id in sheets and sheets[participant.id].broken
    fate = ", to be lost" if turn.lost_bank else ", to be spent" * turn.spends_bank
    extras = {
        f"{turn.unspent} to spend": turn.unspent,
        "Broken": broken and not any(sum(r.paid) for r in (turn.toll, turn.roll) if r),
        "out at resolution": (turn.gambit and turn.failed) or broken,
        "misses the next round": turn.lost_bank and not turn.gambit,
        f"bank {participant.bank}{fate}": participant.bank
        and not rounds.bank_spent(chase, participant),
        "edge": participant.edge,
        "advantage": participant.advantage,
        "Gambit used": participant.gambit_used and not turn.gambit,
    }
    return " · ".join(
        filter(None, [name, *parts, *(text for text, shown in extras.items() if shown)])
    )


def _rung_lines(chase: Chase) -> list[str]:
    """Returns the lines for this round's rung, and any that a Spotter has revealed."""
    marks = chase.rung.marks
    if chase.rung.toll:
        skills = sorted({turns.toll_skill(chase, side).label for side in SIDES})
        marks[0] = f"Toll ({listing(skills, 'or')})"
    ahead = enumerate(chase.ladder.rungs[chase.round : chase.revealed], chase.round + 1)
    return [
        plain(chase.rung.obstacle),
        f"**{' · '.join(marks) or 'No Toll or Tilt'}**",
        *(" · ".join((f"Rung {n}: {plain(rung.obstacle)}", *rung.marks)) for n, rung in ahead),
    ]


def _side_field(chase: Chase, side: Side, sheets: Sheets) -> tuple[str, str]:
    shown = [p for p in chase.participants if p.side is side and p.gone not in CHOSEN_EXITS]
    total = f" · total {rounds.side_total(chase, side)}" if chase.turns else ""
    lines = [_participant_line(chase, p, sheets, len(chase.present())) for p in shown]
    return f"{side.title()}{total}", "\n".join(lines) or "Nobody yet."


def _awaited_now(chase: Chase, sheets: Sheets) -> tuple[list[Participant], list[Participant]]:
    """Returns those who must take a role, and the prey who must push or keep."""
    return [p for p in chase.due if not chase.turn(p.id).early], early_roles.prey_yet_to_keep(
        chase, sheets
    )


def _next_step_field(chase: Chase, sheets: Sheets, house: HouseRules) -> tuple[str, str]:
    host = plain(host_name(chase))
    if chase.phase == "setup":
        return "Next", f"Tap Join. Waiting for {host} to begin."
    if side := chase.empty_side:
        return f"No {side} left", f"Waiting for {host} to confirm {rounds.natural_ending(chase)}."
    if chase.phase == "between" and chase.round < RUNGS:
        return "Next", f"Waiting for {host} to go on."
    if chase.phase == "between":
        tick = "Overtime ticks LEAD down by 1, and doubles Collateral."
        if chase.lead == 1:
            tick = "**Overtime would tick LEAD to 0: ENGAGED at once.**"
        return "End, or overtime?", f"{tick} Waiting for {host}."
    due, holding = (
        listing(bold(clip(p.name, 24)) for p in ps) for ps in _awaited_now(chase, sheets)
    )
    awaited = filter(None, (holding and f"{holding} to push or keep", due))
    waiting = f"Waiting for {', and for '.join(awaited) or f'{host} to resolve'}."
    if any(p.user and not chase.turn(p.id).early for p in chase.awaited() if p not in chase.due):
        waiting += " Pursuers can declare now."
    if not any(chase.has_rolled(id) or each.spends_bank for id, each in chase.turns.items()):
        return "Next", waiting
    net, lead = signed(rounds.net(chase)), rounds.next_lead(chase, house)
    halves = rounds.next_halves(chase)
    bill = f", Collateral {format_halves(halves)}" if halves != chase.halves else ""
    return f"Net so far {net} → LEAD {lead}{bill}", waiting


def _button_rows(record: ChaseRecord, sheets: Sheets, house: HouseRules) -> list[Row]:
    chase = record.value
    correct = Button("Correct…", routes.PANEL(record))
    if chase.phase == "setup":
        begin = [] if chase.empty_side else [Button("Begin", routes.NEXT(record), "blue")]
        return [_setup_buttons(record), [*begin, correct]]
    if chase.empty_side or chase.phase == "between":
        return [
            [*_decision_buttons(record), correct],
            _join_buttons(record) if chase.empty_side else [],
        ]
    resolve = Button("Resolve", routes.NEXT(record), "grey" if chase.due else "blue")
    return [
        _role_buttons(record),
        _follow_up_buttons(record, sheets, house),
        [resolve, correct, *_join_buttons(record)],
    ]


def _has_player_in_vehicle(chase: Chase) -> bool:
    return any(chase.layer(p.side) is not Terrain.FOOT and not p.npc for p in chase.present())


def _join_buttons(record: ChaseRecord) -> list[Button]:
    sides, setup = lineup.open_sides(record.value), record.value.phase == "setup"
    # Once it is under way, one button serves latecomers and changes of seat, to save a row.
    join = "Join/seat" if not setup and _has_player_in_vehicle(record.value) else "Join"
    style: Style = "green" if setup else "grey"
    return [
        Button(f"{join} {side}" if sides[1:] else join, routes.JOIN(record, side), style)
        for side in sides
    ]


def _setup_buttons(record: ChaseRecord) -> list[Button]:
    buttons = _join_buttons(record)
    if _has_player_in_vehicle(record.value):
        buttons.append(Button("Vehicle…", routes.ASK_SEAT(record)))
    if any(participant.user for participant in record.value.present()):
        buttons.append(Button("Leave", routes.LEAVE(record)))
    return buttons


def _decision_buttons(record: ChaseRecord) -> list[Button]:
    chase = record.value
    end = Button(f"End: {rounds.natural_ending(chase)}", routes.END(record), "red")
    if chase.empty_side or chase.round == LAST_ROUND:
        return [end]
    if chase.round >= RUNGS:
        return [end, Button("Overtime", routes.OVERTIME(record), "blue")]
    return [end, Button("Next round", routes.NEXT(record), "blue")]


def _role_buttons(record: ChaseRecord) -> list[Button]:
    awaited = record.value.awaited()
    roles = [
        Button(role.title(), routes.ROLE(record, role), "green" if role is Role.RUNNER else "blue")
        for role in Role
        if any(role in turns.roles_for(participant) for participant in awaited)
    ]
    if any(not participant.gambit_used for participant in awaited):
        roles.append(Button("Gambit…", routes.ROLE(record, "gambit"), "red"))
    return roles


def _follow_up_buttons(record: ChaseRecord, sheets: Sheets, house: HouseRules) -> list[Button]:
    chase, buttons = record.value, []
    if any(turns.can_push(chase, p, sheets.get(p.id)) for p in chase.present()):
        buttons.append(Button("Push", routes.PUSH(record)))
    if early_roles.prey_yet_to_keep(chase, sheets):
        buttons.append(Button("Keep", routes.KEEP(record), "green"))
    if any(turns.can_spend(chase, p, house) for p in chase.present()):
        buttons.append(Button("Spend successes…", routes.SPEND(record)))
    if any(turns.can_spend_bank(chase, p) for p in chase.present()):
        buttons.append(Button("Spend bank", routes.BANK(record)))
    return buttons


async def draw(table: Table, record: ChaseRecord) -> Card:
    record = await sync_with_sheets(table, record)
    chase = record.value
    if chase.phase == "ended":
        return Card(f"This chase has ended: {chase.ending or 'called off'}", tone="muted")
    sheets = await load_sheets(table, chase)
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
        [*(_rung_lines(chase) if chase.phase == "round" else ()), describe_collateral(chase)],
        [
            *(_side_field(chase, side, sheets) for side in SIDES),
            _next_step_field(chase, sheets, house_rules(table)),
        ],
        _button_rows(record, sheets, house_rules(table)),
        heading,
        picture=chase_pictures.tracker_picture(chase),
        ping=[p.user for p in chase.due],
    )


async def waits(table: Table, record: ChaseRecord) -> list[Wait]:
    record = await sync_with_sheets(table, record)
    chase, host = record.value, record.value.host.user if record.value.host else 0
    if chase.phase == "ended":
        return []
    due, holding = _awaited_now(
        chase, await load_sheets(table, chase) if early_roles.pending(chase) else {}
    )
    if (due or holding) and not chase.empty_side:
        pushes = [_push_wait(record, who, who.user or host) for who in holding]
        return pushes + [_role_wait(record, who, who.user or host) for who in due]
    who = chase.host.name if chase.host else "The GM"
    if chase.phase == "round" and not chase.empty_side:
        link = routes.NEXT(record)
        return [Wait(who, f"resolve round {chase.round}", host, Button("Resolve", link), link)]
    if chase.phase == "setup":
        return [Wait(who, "begin the chase", host, Button("Begin", routes.NEXT(record), "blue"))]
    return [Wait(who, f"decide, after round {chase.round}", host)]


def _push_wait(record: ChaseRecord, who: Participant, user: int) -> Wait:
    keep = Button("Keep", routes.KEEP_FOR(record, who.id), "green")
    choices = (keep, Button("Push", routes.PUSH_FOR(record, who.id)))
    what = f"push or keep in round {record.value.round}"
    return Wait(who.name, what, user, otherwise=keep.id, choices=choices)


def _role_wait(record: ChaseRecord, who: Participant, user: int) -> Wait:
    """Returns the wait for a role. At a deadline they run or, as a passenger, are skipped."""
    otherwise = routes.ROLE_FOR(record, Role.RUNNER, who.id)
    if who.driver is not None:
        otherwise = routes.CORRECT_PARTICIPANT(record, who.id, "fix", "skip")
    return Wait(who.name, f"take a role in round {record.value.round}", user, otherwise=otherwise)


VIEW = View(CHASE, draw, keep=lambda record: record.value.phase != "ended", waits=waits)
