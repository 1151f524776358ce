"""What uploads cost the running bot in memory."""

import random
import re
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.bench.jobs import attachments
from tests.wire.payloads import text_of
from tests.wire.test_races import create

# A phone's photo, and then the largest that is taken of each costly sort.
PICTURES = {
    "photo.jpg": ("RGB", (8160, 6120), {}),
    "progressive.jpg": ("RGB", (4000, 2850), {"progressive": True, "subsampling": 0}),
    "clear.png": ("RGBA", (4120, 4120), {"compress_level": 1}),
    "still.webp": ("RGB", (2020, 2020), {"method": 0}),
}


def mib(bot, figure):
    return (
        int(re.search(rf"{figure}:\s+(\d+)", Path(f"/proc/{bot.pid}/status").read_text())[1]) / 1024
    )


@pytest.mark.skipif(sys.platform != "linux", reason="this reads the process's peak from /proc")
@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=() if n == "photo.jpg" else pytest.mark.long) for n in PICTURES]
)
async def test_twenty_portraits_at_once_add_at_most_150_mib(wire, bot, name):
    mode, size, options = PICTURES[name]
    Image.new(mode, size, "teal").save(path := wire.folder / name, **options)
    with path.open("ab") as file:  # Up to the limit, as a real photo's detail would take it.
        file.write(random.Random(1).randbytes(20 * 2**20 - path.stat().st_size))
    await create(wire)
    before = mib(bot, "VmRSS")
    async with attachments(wire.folder) as attach:
        upload = {"command": "character portrait", "options": {"image": attach(path)}}
        answers = await wire.at_once(interactions=[upload | {"patience": 120}] * 20)
    assert all("Vitality" in text_of(answer["message"]) for answer in answers)
    print(f"{name}: {mib(bot, 'VmHWM') - before:.0f} MiB more")
    assert mib(bot, "VmHWM") - before <= 150
