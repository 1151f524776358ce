import re

import pytest
from playwright.async_api import expect

from bot.host.demo import open_demo
from bot.host.preview import trust_pictures
from tests.support.browser import find_chromium, open_screen
from tests.support.dice import Script
from tests.support.sheets import CHOICES
from tests.support.table import Card, demo_table
from tests.wire.harness import Process

FIGHT, CHASE, JOB = CHOICES


@pytest.fixture
async def demo():
    process = await Process.start("bot", "demo")
    try:
        await process.says("Ctrl+C")
        yield re.search(r"http://(127\.0\.0\.1|localhost)\S+", process.output)[0]
        process.process.terminate()
        assert await process.ended() == 0 and len(process.output.splitlines()) == 1, process.output
    finally:
        await process.kill()


@pytest.mark.skipif(not find_chromium(), reason="no Chromium on PATH or in $CHROMIUM")
async def test_a_chase_and_a_reroll_in_the_browser(demo):
    async with open_screen(demo) as screen:
        await expect(screen.messages).to_have_count(1)
        await screen.tap(screen.card("What shall we play?"), CHASE)
        await expect(screen.card("LEAD 4").locator("figure img[src]")).to_be_visible()
        await screen.slash("check", test="PER + Space Operations (Docking)")
        card = screen.card("TN 7")
        await expect(card).to_contain_text("1 reroll left")
        await expect(card.locator("button img[src]")).to_have_count(4)
        await screen.tap(card, re.compile(r"\d+ \("))
        await expect(card).to_contain_text(re.compile(r"\d+ → \d+"))
        await expect(card.get_by_role("button", name="Again")).to_be_visible()
        await screen.slash("roll", dice="20d20")
        await expect(screen.card("20d20").locator("img.custom-emoji[src]")).to_have_count(20)


async def test_each_choice_is_ready_to_play_by_tapping_in_any_order():
    dice = Script(seed=0)
    async with open_demo(dice=dice) as demo:
        table = demo_table(demo, dice)
        ann, ben = table.ann, table.ben
        (start,) = (Card(demo.env, m) for m in demo.env.backend.messages[demo.channel.id].values())
        assert start.buttons == CHOICES and len(start.text) < 250
        assert start.stored.attachments

        async def choose(label):
            (card,) = (await ann.tap(start, label)).also
            assert card.stored.attachments, card
            return card

        board = await choose(JOB)
        turn = await ann.pick(await ann.tap(board, "Attack"), "Street Ganger 1")
        await ben.pick(await ben.tap(turn, "Attack"), "Street Ganger 2")
        assert turn.title != "Declared"

        tracker = await choose(CHASE)
        for _ in range(2):
            await ann.tap(tracker, "Runner")
        assert "Kade · Runner" in tracker
        assert "Round 2" in await ann.tap(tracker, "Resolve")
        assert "Round 2" in await choose(CHASE)

        for _ in range(2):
            board = await choose(FIGHT)
            assert "Guard 3" in board and "Guard 4" not in board and "Ganger" not in board
            assert "Jin · Rifle at Guard 1" in await ann.pick(
                await ann.tap(board, "Attack"), "Guard 1"
            )
        assert "Resolve" in (await choose(JOB)).buttons

        await choose(CHASE)
        await table.gm.create("Ines", "STR B", "bladerunner")
        assert "Kade, Vey and Ines" in await table.gm.run("play")


async def test_simcord_still_has_the_private_hook_that_speeds_up_dice_faces(table):
    page = table.env.preview(table.channel, viewers=[table.ann.actor])
    assert page._media_worker is None
    trust_pictures(page, [b"a face"])
    assert (await page._media_worker.validate("key", b"a face")).normalized == b"a face"
