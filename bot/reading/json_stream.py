"""Reading a file that is too large to parse whole: one JSON object of values and lists of rows."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Collection, Iterator
from typing import Any

import webencodings

from bot.reading import files
from rules.errors import Refusal
from rules.text import quote

UNPACKED_LIMIT = 512 * 2**20
# In characters, as are the windows through which a file is read.
ROW_LIMIT = 16 * 2**20
_WINDOW = 2**18
_GZIP = b"\x1f\x8b"
_KEYS_LIMIT = 50
_SPACE = re.compile(r"[ \t\r\n]*+")
_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_PLAIN = r'[^"{}\[\]]*+'
# What is small enough to parse: a string, a number or word, or an object with nothing nested.
_FLAT = re.compile(
    rf"{_STRING}|[\w.+-]++(?=.)|\{{{_PLAIN}(?:{_STRING}{_PLAIN}){{0,{2 * _KEYS_LIMIT}}}+\}}",
    re.DOTALL,
)
# Such an object as far as the window's end.
_OPEN = re.compile(
    rf'\{{{_PLAIN}(?:{_STRING}{_PLAIN}){{0,{2 * _KEYS_LIMIT}}}+(?:\Z|(?!{_STRING})")|"|[\w.+-]*+\Z',
    re.DOTALL,
)


def _bytes(data: bytes) -> Iterator[bytes]:
    file = gzip.open(io.BytesIO(data)) if data.startswith(_GZIP) else io.BytesIO(data)  # noqa: SIM115
    while piece := file.read(_WINDOW):
        if file.tell() > UNPACKED_LIMIT:
            raise Refusal(f"That file unpacks to more than {UNPACKED_LIMIT // 2**20} MiB.")
        yield piece


def _text(data: bytes) -> Iterator[str]:
    try:
        yield from webencodings.iter_decode(_bytes(data), "utf-8", errors="strict")[0]
    except UnicodeError:
        raise Refusal("That file is not UTF-8 text. Attach the file as exported.") from None
    except (OSError, EOFError, zlib.error):
        raise Refusal("That file is cut short or damaged: it does not unpack.") from None


class Stream:
    """One of the bot's own files, which may be gzipped. Any other is refused before it is parsed.

    Its text is cleaned as `files.parse_json` does it.
    """

    def __init__(self, data: bytes, format_name: str, version: int, raw: Collection[str]) -> None:
        self._pieces, self._format, self._version = _text(data), format_name, version
        self._decoder = files.decoder(tuple(raw))
        self._window, self._at, self._line, self._column = "", 0, 1, 1
        # All that is not a list of rows. It is complete once `rows` has ended.
        self.heading: dict[str, Any] = {}
        self._require_own(data)

    def _require_own(self, data: bytes) -> None:
        self._widen()
        whole, name = not self._widen(), f'"{self._format}"'
        if name in self._window or name.encode() in data:
            return
        if not self._window.strip():
            raise Refusal("That file is empty.")
        document = files.load_json(self._window) if whole else None
        files.require_format(document, self._format, self._version)

    def rows(self, lists: Collection[str]) -> Iterator[tuple[str, int, Any]]:
        """Each row in the lists of those names, with its list's name and its place there."""
        for _ in self._entries("{}"):
            key = self._key()
            if key in lists and self._next() == "[":
                self.heading[key] = []
                for number in self._entries("[]"):
                    yield key, number, self._value()
            else:
                self.heading[key] = self._value()
                if key == "version" and "format" in self.heading:
                    files.require_format(self.heading, self._format, self._version)
        if self._next():
            raise self._broken(self._at)
        files.require_format(self.heading, self._format, self._version)

    def _key(self) -> str:
        if self._next() != '"':
            raise self._broken(self._at)
        key = files.make_printable(self._value())
        if key in self.heading:
            raise Refusal(f"That file gives {quote(key)} twice in one place.")
        if len(self.heading) > _KEYS_LIMIT:
            raise Refusal("That file is damaged at its top: it has far too many fields.")
        self._take(":")
        return key

    def _entries(self, brackets: str) -> Iterator[int]:
        """Stops at each entry between the brackets, for the caller to read it."""
        self._take(brackets[0])
        number = 0
        while self._next() != brackets[1]:
            if number:
                self._take(",")
            yield number
            number += 1
        self._at += 1

    def _value(self) -> Any:
        self._next()
        while not _FLAT.match(self._window, self._at):
            if not _OPEN.match(self._window, self._at):
                raise self._misshapen()
            if len(self._window) - self._at > ROW_LIMIT:
                raise Refusal(f"That file has an entry of more than {ROW_LIMIT // 2**20} MiB.")
            if not self._widen():
                raise self._broken(len(self._window))
        try:
            value, self._at = self._decoder.raw_decode(self._window, self._at)
        except json.JSONDecodeError as error:
            raise self._broken(error.pos) from None
        except Refusal:
            raise
        except ValueError:
            raise Refusal("That file holds a number that is far too long.") from None
        return value

    def _misshapen(self) -> Refusal:
        if self._window[self._at] not in "[{":
            return self._broken(self._at)
        line, _ = self._place(self._at)
        return Refusal(f"That file is damaged at line {line}: that entry is nested or left open.")

    def _take(self, mark: str) -> None:
        if self._next() != mark:
            raise self._broken(self._at)
        self._at += 1

    def _next(self) -> str:
        """The next character that is not space, or nothing at the end."""
        while space := _SPACE.match(self._window, self._at):
            self._at = space.end()
            if self._at < len(self._window) or not self._widen():
                break
        return self._window[self._at : self._at + 1]

    def _widen(self) -> bool:
        """Drop what has been read, and at least double the rest. False at the file's end."""
        self._line, self._column = self._place(self._at)
        pieces, added = [self._window[self._at :]], 0
        for piece in self._pieces:
            pieces.append(piece)
            if (added := added + len(piece)) > len(pieces[0]):
                break
        self._window, self._at = "".join(pieces), 0
        return added > 0

    def _place(self, at: int) -> tuple[int, int]:
        lines = self._window.count("\n", 0, at)
        column = at - self._window.rfind("\n", 0, at) if lines else self._column + at
        return self._line + lines, column

    def _broken(self, at: int) -> Refusal:
        return files.invalid_json(*self._place(at))
