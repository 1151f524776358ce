"""Nobody misses their move: held pings, what Discord refuses, /waiting's next, and rebuilds."""

import asyncio
import logging

import pytest
from sqlalchemy import Engine, event, select, text

from bot.app import create_bot
from bot.store import alerts
from bot.store.schema import waits
from tests.play import test_slow_play
from tests.play.test_slow_play import HOUR, JIN, MINUTE, OPEN, chase, fight, pinged

t = test_slow_play.t
POSTS = ("POST", "/channels/*/messages")


def posts(table):
    return [r for r in table.env.http_requests if r.method == "POST" and "/channels/" in r.path]


async def second_round(table):
    """A round opens a minute after Ann's last tap. Ben's pings are off."""
    board = await fight(table)
    await table.ben.run("waiting", pings=False)
    await table.ann.tap(board, "Pass")
    await table.later(MINUTE)
    assert not (await table.gm.run("scene round")).calls
    return table.latest("Round 2")


async def test_a_held_ping_comes_once_when_the_minutes_are_up_even_after_a_restart(t):
    board = await second_round(t)
    assert not await t.later(2 * MINUTE)
    await t.restart()
    assert not await t.later(2 * MINUTE - 1)
    (ping,) = await t.later(1)
    assert pinged(ping) == [t.ann.id] and "Jin: act in round 2" in ping and f"/{board.id}" in ping
    await t.restart()
    assert not await t.later(48 * HOUR)


async def test_it_is_held_for_as_long_as_they_stay_at_the_table(t):
    await second_round(t)
    for _ in range(4):
        assert not await t.later(3 * MINUTE)
        await t.ann.sheet()
    assert pinged(*await t.later(5 * MINUTE)) == [t.ann.id]


async def test_one_who_played_just_before_a_restart_is_still_at_the_table(t):
    board = await fight(t)
    await t.ben.tap(board, "Pass")
    await t.restart()
    await t.ann.run("waiting", pings=False)
    assert not (await t.gm.run("scene round")).calls
    assert pinged(*await t.later(5 * MINUTE)) == [t.ben.id]


@pytest.mark.parametrize("why", ["answered", "pings off", "undone", "scene ended", "forgotten"])
async def test_it_is_not_sent_if_it_is_no_longer_wanted(t, why):
    board = await second_round(t)
    await {
        "answered": lambda: t.ann.tap(board, "Pass"),
        "pings off": lambda: t.ann.run("waiting", pings=False),
        "undone": t.gm.undo,
        "scene ended": lambda: t.gm.run("scene end"),
        "forgotten": t.ann.forget_me,
    }[why]()
    assert t.ann.id not in pinged(*await t.later(HOUR))


async def test_nobody_is_pinged_for_a_card_that_was_their_own_answer_or_that_named_them(t):
    await t.ann.create("Jin", JIN)
    await t.ann.run("check", **OPEN)
    await t.gm.run("call", test="REF + Ballistics", who="Jin")
    assert not await t.later(HOUR)


async def test_a_tracker_that_is_posted_again_stands_for_the_held_ping(t):
    tracker = await chase(t)
    assert not (await t.gm.tap(tracker, "Runner", [6, 2])).calls
    assert pinged(await t.gm.run("chase show")) == [t.ann.id, t.ben.id]
    assert not await t.later(HOUR)


async def test_one_ping_stands_for_all_that_was_held_for_a_member(t):
    await t.ann.create("Jin", JIN)
    for _ in range(3):
        await t.ann.run("check", **OPEN)
    await t.ben.run("waiting")
    await t.ann.run("character give", name="Jin", member=t.ben.actor)
    (ping,) = await t.later(HOUR)
    assert pinged(ping) == [t.ben.id] and ping.text.count("There is more: see /waiting") == 1


async def test_a_hidden_roll_pings_its_player_once_it_is_revealed(t):
    await t.ann.create("Jin", JIN)
    stub = await t.ann.run("check", visibility="gm", **OPEN)
    assert not await t.later(HOUR)
    assert pinged(*(await t.gm.tap(stub, "Reveal")).calls) == [t.ann.id]


@pytest.mark.parametrize("then", ["leaves", "comes back", "it is undone"])
async def test_a_gm_who_has_just_left_hears_that_everyone_has_answered(t, then):
    await t.ann.create("Jin", JIN)
    call = await t.gm.run("call", test="REF + Ballistics", who="Jin")
    assert not (await t.ann.tap(call, "Roll", [2, 3, 4])).calls
    await t.later(MINUTE)
    if then == "comes back":
        await t.gm.run("waiting")
    elif then == "it is undone":
        await t.gm.undo()
    told = [card for card in await t.later(HOUR) if "Everyone has answered" in card]
    assert pinged(*told) == [t.gm.id] * (then == "leaves")
    assert not await t.env.bot.store.fetch(select(waits).where(waits.c.member < 0))


async def test_two_processes_send_a_held_ping_once(t):
    await second_round(t)
    bot, rival = t.env.bot, create_bot(t.config, t.dice, t.clock)
    rival.http, rival._connection = bot.http, bot._connection
    await rival.load_cogs()
    try:
        await rival.get_cog("Timers").tick()
        t.clock.time += 5 * MINUTE
        before, shard = len(t.messages()), (t.guild.id >> 22) % 2
        assert not await alerts.earliest(bot.store, 2, [1 - shard])
        await asyncio.gather(*(each.get_cog("Timers").tick() for each in (bot, rival)))
        assert pinged(*t.messages()[before:]) == [t.ann.id]
    finally:
        await rival.store.close()


async def test_the_sleeping_timers_wake_for_a_held_ping(table):
    board = await fight(table)
    before = len(table.messages())
    await table.ann.tap(board, "Pass")
    await table.env.advance_time(5 * MINUTE - 40)
    assert not pinged(*table.messages()[before:])
    await table.env.advance_time(41)
    assert pinged(*table.messages()[before:]) == [table.ben.id]


async def test_holding_a_ping_takes_no_statement_of_its_own(t):
    board, statements = await fight(t), []

    def note(_connection, _cursor, statement, *_):
        statements.append(statement)

    await t.ann.tap(board, "Pass")
    event.listen(Engine, "before_cursor_execute", note)
    try:
        await t.ben.tap(board, "Pass")
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert not [s for s in statements if "alert" in s and not s.startswith("INSERT INTO waits")]
    assert not [s for s in statements if "max(anon_1.at)" in s]
    assert pinged(*await t.later(5 * MINUTE)) == [t.gm.id]


async def test_a_refused_ping_is_tried_again_as_the_same_message(t):
    board = await fight(t)
    await t.ann.tap(board, "Pass")
    await t.later(HOUR)
    asked = len(posts(t))
    t.env.inject_error(*POSTS, status=503, times=2)
    assert not (await t.ben.tap(board, "Pass")).calls
    await t.restart()
    assert not await t.later(3 * MINUTE - 1)
    assert pinged(*await t.later(1)) == [t.gm.id] and not await t.later(48 * HOUR)
    tries = posts(t)[asked:]
    assert len(tries) == 3 and len({request.json["nonce"] for request in tries}) == 1


@pytest.mark.parametrize(
    ("status", "code", "tries"), [(503, 0, 6), (403, 50013, 1), (400, 200000, 1)]
)
async def test_the_tries_end_and_a_lasting_refusal_gets_only_one(t, status, code, tries):
    await second_round(t)
    asked = len(posts(t))
    t.env.inject_error(*POSTS, status=status, code=code, times=None)
    assert not await t.later(48 * HOUR) and len(posts(t)) == asked + tries


async def test_where_the_bot_may_not_post_a_ping_follows_the_interaction(t):
    board = await fight(t)
    await t.ann.tap(board, "Pass")
    await t.later(HOUR)
    t.env.inject_error(*POSTS, status=403, code=50001, times=None)
    assert pinged(*(await t.ben.tap(board, "Pass")).calls) == [t.gm.id]


async def open_roll_before_a_refusal(table, **pace):
    await table.gm.run("pace", **pace)
    await table.ann.create("Jin", JIN)
    roll = await table.ann.run("check", **OPEN)
    table.env.inject_error(*POSTS, status=503)
    return roll


@pytest.mark.parametrize("answers", [False, True])
async def test_a_refused_reminder_is_tried_again_unless_they_answer(t, answers):
    roll = await open_roll_before_a_refusal(t, remind=1)
    assert not await t.later(HOUR)
    if answers:
        await t.ann.tap(roll, "Keep")
    assert ["A reminder" in card for card in await t.later(48 * HOUR)] == [True] * (not answers)


@pytest.mark.parametrize("undone", [False, True])
async def test_a_refused_notice_is_tried_again_unless_the_deadline_is_undone(t, undone):
    roll = await open_roll_before_a_refusal(t, deadline=1)
    assert not await t.later(HOUR) and "Keep" not in roll.buttons
    await t.restart()
    if undone:
        await t.gm.undo()
    notices = [card for card in await t.later(HOUR - MINUTE) if card.stored.embeds]
    assert ["Deadline for Jin" in card for card in notices] == [True] * (not undone)


async def test_the_cards_of_a_deadline_that_fell_in_an_outage_follow_its_notice(t):
    tracker = await chase(t)
    for member in (t.gm, t.ann, t.ben):
        await member.tap(tracker, "Runner", [6, 2])
    await t.gm.run("pace", deadline=1)
    await t.later(HOUR - MINUTE)
    t.env.inject_error("*", "/channels/*/messages*", status=503, times=None)
    assert not await t.later(MINUTE)
    t.env.backend.faults.clear()
    notice, *cards = await t.later(30 * MINUTE)
    assert notice.title == "Time is up" and pinged(*cards) == [t.gm.id]
    (second,) = [card for card in t.messages() if "Round 2 of 6" in card and card.stored.embeds]
    assert second.id in [card.id for card in cards]
    assert not (await t.gm.tap(second, "Runner", [6, 2])).private


async def test_each_answer_from_waiting_brings_the_next(t):
    await t.ann.create("Jin", JIN)
    for test in ("REF + Ballistics", "DEX + Ballistics"):
        await t.gm.run("call", test=test, who="Jin")
    (second,) = (await t.ann.pick(await t.ann.run("waiting"), "Jin", [2, 3, 4])).also
    assert second.private and len(second.options) == 1 and "Dexterity" in second
    await t.restart()
    assert "Nothing on this server" in (await t.ann.pick(second, "Jin", [2, 3, 4])).also[0]


async def test_the_next_comes_once_an_opened_card_is_done_with(t):
    await t.ann.create("Jin", JIN)
    roll = await t.ann.run("check", test="REF + Ballistics", rerolls=2, rolls=[2, 9, 9])
    await t.gm.run("call", test="DEX + Ballistics", who="Jin")
    opened = await t.ann.pick(await t.ann.run("waiting"), "Jin: reroll or keep")
    assert (await t.ann.tap(opened, "9", [8])).id == opened.id and "1 reroll left" in roll
    listed = await t.ann.tap(opened, "Keep")
    assert listed.title == "Waiting on you" and len(listed.options) == 1
    roll = await t.ann.run("check", **OPEN)
    assert (await t.ann.tap(roll, "Keep")).id == roll.id, "the card itself brings no list"


async def test_the_next_comes_after_a_further_question(t):
    await fight(t)
    opened = await t.ann.pick(await t.ann.run("waiting"), "Jin: act")
    question = await t.ann.tap(opened, "Attack")
    assert question.private and "Waiting on you" not in question
    attack = await t.ann.pick(question, "Guard", [9, 9, 9, 9, 9])
    assert attack.also[-1].title == "Waiting on you" and "act in round" not in attack.also[-1]


async def test_the_next_comes_after_a_form(t, caplog):
    caplog.set_level(logging.ERROR)  # The simulator cannot clear a menu that opened a form.
    await fight(t)
    await t.cam.create("Sol", "REF 3, Ballistics 6")
    await t.gm.run("scene add", character="Sol")
    opened = await t.cam.pick(await t.cam.run("waiting"), "Sol: act")
    question = await t.cam.tap(opened, "Attack")
    form = await t.cam.pick(question, "Guard")
    typed = {"attack": "Rifle (REF + Ballistics, damage 3)", "keep": "yes"}
    attack = await t.cam.send(form.modal["custom_id"], typed, question, [9, 9, 9, 9, 9])
    assert "Nothing on this server" in attack.also[-1]


async def test_an_option_that_is_out_of_date_says_so_and_brings_the_list_up_to_date(t):
    await t.ann.create("Jin", JIN)
    call = await t.gm.run("call", test="REF + Ballistics", who="Jin")
    stale = await t.ann.run("waiting")
    await t.ann.tap(call, "Roll", [2, 3, 4])
    assert "Nothing on this server" in await t.ann.pick(stale, "Jin") and stale.refusal


@pytest.mark.parametrize("retried", ["at the next command", "after a restart", "by the timers"])
async def test_a_rebuild_that_fails_stops_no_play_and_is_tried_again(t, caplog, retried):
    await t.ann.create("Jin", JIN)
    for _ in range(2):
        await t.gm.run("call", test="REF + Ballistics", who="Jin")
    export = await (await t.gm.run("data export")).file()
    await t.gm.tap(await t.gm.run("data delete"), "Delete everything")
    store = t.env.bot.store
    await store.execute(text("CREATE UNIQUE INDEX in_the_way ON waits (member)"))
    with caplog.at_level(logging.ERROR):
        assert not (await t.gm.run("data import", file=("export.json", export))).also
        if retried != "at the next command":
            assert "Nothing on this server" in await t.ann.run("waiting")
    await store.execute(text("DROP INDEX in_the_way"))
    if retried == "after a restart":
        await t.restart()
    if retried == "by the timers":
        await t.later(HOUR)
    else:
        assert len((await t.ann.run("waiting")).options) == 2
    assert [row["member"] for row in await t.env.bot.store.fetch(select(waits))] == [t.ann.id] * 2
