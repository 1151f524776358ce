"""Turns an uploaded photo into a portrait: upright, small, and without metadata."""

import io
import math
import warnings
from typing import Any

from rules.errors import Refusal
from rules.text import Text, plural, say, sentences

UPLOAD_LIMIT = 20 * 1024 * 1024
JPEG_MEGAPIXELS, MEGAPIXELS, LONGEST_SIDE = 65, 17, 20_000
# The bytes that decoding one picture may take.
MEMORY_LIMIT = 70 * 10**6
SIDE = 256
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_HEIF = (b"ftyphei", b"ftypmif", b"ftypavi")
_START_OF_SCAN = b"\xff\xda"
# The text in a PNG is compressed, and is all read with its header.
_TEXT_LIMIT = 2**21


def shrink(data: bytes) -> bytes:
    """Returns a small WebP of the first frame. It blocks, so call it off the event loop."""
    from PIL import Image, ImageOps

    with _open_checked(data) as photo:
        try:
            small = _downscale(photo)
            small.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
            small.info = photo.info
            small = ImageOps.exif_transpose(small)
        except Exception:  # Each of Pillow's decoders fails in its own way.
            raise Refusal("That picture is damaged or cut short. Save it again.") from None
    buffer = io.BytesIO()
    Image.frombytes(small.mode, small.size, small.tobytes()).save(buffer, "WEBP", quality=80)
    return buffer.getvalue()


def as_stored(data: bytes) -> bytes:
    """Shrinks a picture unless it is a portrait already, so that importing does not blur it."""
    small = shrink(data)
    with _open_checked(data) as photo:
        has_extras = photo.info.keys() & {"exif", "xmp", "icc_profile"} or photo.is_animated
        return small if has_extras or max(photo.size) > SIDE else data


def _open_checked(data: bytes) -> Any:
    """Opens a picture, and refuses one that is too large from its header alone."""
    from PIL import Image, PngImagePlugin

    PngImagePlugin.MAX_TEXT_MEMORY = _TEXT_LIMIT
    limits = say(
        "The limit is {jpeg} megapixels for a JPEG and {others} for others, with no side over "
        "{side:,}.",
        jpeg=JPEG_MEGAPIXELS,
        others=MEGAPIXELS,
        side=LONGEST_SIDE,
    )
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            photo = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise Refusal(sentences(say("That picture has too many pixels."), limits)) from None
    except (OSError, ValueError):
        why = (
            say("That file is HEIC or AVIF.")
            if data[4:11] in _HEIF
            else say("That file is not a picture that I can read.")
        )
        raise Refusal(sentences(why, say("Attach a PNG, JPEG, WebP or GIF."))) from None
    size = say(
        "That picture is {width:,} by {height:,} pixels.", width=photo.width, height=photo.height
    )
    pixels = photo.width * photo.height
    most = JPEG_MEGAPIXELS if photo.format in ("JPEG", "MPO") else MEGAPIXELS
    if pixels > most * 10**6 or max(photo.size) > LONGEST_SIDE:
        raise Refusal(sentences(size, limits))
    sort, cost = _decoding_cost(photo, data)
    if cost > MEMORY_LIMIT:
        limit = plural(
            pixels * MEMORY_LIMIT // cost // 10**6,
            "The limit for {sort} like it is {n} megapixel, so scale it down.",
            "The limit for {sort} like it is {n} megapixels, so scale it down.",
            sort=sort,
        )
        raise Refusal(sentences(size, limit))
    return photo


def _decoding_cost(photo: Any, data: bytes) -> tuple[Text, int]:
    """Returns the picture's format in words, and the bytes that decoding it will take."""
    pixels: int = photo.width * photo.height
    if photo.format == "WEBP":  # Its decoder has two canvases, and hands over a third.
        return say("a WebP"), 17 * pixels
    if photo.format == "GIF":
        return say("a GIF"), 4 * pixels
    if photo.format == "PNG":  # An animation keeps a copy, to draw its next frame on.
        return (
            (say("an animated PNG"), 12 * pixels)
            if photo.is_animated
            else (say("a PNG"), 4 * pixels)
        )
    # The header ends with the first scan's, whose length shows whether it has every channel.
    scan = photo.fp.tell() - 8 - 2 * photo.layers
    in_one_scan = data[scan : scan + 2] == _START_OF_SCAN and not photo.info.get("progressive")
    photo.draft(None, (SIDE, SIDE))  # A JPEG can be read at down to an eighth of its size.
    scaled: int = 4 * photo.width * photo.height
    if in_one_scan:
        return say("a JPEG"), scaled
    # Otherwise every sample is held, at full size and in two bytes, until the last scan.
    samples = [max(1, across * down) for _, across, down, _ in photo.layer]
    return say("a progressive JPEG"), scaled + 2 * pixels * sum(samples) // max(samples)


def _downscale(photo: Any) -> Any:
    """Returns a colour copy at least twice a portrait's size. Works in strips, to save memory."""
    from PIL import Image

    factor = max(1, max(photo.size) // (2 * SIDE))
    mode, (width, height) = "RGBA" if photo.has_transparency_data else "RGB", photo.size
    small = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, factor):
        strip = photo.crop((0, top, width, min(height, top + factor)))
        if strip.mode.startswith("I"):  # Sixteen bits of grey, which `convert` would clip to white.
            strip = strip.point(lambda value: value / 256)
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return small
