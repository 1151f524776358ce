"""Reading files as editors save them, and refusing the rest with the cause."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from rules.errors import Refusal
from rules.text import clip, fold, quote

NESTING_LIMIT = 24
_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_WHAT_IMPORTS = {
    "tablerunner-character": "a character file, which /character import reads",
    "tablerunner-server": "a server export, which /data import reads",
}


def decode(data: bytes) -> str:
    """Text in UTF-8 or, as Windows sometimes saves it, UTF-16. Raises `UnicodeError`."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig")


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise Refusal(f"That file gives {quote(repeated)} twice in one place.")
    return found


def _check_nesting(text: str) -> None:
    depth = 0
    for bracket in re.findall(r"[\[\]{}]", _STRING.sub("", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > NESTING_LIMIT:
            raise Refusal(f"That file is nested more than {NESTING_LIMIT} levels deep.")


def read_json(data: bytes, format_name: str, version: int) -> dict[str, Any]:
    """One of the bot's own files, of this version or an earlier one."""
    try:
        text = decode(data)
    except UnicodeError:
        raise Refusal("That file is not UTF-8 text. Attach the .json as exported.") from None
    if not text.strip():
        raise Refusal("That file is empty.")
    _check_nesting(text)
    try:
        document = json.loads(text, object_pairs_hook=_unique)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That file is cut short or is not JSON: it breaks at line {error.lineno}, "
            f"column {error.colno}."
        ) from None
    except Refusal:
        raise
    except ValueError:
        raise Refusal("That file holds a number that is far too long.") from None
    found = document.get("format") if isinstance(document, dict) else None
    if found != format_name:
        what = _WHAT_IMPORTS.get(str(found), "not a Tablerunner export")
        raise Refusal(f"That file is {what}.")
    written = document.get("version")
    if type(written) is not int or written < 1:
        raise Refusal("That file is damaged: its version is not a plain whole number.")
    if written > version:
        raise Refusal("That file comes from a newer version of Tablerunner. Upgrade the bot first.")
    return dict(document)


@contextmanager
def validating(where: str = "") -> Iterator[None]:
    """Turn a failed validation into a refusal that names the place."""
    try:
        yield
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = clip(".".join(map(str, (where, *first["loc"]))).lstrip("."), 120)
        why = first["msg"].removeprefix("Value error, ").rstrip(".")
        if first["type"] in ("unexpected_keyword_argument", "extra_forbidden"):
            why = "there is no such field"
        raise Refusal(f"That file is damaged at {place or 'its top'}: {clip(why, 300)}.") from None


def file_name(name: str, suffix: str) -> str:
    stem = re.sub(r"[^a-z0-9]+", "-", fold(name)).strip("-")
    return f"{stem or 'tablerunner'}.{suffix}"
