"""Decoding and parsing uploaded files, and refusing a bad one with its cause."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import webencodings
from pydantic import ValidationError

from bot.reading import other_files
from rules.errors import Refusal
from rules.text import Text, clip, fold, join, quote, say, sentences, shorten, tidy

NESTING_LIMIT = 64
# The place of damage that is in no field.
TOP = say("its top")
_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_WHAT_IMPORTS = {
    "tablerunner-character": say("That file is a character file, which /character import reads."),
    "tablerunner-server": say("That file is a server export, which /data import reads."),
    "tablerunner-pack": say("That file is a GM's pack, which /npc import reads."),
}
_INSTEAD = {
    "tablerunner-character": say(
        "Attach a file from /character export or a CSV, or paste the stats into /character create."
    ),
    "tablerunner-server": say(
        "Attach a file from /data export or /campaign export. Characters go to /character import."
    ),
}


def decode(data: bytes) -> str:
    """Decodes UTF-8, or the UTF-16 that a byte order mark announces. Raises `UnicodeError`."""
    return without_nul(webencodings.decode(data, "utf-8", errors="strict")[0])


def without_nul(text: str) -> str:
    """Returns decoded text, or raises `UnicodeError` at a NUL, which no text file has."""
    if "\0" in text:
        raise UnicodeError
    return text


def make_printable(text: str) -> str:
    """Returns text as typed text is stored: composed, with no control or direction characters."""
    if text.isprintable():
        return unicodedata.normalize("NFC", text)
    # A piece of a message may need the space at its end.
    return " " * text.startswith(" ") + tidy(text) + " " * text.endswith(" ")


def _cleaned(value: Any) -> Any:
    """Makes strings printable. Objects are skipped, since `clean_object` has done them."""
    if isinstance(value, str):
        return make_printable(value)
    return [_cleaned(each) for each in value] if isinstance(value, list) else value


def clean_object(raw: Collection[str], pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Returns a JSON object with its strings made printable, except under the `raw` keys."""
    found = {make_printable(key): value if key in raw else _cleaned(value) for key, value in pairs}
    if len(found) < len(pairs):
        repeated = Counter(make_printable(key) for key, _ in pairs).most_common(1)[0][0]
        raise Refusal("That file gives {field} twice in one place.", field=quote(repeated))
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=partial(clean_object, ()))


def parse_json(text: str) -> Any:
    """Parses JSON from a file, with every string made printable."""
    if text.count("{") + text.count("[") > NESTING_LIMIT:
        _check_nesting(text)
    return _DECODER.decode(text)


def _check_nesting(text: str) -> None:
    depth = 0
    for bracket in re.findall(r"[\[\]{}]", _STRING.sub("", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > NESTING_LIMIT:
            raise Refusal("That file is nested more than {n} levels deep.", n=NESTING_LIMIT)


def read_text(data: bytes, advice: Text) -> str:
    """Decodes a file, or refuses it. `advice` says how to save one that is not UTF-8."""
    other_files.refuse_known_types(data)
    try:
        return require_text(decode(data))
    except UnicodeError:
        raise not_utf8(advice) from None


def require_text(text: str) -> str:
    """Returns a file's text, or refuses a file that is blank."""
    if not text.strip():
        raise Refusal("That file is empty.")
    return text


def looks_like_json(text: str) -> bool:
    """Returns whether text begins as a JSON object does, or a list of them."""
    return bool(re.match(r"[\s\[]*\{", text))


def load_json(text: str) -> Any:
    """Calls `parse_json`, and turns its errors into refusals."""
    try:
        return parse_json(text)
    except json.JSONDecodeError as error:
        raise invalid_json(error.lineno, error.colno) from None
    except Refusal:
        raise
    except ValueError:
        raise number_too_long() from None


def not_utf8(advice: Text) -> Refusal:
    return Refusal(sentences(say("That file is not UTF-8 text."), advice))


def invalid_json(line: int, column: int) -> Refusal:
    return Refusal(
        "That file is cut short or is not JSON: it breaks at line {line}, column {column}. "
        "Mend it there, or export it again.",
        line=line,
        column=column,
    )


def number_too_long() -> Refusal:
    return Refusal("That file holds a number that is far too long.")


def require_format(document: Any, format_name: str, version: int) -> dict[str, Any]:
    """Returns the document, or refuses another format or a newer version."""
    found = document.get("format") if isinstance(document, dict) else None
    if found != format_name:
        not_ours = sentences(
            say("That file is not a Tablerunner export."),
            other_files.describe(document),
            _INSTEAD.get(format_name, ""),
        )
        raise Refusal(_WHAT_IMPORTS.get(str(found), not_ours))
    written = document.get("version")
    if type(written) is not int or written < 1:
        raise Refusal("That file is damaged: its version is not a plain whole number.")
    if written > version:
        raise Refusal("That file comes from a newer version of Tablerunner. Upgrade the bot first.")
    return dict(document)


@contextmanager
def validating(where: Text = "") -> Iterator[None]:
    """Turns a pydantic error into a refusal that names the field."""
    try:
        yield
    except ValidationError as error:
        raise _damaged(where, error) from None


def _damaged(where: Text, error: ValidationError) -> Refusal:
    first = error.errors(include_input=False)[0]
    place = shorten(join(".", [where, *map(str, first["loc"])]), 120) or TOP
    if first["type"] in ("unexpected_keyword_argument", "extra_forbidden"):
        return Refusal("That file is damaged at {where}: there is no such field.", where=place)
    cause = first.get("ctx", {}).get("error")
    if isinstance(cause, Refusal):
        why = shorten(cause.text, 300)
    else:  # pydantic's own words, which it has only in English.
        why = clip(str(cause or first["msg"]).rstrip("."), 300) + "."
    return Refusal("That file is damaged at {where}: {why}", where=place, why=why)


def file_name(name: str, suffix: str) -> str:
    """Returns a name for an attachment that any system can save."""
    stem = re.sub(r"[^a-z0-9]+", "-", fold(name)).strip("-")
    return f"{stem or 'tablerunner'}.{suffix}"
