import io
import struct
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.gateway.delivery.emoji import name_of
from bot.ui import dice_faces
from bot.ui.pictures import Face
from cogs.characters import photos
from rules.errors import Refusal
from rules.lanerunner.check import score
from rules.rundown.dice import LETTERS, face_successes
from tests.support.pictures import photo


def opened(data):
    return Image.open(io.BytesIO(data))


def test_every_face_that_a_game_shows_has_an_emoji_within_discords_limits():
    lanerunner = {Face.scoring(12, n, score(n, tn)) for n in range(1, 13) for tn in range(1, 12)}
    rundown = {Face.scoring(d, n, face_successes(n)) for d in LETTERS for n in range(1, d + 1)}
    assert lanerunner | rundown | {Face(d, 1, "bane") for d in LETTERS} <= set(dice_faces.FACES)
    names = set(map(name_of, dice_faces.FACES))
    assert len(names) == len(dice_faces.FACES) and max(map(len, names)) <= 32
    painted = dice_faces.paint(Face(12, 12, "double"))
    assert opened(painted).size == (128, 128) and len(painted) < 256 * 1024


def test_marks_and_dice_differ_without_colour_at_the_size_of_text():
    def grey(face):
        image = Image.new("RGBA", (128, 128), "#313338")
        image.alpha_composite(opened(dice_faces.paint(face)))
        return image.convert("L").resize((22, 22))

    marks = [Face(12, 1, mark) for mark in ("plain", "success", "double", "bane", "dropped")]
    shapes = [Face(sides, 3, "success") for sides in (4, 6, 8, 10, 12, 20)]
    for group, least in ((marks, 15), (shapes, 5)):
        for one, other in combinations(group, 2):
            difference = ImageStat.Stat(ImageChops.difference(grey(one), grey(other))).mean[0]
            assert difference > least, (one, other)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_phones_photo_is_set_upright_and_loses_its_metadata(format):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Secret Phone"
    small = photos.shrink(photo((1200, 800), format, exif=exif)[1])
    image = opened(small)
    assert image.size == (171, 256) and b"Secret" not in small and not image.getexif()
    assert image.getpixel((85, 20))[0] > 200 > 50 > image.getpixel((85, 236))[0]
    assert photos.as_stored(small) == small


@pytest.mark.parametrize(
    ("format", "mode"), [("GIF", "P"), ("JPEG", "CMYK"), ("PNG", "RGBA"), ("PNG", "P")]
)
def test_any_colour_mode_keeps_its_colours(format, mode):
    image = opened(photos.shrink(photo((90, 60), format, mode)[1])).convert("RGB")
    assert image.size == (90, 60) and image.getpixel((9, 9))[0] > 200 > image.getpixel((80, 9))[0]


def test_deep_grey_is_not_clipped_to_white():
    buffer = io.BytesIO()
    Image.new("I;16", (20, 20), 2**15).save(buffer, "PNG")
    assert 120 < opened(photos.shrink(buffer.getvalue())).getpixel((5, 5))[0] < 136


def test_what_cannot_be_a_portrait_is_refused_with_the_cause():
    def blank(side):
        buffer = io.BytesIO()
        Image.new("1", (side, side)).save(buffer, "PNG")
        return buffer.getvalue()

    for data, cause in (
        (b"", "not a picture"),
        (photo(format="BMP")[1], "PNG, JPEG, WebP or GIF"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
        (photo(format="JPEG")[1][:2000], "cut short"),
        (blank(5000), "5,000 by 5,000"),
        (blank(14_000), "too many pixels"),
    ):
        with pytest.raises(Refusal, match=cause):
            photos.shrink(data)


def with_size(data, marker, offset, form, *size):
    """A small file whose header claims another size, which is all that may be read of it."""
    at = data.index(marker) + offset
    return data[:at] + struct.pack(form, *size) + data[at + struct.calcsize(form) :]


def test_a_pictures_cost_is_judged_from_its_header():
    jpeg, progressive = (photo(format="JPEG", progressive=it)[1] for it in (False, True))
    # One channel in the first scan, so the others must be in later ones.
    at = jpeg.index(b"\xff\xda")
    in_turn = jpeg[:at] + b"\xff\xda\0\x08\x01\x01\0\0\x3f\0" + jpeg[at + 14 :]
    sliver, webp = io.BytesIO(), io.BytesIO()
    Image.new("1", (1, 20_001)).save(sliver, "PNG")
    Image.new("RGB", (2100, 2100)).save(webp, "WEBP", method=0)
    for data, cause in (
        (with_size(progressive, b"\xff\xc2", 5, ">HH", 8000, 8000), "progressive JPEG.* 22 mega"),
        (with_size(in_turn, b"\xff\xc0", 5, ">HH", 8000, 8000), "progressive JPEG"),
        (sliver.getvalue(), "no side over 20,000"),
        (webp.getvalue(), "WebP like it is 4 megapixels"),
    ):
        with pytest.raises(Refusal, match=cause):
            photos.shrink(data)
