"""What each private API or trick in the source is worth: the same work with it and without."""

import time
from contextlib import nullcontext
from unittest.mock import patch

from bot.host import preview
from bot.host.demo import open_demo
from tests.bench.jobs import heavy_jobs
from tests.support.browser import open_screen
from tests.support.dice import Script
from tests.support.table import demo_table

STEPS = 10_000
PATIENCE = 20


async def _jobs(folder, module):
    folder.mkdir()
    jobs = ("import", "export", "forget_me")
    figures = await heavy_jobs(folder, f"sqlite:///{folder}/bot.db", STEPS, 1, jobs, module)
    return {job: figures[job]["neighbour_median_ms"] for job in jobs}


async def _dice_faces():
    """How many of a roll's 12 different faces the demo's page shows, and after how long."""
    dice = Script()
    async with open_demo(dice=dice) as demo, open_screen(demo.preview.url) as screen:
        await demo_table(demo, dice).ann.run("roll", dice="12d20", rolls=range(2, 14))
        await demo.preview.refresh()
        faces = screen.card("12d20").locator("img.custom-emoji[src]")
        started, shown, last = time.perf_counter(), 0, 0
        while shown < 12 and (waited := time.perf_counter() - started) < PATIENCE:
            if (count := await faces.count()) > shown:
                shown, last = count, waited
            await screen.page.wait_for_timeout(20)
    return {"shown": shown, "seconds": round(last, 2)}


async def shortcuts(folder):
    figures = {
        "neighbour_median_ms": await _jobs(folder / "with", "tests.wire.launch"),
        "with_the_usual_switch_interval": await _jobs(
            folder / "without", "tests.bench.usual_switching"
        ),
    }
    checked = patch.object(preview, "trust_pictures")
    for name, setting in (("demo_dice", nullcontext()), ("with_simcords_check", checked)):
        with setting:
            figures[name] = await _dice_faces()
    return figures
