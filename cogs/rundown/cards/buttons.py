"""The tracker's buttons: one for each step that can be taken now."""

from bot.ui.card import Button, Row, press
from cogs.rundown.records import Running, stamp
from rules.rundown import lineup, turn
from rules.rundown import round as rounds
from rules.rundown.chase import LAST_ROUND, Role
from rules.rundown.ladder import RUNGS, Terrain


def link(route: str, record: Running, *args: object) -> str:
    return press(route, record, stamp(record), *args)


def rows(record: Running) -> list[Row]:
    chase, sides = record.value, lineup.open_sides(record.value)
    driven = any(chase.layer(p.side) is not Terrain.FOOT and not p.npc for p in chase.present())
    # Once it is under way, one button serves latecomers and changes of seat, to save a row.
    join = "Join/seat" if driven and chase.phase != "setup" else "Join"
    joins = [
        Button(
            join if len(sides) == 1 else f"{join} {side}",
            link("rd.join", record, side),
            "green" if chase.phase == "setup" else "grey",
        )
        for side in sides
    ]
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
        ("Spend successes…", "rd.spend"): any(turn.can_spend(chase, p) for p in present),
        ("Spend bank", "rd.bank"): any(turn.can_spend_bank(chase, p) for p in present),
    }
    follow_ups = [Button(label, link(route, record)) for (label, route), on in extras.items() if on]
    resolve = Button("Resolve", link("rd.next", record), "grey" if due else "blue")
    return [roles, follow_ups, [resolve, correct, *joins]]
