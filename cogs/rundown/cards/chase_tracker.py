"""The tracker: the whole chase on one card, with a button for each step that can be taken."""

from bot.table import Table
from bot.ui.card import Button, Card, Row, Style
from bot.views import View
from cogs.rundown import routes
from cogs.rundown.cards import chase_lines, chase_pictures, chase_waits, prompts
from cogs.rundown.chase_store import load_sheets, sync_with_sheets
from cogs.rundown.records import CHASE, ChaseRecord, house_rules
from cogs.rundown.wording import describe_collateral
from rules.rundown import early_roles, lineup, rounds, turns
from rules.rundown.chase import LAST_ROUND, SIDES, Chase, HouseRules
from rules.rundown.ladder import RUNGS, Side, Terrain
from rules.text import Text, say


def _button_rows(record: ChaseRecord, house: HouseRules) -> list[Row]:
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
    resolve = Button(say("verb\x04Resolve"), routes.NEXT(record), "grey" if chase.due else "blue")
    return [
        prompts.role_buttons(record, chase.awaited()),
        _follow_up_buttons(record, house),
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


def _follow_up_buttons(record: ChaseRecord, house: HouseRules) -> list[Button]:
    chase, buttons = record.value, []
    if any(turns.can_push(chase, p) for p in chase.present()):
        buttons.append(Button(say("Push"), routes.PUSH(record)))
    if early_roles.prey_yet_to_keep(chase):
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
            chase_lines.next_step_field(chase, house),
        ],
        _button_rows(record, house),
        chase_lines.heading(chase),
        picture=chase_pictures.tracker_picture(chase, table.words),
        ping=[p.user for p in chase.due],
    )


VIEW = View(CHASE, draw, keep=lambda record: record.value.phase != "ended", waits=chase_waits.waits)
