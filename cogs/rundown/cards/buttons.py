"""The tracker's buttons: one for each step that can be taken now."""

from bot.ui.card import Button, Row, Style
from cogs.rundown import routes
from cogs.rundown.records import Running
from rules.rundown import early_roles, lineup, rounds, turns
from rules.rundown.chase import LAST_ROUND, Chase, HouseRules
from rules.rundown.ladder import RUNGS, Terrain
from rules.rundown.participant import Role
from rules.rundown.turns import Sheets


def rows(record: Running, sheets: Sheets, house: HouseRules) -> list[Row]:
    chase = record.value
    correct = Button("Correct…", routes.PANEL(record))
    if chase.phase == "setup":
        begin = [] if chase.deserted else [Button("Begin", routes.NEXT(record), "blue")]
        return [_lining_up(record), [*begin, correct]]
    if chase.deserted or chase.phase == "between":
        return [[*_decisions(record), correct], _joins(record) if chase.deserted else []]
    resolve = Button("Resolve", routes.NEXT(record), "grey" if chase.due else "blue")
    return [_roles(record), _follow_ups(record, sheets, house), [resolve, correct, *_joins(record)]]


def _driven(chase: Chase) -> bool:
    return any(chase.layer(p.side) is not Terrain.FOOT and not p.npc for p in chase.present())


def _joins(record: Running) -> list[Button]:
    sides, setup = lineup.open_sides(record.value), record.value.phase == "setup"
    # Once it is under way, one button serves latecomers and changes of seat, to save a row.
    join = "Join/seat" if not setup and _driven(record.value) else "Join"
    style: Style = "green" if setup else "grey"
    return [
        Button(f"{join} {side}" if sides[1:] else join, routes.JOIN(record, side), style)
        for side in sides
    ]


def _lining_up(record: Running) -> list[Button]:
    buttons = _joins(record)
    if _driven(record.value):
        buttons.append(Button("Vehicle…", routes.SEAT(record)))
    if any(participant.user for participant in record.value.present()):
        buttons.append(Button("Leave", routes.LEAVE(record)))
    return buttons


def _decisions(record: Running) -> list[Button]:
    chase = record.value
    end = Button(f"End: {rounds.natural_ending(chase)}", routes.END(record), "red")
    if chase.deserted or chase.round == LAST_ROUND:
        return [end]
    if chase.round >= RUNGS:
        return [end, Button("Overtime", routes.OVERTIME(record), "blue")]
    return [end, Button("Next round", routes.NEXT(record), "blue")]


def _roles(record: Running) -> list[Button]:
    awaited = record.value.awaited()
    roles = [
        Button(role.title(), routes.ROLE(record, role), "green" if role is Role.RUNNER else "blue")
        for role in Role
        if any(role in turns.roles_for(participant) for participant in awaited)
    ]
    if any(not participant.gambit_used for participant in awaited):
        roles.append(Button("Gambit…", routes.ROLE(record, "gambit"), "red"))
    return roles


def _follow_ups(record: Running, sheets: Sheets, house: HouseRules) -> list[Button]:
    chase, buttons = record.value, []
    if any(turns.can_push(chase, p, sheets.get(p.id)) for p in chase.present()):
        buttons.append(Button("Push", routes.PUSH(record)))
    if early_roles.holding(chase, sheets):
        buttons.append(Button("Keep", routes.KEEP_ROLL(record), "green"))
    if any(turns.can_spend(chase, p, house) for p in chase.present()):
        buttons.append(Button("Spend successes…", routes.SPEND(record)))
    if any(turns.can_spend_bank(chase, p) for p in chase.present()):
        buttons.append(Button("Spend bank", routes.BANK(record)))
    return buttons
