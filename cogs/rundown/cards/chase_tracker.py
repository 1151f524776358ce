"""The tracker: the whole chase on one card, with a button for each step that can be taken."""

from bot.table import Table
from bot.ui.card import Button, Card, Row, Style
from bot.views import View, Wait
from cogs.rundown import routes
from cogs.rundown.cards import chase_lines, chase_pictures
from cogs.rundown.chase_store import load_sheets, sync_with_sheets
from cogs.rundown.records import CHASE, ChaseRecord, house_rules
from cogs.rundown.wording import describe_collateral
from rules.rundown import early_roles, lineup, rounds, turns
from rules.rundown.chase import LAST_ROUND, SIDES, Chase, HouseRules
from rules.rundown.ladder import RUNGS, Side, Terrain
from rules.rundown.participant import Participant, Role
from rules.rundown.turns import Sheets
from rules.text import Text, say


def _button_rows(record: ChaseRecord, sheets: Sheets, house: HouseRules) -> list[Row]:
    chase = record.value
    correct = Button(say("Correct…"), routes.PANEL(record))
    if chase.phase == "setup":
        begin = [] if chase.empty_side else [Button(say("Begin"), routes.NEXT(record), "blue")]
        return [_setup_buttons(record), [*begin, correct]]
    if chase.empty_side or chase.phase == "between":
        return [
            [*_decision_buttons(record), correct],
            _join_buttons(record) if chase.empty_side else [],
        ]
    resolve = Button(say("Resolve"), routes.NEXT(record), "grey" if chase.due else "blue")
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
    seats = not setup and _has_player_in_vehicle(record.value)
    style: Style = "green" if setup else "grey"

    def label(side: Side) -> Text:
        if not sides[1:]:
            return say("Join/seat") if seats else say("Join")
        if side is Side.PREY:
            return say("Join/seat prey") if seats else say("Join prey")
        return say("Join/seat pursuers") if seats else say("Join pursuers")

    return [Button(label(side), routes.JOIN(record, side), style) for side in sides]


def _setup_buttons(record: ChaseRecord) -> list[Button]:
    buttons = _join_buttons(record)
    if _has_player_in_vehicle(record.value):
        buttons.append(Button(say("Vehicle…"), routes.ASK_SEAT(record)))
    if any(participant.user for participant in record.value.present()):
        buttons.append(Button(say("Leave"), routes.LEAVE(record)))
    return buttons


def _decision_buttons(record: ChaseRecord) -> list[Button]:
    chase = record.value
    label = say("End: {ending}", ending=rounds.natural_ending(chase))
    end = Button(label, routes.END(record), "red")
    if chase.empty_side or chase.round == LAST_ROUND:
        return [end]
    if chase.round >= RUNGS:
        return [end, Button(say("Overtime"), routes.OVERTIME(record), "blue")]
    return [end, Button(say("Next round"), routes.NEXT(record), "blue")]


def _role_buttons(record: ChaseRecord) -> list[Button]:
    awaited = record.value.awaited()
    roles = [
        Button(role.text, routes.ROLE(record, role), "green" if role is Role.RUNNER else "blue")
        for role in Role
        if any(role in turns.roles_for(participant) for participant in awaited)
    ]
    if any(not participant.gambit_used for participant in awaited):
        roles.append(Button(say("Gambit…"), routes.ROLE(record, "gambit"), "red"))
    return roles


def _follow_up_buttons(record: ChaseRecord, sheets: Sheets, house: HouseRules) -> list[Button]:
    chase, buttons = record.value, []
    if any(turns.can_push(chase, p, sheets.get(p.id)) for p in chase.present()):
        buttons.append(Button(say("Push"), routes.PUSH(record)))
    if early_roles.prey_yet_to_keep(chase, sheets):
        buttons.append(Button(say("Keep"), routes.KEEP(record), "green"))
    if any(turns.can_spend(chase, p, house) for p in chase.present()):
        buttons.append(Button(say("Spend successes…"), routes.SPEND(record)))
    if any(turns.can_spend_bank(chase, p) for p in chase.present()):
        buttons.append(Button(say("Spend bank"), routes.BANK(record)))
    return buttons


async def draw(table: Table, record: ChaseRecord) -> Card:
    record = await sync_with_sheets(table, record)
    chase = record.value
    if chase.phase == "ended":
        ending = chase.ending or say("called off")
        return Card(say("This chase has ended: {ending}", ending=ending), tone="muted")
    sheets, house = await load_sheets(table, chase), house_rules(table)
    rungs = chase_lines.rung_lines(chase) if chase.phase == "round" else ()
    return Card(
        chase_lines.title(chase),
        [*rungs, describe_collateral(chase)],
        [
            *(chase_lines.side_field(chase, side, sheets) for side in SIDES),
            chase_lines.next_step_field(chase, sheets, house),
        ],
        _button_rows(record, sheets, house),
        chase_lines.heading(chase),
        picture=chase_pictures.tracker_picture(chase, table.words),
        ping=[p.user for p in chase.due],
    )


async def waits(table: Table, record: ChaseRecord) -> list[Wait]:
    record = await sync_with_sheets(table, record)
    chase, host = record.value, record.value.host.user if record.value.host else 0
    if chase.phase == "ended":
        return []
    due, holding = chase_lines.awaited_now(
        chase, await load_sheets(table, chase) if early_roles.pending(chase) else {}
    )
    if (due or holding) and not chase.empty_side:
        pushes = [_push_wait(record, who, who.user or host) for who in holding]
        return pushes + [_role_wait(record, who, who.user or host) for who in due]
    who = chase.host.name if chase.host else say("The GM")
    if chase.phase == "round" and not chase.empty_side:
        link, what = routes.NEXT(record), say("resolve round {n}", n=chase.round)
        return [Wait(who, what, host, Button(say("Resolve"), link), link)]
    if chase.phase == "setup":
        begin = Button(say("Begin"), routes.NEXT(record), "blue")
        return [Wait(who, say("begin the chase"), host, begin)]
    return [Wait(who, say("decide, after round {n}", n=chase.round), host)]


def _push_wait(record: ChaseRecord, who: Participant, user: int) -> Wait:
    keep = Button(say("Keep"), routes.KEEP_FOR(record, who.id), "green")
    choices = (keep, Button(say("Push"), routes.PUSH_FOR(record, who.id)))
    what = say("push or keep in round {n}", n=record.value.round)
    return Wait(who.name, what, user, otherwise=keep.id, choices=choices)


def _role_wait(record: ChaseRecord, who: Participant, user: int) -> Wait:
    """Returns the wait for a role. At a deadline they run or, as a passenger, are skipped."""
    otherwise = routes.ROLE_FOR(record, Role.RUNNER, who.id)
    if who.driver is not None:
        otherwise = routes.CORRECT_PARTICIPANT(record, who.id, "fix", "skip")
    what = say("take a role in round {n}", n=record.value.round)
    return Wait(who.name, what, user, otherwise=otherwise)


VIEW = View(CHASE, draw, keep=lambda record: record.value.phase != "ended", waits=waits)
