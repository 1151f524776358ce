"""Plays the demo and photographs it in Chromium: `python -m tests.docs.screenshots [FOLDER]`.

It remakes docs/images. Given a folder, it also types and taps through every scene in the page,
and leaves every card there, at two widths.
"""

import asyncio
import sys
from pathlib import Path

from PIL import Image

from bot.host.demo import open_demo
from tests.docs.generate import DOCS
from tests.docs.scenes import SCENES
from tests.docs.studio import Studio
from tests.support.browser import open_screen
from tests.support.dice import Script

PHONE, DESKTOP = 390, 1100
PICTURES = {
    "readme": ("opening", "tracker", "attack-open"),
    "looks": ("check", "board-owed", "clock"),
    "fights": ("dark-board", "dark-attack", "loot"),
    "lanerunner": ("check", "attack"),
    "rundown": ("tracker", "ending"),
    "hardware": ("hardware-sheet", "turn"),
    "languages": ("german", "spanish", "french"),
}


def side_by_side(images):
    size = (sum(image.width + 12 for image in images) - 12, max(image.height for image in images))
    sheet, left = Image.new("RGB", size, images[0].getpixel((1, images[0].height - 1))), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + 12
    return sheet


async def photograph(width, wanted=None):
    shots = {}
    for scene in SCENES:
        dice = Script(seed=3)
        async with (
            open_demo(dice=dice) as demo,
            open_screen(demo.preview.url, width, 1200) as screen,
        ):
            studio = Studio(demo, dice, screen, wanted)
            await scene(studio)
            shots |= studio.shots
    return shots


async def main(folder):
    shots = await photograph(PHONE, {name for names in PICTURES.values() for name in names})
    for page, names in PICTURES.items():
        side_by_side([shots[name] for name in names]).save(
            DOCS / "images" / f"{page}.png", optimize=True
        )
    if folder:
        folder.mkdir(exist_ok=True)
        for width in (PHONE, DESKTOP):
            for number, (name, image) in enumerate((await photograph(width)).items()):
                image.save(folder / f"{width}-{number:02}-{name}.png")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
