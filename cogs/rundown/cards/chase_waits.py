"""Whom a chase waits for, and who can still push or spend before its round resolves."""

from collections.abc import Iterator

from bot.table import Table
from bot.ui.card import Button
from bot.views import Wait
from cogs.rundown import routes
from cogs.rundown.cards.chase_lines import awaited_now
from cogs.rundown.cards.prompts import role_buttons
from cogs.rundown.chase_store import sync_with_sheets
from cogs.rundown.records import ChaseRecord, house_rules
from rules.rundown import turns
from rules.rundown.chase import HouseRules
from rules.rundown.participant import Participant, Role
from rules.text import say


async def waits(table: Table, record: ChaseRecord) -> list[Wait]:
    record = await sync_with_sheets(table, record)
    chase = record.value
    if chase.phase == "ended":
        return []
    due, holding = ([], []) if chase.empty_side else awaited_now(chase)
    needed = [
        *(_push_wait(record, who, needed=True) for who in holding),
        *(_role_wait(record, who) for who in due),
    ]
    # A push or a spend holds up nobody: Resolve is asked for all the same, and ends them.
    return [*(needed or [_host_wait(record)]), *_offers(record, holding, house_rules(table))]


def _host(record: ChaseRecord) -> int:
    return record.value.host.user if record.value.host else 0


def _host_wait(record: ChaseRecord) -> Wait:
    chase, host = record.value, _host(record)
    who = chase.host.name if chase.host else say("The GM")
    if chase.phase == "round" and not chase.empty_side:
        link, what = routes.NEXT(record), say("resolve round {n}", n=chase.round)
        return Wait(who, what, host, Button(say("verb\x04Resolve"), link), link)
    if chase.phase == "setup":
        begin = Button(say("Begin"), routes.NEXT(record), "blue")
        return Wait(who, say("begin the chase"), host, begin)
    return Wait(who, say("decide, after round {n}", n=chase.round), host)


def _role_wait(record: ChaseRecord, who: Participant) -> Wait:
    """Returns the wait for a role. At a deadline they run or, as a passenger, are skipped."""
    otherwise = routes.ROLE_FOR(record, Role.RUNNER, who.id)
    if who.driver is not None:
        otherwise = routes.CORRECT_PARTICIPANT(record, who.id, "fix", "skip")
    roles = role_buttons(record, [who])
    what = say("take a role in round {n}", n=record.value.round)
    return Wait(who.name, what, who.user or _host(record), otherwise=otherwise, choices=roles)


def _push_wait(record: ChaseRecord, who: Participant, *, needed: bool) -> Wait:
    keep = Button(say("Keep"), routes.KEEP_FOR(record, who.id), "green")
    choices = (keep, Button(say("Push"), routes.PUSH_FOR(record, who.id)))
    n = record.value.round
    if needed:
        what = say("push or keep in round {n}", n=n)
    elif record.value.turn(who.id).role:
        what = say("may push their roll in round {n}", n=n)
    else:
        what = say("may push their failed Toll in round {n}", n=n)
    return Wait(
        who.name, what, who.user, None, keep.id if needed else "", choices, optional=not needed
    )


def _offers(record: ChaseRecord, asked: list[Participant], house: HouseRules) -> Iterator[Wait]:
    """Yields a wait for each push and spend that is open, but for those `asked` already."""
    chase = record.value
    for who in () if chase.empty_side else chase.present():
        if turns.can_push(chase, who) and who not in asked:
            yield _push_wait(record, who, needed=False)
        if turns.can_spend(chase, who, house):
            what = say("may spend Spotter successes in round {n}", n=chase.round)
            spend = Button(say("Spend successes…"), routes.SPEND_FOR(record, who.id), "blue")
            yield Wait(who.name, what, who.user or _host(record), spend, optional=True)
