"""What Discord's clients do with a message, which a card's text does not show."""

from dataclasses import replace

import discord
import pytest

from bot.views import View
from cogs.rundown.records import CHASE

UPDATE = 7


def first_response(table):
    return next(r.json for r in reversed(table.env.http_requests) if r.path.endswith("/callback"))


async def test_a_pick_always_updates_its_message_so_that_it_can_be_picked_again(crew):
    sheet = await crew.ann.sheet()
    before, label = sheet.text, sheet.options[0]
    for member in (crew.ann, crew.ben):
        answer = await member.pick(sheet, label)
        assert answer.id != sheet.id and answer.refusal == (member is crew.ben)
        assert first_response(crew)["type"] == UPDATE
    assert sheet.text == before and label in sheet.options


async def test_a_form_never_has_the_id_of_an_earlier_one(crew):
    forms = [await crew.ann.run("character edit") for _ in range(2)]
    assert forms[0].modal["custom_id"] != forms[1].modal["custom_id"]
    assert (await crew.ann.submit(forms[0])).title == "Jin"


async def test_a_card_that_vanishes_leaves_nothing_behind_when_it_moves(table):
    views = table.env.bot.registry.of(View)
    views["rundown.chase"] = replace(views["rundown.chase"], vanishes=True)
    await table.gm.run("chase start")
    for _ in range(2):
        await table.gm.run("chase show")
    refusal = await table.gm.run("chase start")
    await table.gm.tap(refusal, "Show it")
    (tracker,) = table.public_messages()
    assert "Ready to start" in tracker


@pytest.mark.parametrize(
    ("where", "advice"),
    [
        ("channel", "View Channel, Send Messages, Embed Links and Attach Files here."),
        ("thread", "Send Messages in Threads, Embed Links and Attach Files in <#"),
        ("private thread", "mention it here"),
        ("no member", "add the bot to this server"),
    ],
)
async def test_the_advice_on_permissions_suits_the_place(table, where, advice):
    env, at = table.env, await table.thread() if "thread" in where else table.channel
    guild = env.bot.get_guild(table.guild.id)
    if where == "private thread":
        env.backend.channels[at.id].type = discord.ChannelType.private_thread.value
        guild._clear_threads()
    if where == "no member":
        env.bot._connection._remove_guild(guild)
    await table.gm.run("chase start", at=at)
    env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=2)
    await table.gm.run("chase join", dice="B+C", at=at)
    await table.gm.run("chase set", lead=3, at=at)
    (said,) = [card for card in table.messages(at) if "may not edit" in card]
    assert advice in said and said.private


async def test_a_character_cannot_be_given_to_someone_who_is_not_a_member(crew):
    stranger = crew.env.create_user("Passer-by")
    refusal = await crew.ann.run("character give", name="Jin", member=stranger)
    assert refusal.refuses("Passer-by is not a member of this server")


async def test_a_press_restores_the_id_of_a_tracker_that_a_kill_lost(table):
    first = await table.gm.run("chase start", ladder="blank")
    await table.ann.run("chase join", dice="B+C")
    tracker = await table.gm.run("chase next")
    record = first.text
    table.env.bot.store.place(table.guild.id, (CHASE.name, str(table.channel.id)), first.id)
    await table.gm.tap(tracker, "Runner", [2, 2])
    await table.gm.run("chase set", lead=6)
    assert "LEAD 6" in tracker and first.text == record
