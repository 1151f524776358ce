import re

import pytest
from playwright.async_api import expect

from tests.support.browser import find_chromium, open_screen
from tests.wire.harness import Process


@pytest.fixture
async def demo():
    process = await Process.start("bot", "demo")
    try:
        await process.says("Ctrl+C")
        yield re.search(r"http://(127\.0\.0\.1|localhost)\S+", process.output)[0]
        process.process.terminate()
        assert await process.ended() == 0 and "Traceback" not in process.output
    finally:
        await process.kill()


@pytest.mark.skipif(not find_chromium(), reason="no Chromium on PATH or in $CHROMIUM")
async def test_a_check_and_a_reroll_in_the_browser(demo):
    async with open_screen(demo) as screen:
        await expect(screen.card("What to try")).to_contain_text("Nix")
        await expect(screen.card("Ready to start")).to_contain_text("Kade")
        await screen.slash("check", test="PER + Space Operations (Docking)")
        card = screen.card("TN 7")
        await expect(card).to_contain_text("1 reroll left")
        await screen.tap(card, re.compile(r"^\d+ \("))
        await expect(card).to_contain_text(re.compile(r"\d+ → \d+"))
        await expect(card.get_by_role("button", name="Again")).to_be_visible()
