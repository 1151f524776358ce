"""Says what a file that cannot be imported seems to be, and what to do instead."""

import re
from typing import Any

from rules.errors import Refusal
from rules.text import Text, say

_SPREADSHEET = say(
    "That file is a spreadsheet. Save it as CSV UTF-8, and give that to /character import."
)
_DOCUMENT = say(
    "That file is a PDF, a web page or a word processor's document. Paste its stats into "
    "/character create or /npc import, or save it as plain text."
)
# By how each begins. Office's and LibreOffice's files are ZIP archives, told apart by their parts.
_BEGINNINGS: dict[bytes, Text] = {
    rb"PK\x03\x04.*(?:xl/workbook|opendocument\.spreadsheet)": _SPREADSHEET,
    rb"PK\x03\x04.*(?:word/document|opendocument\.text)": _DOCUMENT,
    rb"PK\x03\x04|Rar!\x1a|7z\xbc\xaf": say(
        "That file is an archive. Unpack it, and attach one file at a time."
    ),
    rb"\xd0\xcf\x11\xe0": say(
        "That file is from Excel or Word. Save it as CSV UTF-8 or as plain text, "
        "and give that to /character import."
    ),
    rb"%PDF-|\{\\rtf|(?:\xef\xbb\xbf)?\s*<(?i:!doctype html|html\b)": _DOCUMENT,
    rb"(?:\xef\xbb\xbf)?<\?xml": say(
        "That file is XML, which I do not read. Paste its stats into /character create."
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": say(
        "That file is a picture. /character portrait takes one, and /character create takes "
        "the stats, typed or pasted."
    ),
    rb"SQLite format 3\x00": say(
        "That file is a database, which only the bot's host can restore. "
        "To move a server, use /data export."
    ),
    rb"\x1f\x8b": say(
        "That file is compressed. If it is from /data export, give it to /data import. "
        "If not, unpack it first."
    ),
}


def refuse_known_types(data: bytes) -> None:
    """Refuses a spreadsheet, a document, a picture or an archive."""
    for beginning, advice in _BEGINNINGS.items():
        if re.match(beginning, data, re.DOTALL):
            raise Refusal(advice)


def is_kettlewright(document: Any) -> bool:
    """Returns whether JSON is a character from Kettlewright, which names no format."""
    return isinstance(document, dict) and {"hp_max", "willpower_max"} <= document.keys()


def describe(document: Any) -> Text:
    """Says what a file's JSON, or else its text, seems to be, if that can be told."""
    if is_kettlewright(document):
        return say("It is a Kettlewright character, which a bot that runs Hardware can import.")
    if isinstance(document, str):
        return say("It is plain text, and not JSON.")
    if isinstance(document, list):
        return say("It is a JSON list, and a file holds one character or one server.")
    keys = document.keys() if isinstance(document, dict) else set()
    if "system" in keys or {"name", "type", "data", "flags"} <= keys:
        return say("It is from Foundry, where I read only Blade Runner actors of v10 or later.")
    return say("It seems to be another program's JSON.") if keys else ""
