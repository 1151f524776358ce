"""Plays the demo and photographs it in Chromium: `python -m tests.docs.screenshots [FOLDER]`.

It remakes docs/images. Given a folder, it also leaves every card there, at two widths.
"""

import asyncio
import io
import sys
from pathlib import Path

from PIL import Image

from bot.demo import open_demo
from tests.docs.generate import DOCS
from tests.docs.scenes import SCENES
from tests.support.browser import open_screen
from tests.support.dice import Script
from tests.support.table import Member

PHONE, DESKTOP = 390, 1100
PICTURES = {
    "readme": ("check", "tracker", "hardware-sheet"),
    "lanerunner": ("check", "hit"),
    "rundown": ("tracker", "ending"),
    "hardware": ("hardware-sheet", "hack"),
}


class Studio:
    """The demo's table, with the members of the play tests and a camera."""

    def __init__(self, demo, dice, screen):
        self.demo, self.env, self.channel, self.dice, self.screen = (
            demo,
            demo.env,
            demo.channel,
            dice,
            screen,
        )
        self.gm, self.ann, self.ben = (
            Member(self, demo.members[who]) for who in ("gm", "first", "second")
        )
        self.shots = {}

    async def look(self, member):
        await self.screen.page.locator("#refresh").dispatch_event("click")
        await self.screen.settled()
        await self.screen.view_as(member.actor.name)

    async def shoot(self, name, card, member=None):
        await self.look(member or self.gm)
        shown = self.screen.page.locator(
            f'#channel-message-list [data-message-id="{card.id}"]'
        ).first
        self.shots[name] = Image.open(io.BytesIO(await shown.screenshot()))


def side_by_side(images):
    size = (sum(image.width + 12 for image in images) - 12, max(image.height for image in images))
    sheet, left = Image.new("RGB", size, images[0].getpixel((1, images[0].height - 1))), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + 12
    return sheet


async def photograph(width):
    shots = {}
    for scene in SCENES:
        dice = Script(seed=3)
        async with (
            open_demo(dice=dice) as demo,
            open_screen(demo.preview.url, width, 1200) as screen,
        ):
            studio = Studio(demo, dice, screen)
            await scene(studio)
            shots |= studio.shots
    return shots


async def main(folder):
    shots = await photograph(PHONE)
    for page, names in PICTURES.items():
        side_by_side([shots[name] for name in names]).save(
            DOCS / "images" / f"{page}.png", optimize=True
        )
    if folder:
        folder.mkdir(exist_ok=True)
        for width, taken in ((PHONE, shots), (DESKTOP, await photograph(DESKTOP))):
            for number, (name, image) in enumerate(taken.items()):
                image.save(folder / f"{width}-{number:02}-{name}.png")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
