"""Streams the rows of an export, which is too large to parse whole."""

import gzip
import io
import re
import zlib
from collections.abc import Collection, Iterator
from typing import Any

import ijson
import webencodings

from bot.reading import files, other_files
from rules.errors import Refusal
from rules.text import Text, say

UNPACKED_LIMIT = 512 * 2**20
# In characters.
ROW_LIMIT = 16 * 2**20
_CHUNK = 2**18
_GZIP = b"\x1f\x8b"
_KEYS_LIMIT = 50
_NESTING = ("start_map", "start_array")
# Any escape. The group is half of a surrogate pair that lacks its other half.
_ESCAPE = re.compile(r"\\(?:ud[89ab]\w\w\\ud[c-f]\w\w|(ud[89a-f][0-9a-f]{2})|.)", re.IGNORECASE)


class ExportReader:
    """Reads one JSON object of plain values and lists of flat rows, which may be gzipped.

    Strings are cleaned as `files.parse_json` cleans them, except under the `raw` keys.
    """

    def __init__(self, data: bytes, format_name: str, version: int, raw: Collection[str]) -> None:
        _refuse_other_formats(data, format_name, version)
        self._format, self._version, self._raw = format_name, version, raw
        self._events = self._parse(data)
        self._row_length = 0
        # Every value that is not a list of rows. It is complete once `rows` has ended.
        self.heading: dict[str, Any] = {}

    def rows(self, lists: Collection[str]) -> Iterator[tuple[str, int, Any]]:
        """Yields each row of the lists with those names, after its list's name and its index."""
        if next(self._events)[0] != "start_map":
            files.require_format(None, self._format, self._version)
        for key in self._keys(files.TOP):
            event, value = next(self._events)
            streamed = key in lists and event == "start_array"
            value = [] if streamed else self._value(key, event, value)
            self.heading = files.clean_object(self._raw, [*self.heading.items(), (key, value)])
            if key == "version" and "format" in self.heading:
                files.require_format(self.heading, self._format, self._version)
            if streamed:
                items = iter(self._events.__next__, ("end_array", None))
                for at, item in enumerate(items):
                    yield key, at, self._value(f"{key}.{at}", *item)
        next(self._events, None)  # Refuses anything after the object.
        files.require_format(self.heading, self._format, self._version)

    def _keys(self, where: Text) -> Iterator[str]:
        """Yields each key of the object that has just opened. The caller reads its value."""
        for count, (event, key) in enumerate(self._events):
            if event == "end_map":
                return
            if count > _KEYS_LIMIT:
                raise Refusal(
                    "That file is damaged at {where}: it has far too many fields.", where=where
                )
            yield key

    def _value(self, where: str, event: str, value: Any) -> Any:
        """Returns the plain value or flat object that begins with that event."""
        if event == "start_map":
            pairs = []
            for key, (inner, each) in zip(self._keys(where), self._events, strict=False):
                if inner in _NESTING:
                    raise _nested(where)
                pairs.append((key, each))
            value = files.clean_object(self._raw, pairs)
        elif event in _NESTING:
            raise _nested(where)
        self._row_length = 0
        return value

    def _parse(self, data: bytes) -> Iterator[tuple[str, Any]]:
        events, parsed = ijson.sendable_list(), 0
        parser = _parser(events)
        try:
            for chunk in _chunks(data):
                parser.send(chunk.encode())
                parsed += 1
                self._row_length += len(chunk)
                yield from events
                events.clear()
                _require_short(self._row_length)
            parser.close()
        except ijson.JSONError as error:
            if "overflow" in str(error):
                raise files.number_too_long() from None
            raise files.invalid_json(*_error_position(data, parsed)) from None
        yield from events


def _parser(events: list[tuple[str, Any]]) -> Any:
    # Without `use_float`, an integer of over 4,300 digits crashes ijson's C backend.
    return ijson.basic_parse_coro(events, use_float=True)


def _nested(where: str) -> Refusal:
    return Refusal(
        "That file is damaged at {where}: that entry is nested or left open.", where=where
    )


def _require_short(length: int) -> None:
    if length > ROW_LIMIT:
        raise Refusal("That file has an entry of more than {n} MiB.", n=ROW_LIMIT // 2**20)


def _refuse_other_formats(data: bytes, format_name: str, version: int) -> None:
    """Refuses a file that does not name the format, without parsing more than its start."""
    if not data.startswith(_GZIP):
        other_files.refuse_known_types(data)
    text, name = _text(data), f'"{format_name}"'
    start, whole = next(text, ""), next(text, None) is None
    if name not in start and name.encode() not in data:
        document: Any = files.require_text(start) if whole else start
        if files.looks_like_json(start):
            document = files.load_json(start) if whole else None
        files.require_format(document, format_name, version)


def _bytes(data: bytes) -> Iterator[bytes]:
    with gzip.open(io.BytesIO(data)) if data.startswith(_GZIP) else io.BytesIO(data) as file:
        while chunk := file.read(_CHUNK):
            if file.tell() > UNPACKED_LIMIT:
                raise Refusal("That file unpacks to more than {n} MiB.", n=UNPACKED_LIMIT // 2**20)
            yield chunk


def _text(data: bytes) -> Iterator[str]:
    try:
        pieces = webencodings.iter_decode(_bytes(data), "utf-8", errors="strict")[0]
        yield from map(files.without_nul, pieces)
    except UnicodeError:
        raise files.not_utf8(say("Attach the file as exported.")) from None
    except (OSError, EOFError, zlib.error):
        raise Refusal("That file is cut short or damaged: it does not unpack.") from None


def _chunks(data: bytes) -> Iterator[str]:
    """Yields the text in pieces that end at commas, so that no escape is split."""
    rest = ""
    for piece in _text(data):
        _require_short(len(rest))
        before, comma, rest = (rest + piece).rpartition(",")
        if comma:
            yield _without_lone_surrogates(before + comma)
    if rest:
        yield _without_lone_surrogates(rest)


def _without_lone_surrogates(text: str) -> str:
    """ijson misreads half a surrogate pair, so it becomes NUL, which is refused or dropped."""
    if "\\ud" not in text and "\\uD" not in text:
        return text
    return _ESCAPE.sub(lambda escape: "\\u0000" if escape[1] else escape[0], text)


def _error_position(data: bytes, sound_chunks: int) -> tuple[int, int]:
    """Returns the line and column that ijson stops at, which its errors do not give."""
    events: list[tuple[str, Any]] = ijson.sendable_list()
    parser, line, column = _parser(events), 1, 1
    for number, chunk in enumerate(_chunks(data)):
        for piece in [chunk] if number < sound_chunks else re.findall(r"\w+|\s+|.", chunk):
            try:
                parser.send(piece.encode())
            except ijson.JSONError:
                return line, column
            events.clear()
            line += piece.count("\n")
            column = len(piece) - piece.rfind("\n") if "\n" in piece else column + len(piece)
    return line, column
