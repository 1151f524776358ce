"""A column type that compresses JSON as it is stored, and decompresses it in query results.

One value is too short to compress well alone, so each is deflated against `vocabulary.json`: blank
records of the bulkier kinds. Stored values refer to that text, so it never changes. A kind that it
lacks only compresses less, and a new vocabulary would take a new `_EDITION`. The same goes for
`phrases.json`, even once the code has reworded its sentences.
"""

import re
import zlib
from importlib.resources import files

from sqlalchemy import Dialect, Text, TypeDecorator

# As a step's earlier values are written, with each body as a string, and as a body is by itself.
OF_STEPS = files(__package__).joinpath("vocabulary.json").read_text("ascii").replace("\n", "")
OF_RECORDS = OF_STEPS.replace('\\"', '"')

# For summaries: blank lines of the sorts that are logged most.
OF_SUMMARIES = files(__package__).joinpath("phrases.json").read_text("utf-8").replace("\n", "")
# Where bytes cannot go, as in PostgreSQL's text, they follow this in hexadecimal.
IN_HEX = "#"
_EDITION = b"\x01"
_HEX = re.compile(f"{IN_HEX}{_EDITION.hex()}[0-9a-fA-F]+")
# No header or checksum, and a window that holds the vocabulary.
_WINDOW = -14


class CompressedText(TypeDecorator[str]):
    """Compresses text of `shortest` characters or more, and reads plain or compressed values."""

    impl = Text
    cache_ok = True

    def __init__(self, vocabulary: str, shortest: int) -> None:
        super().__init__()
        self.vocabulary, self.shortest = vocabulary, shortest
        self._known = vocabulary.encode()
        # Copying this is quicker than reading the vocabulary in again, more so with small tables.
        self._primed = zlib.compressobj(wbits=_WINDOW, memLevel=4, zdict=self._known)

    def process_bind_param(self, value: str | bytes | None, dialect: Dialect) -> str | bytes | None:
        """Returns a value as it is stored. One that is compressed already stays as it is."""
        if not isinstance(value, str) or len(value) < self.shortest or _HEX.fullmatch(value):
            return value
        packed = self.pack(value)
        return packed if dialect.name == "sqlite" else IN_HEX + packed.hex()

    def pack(self, text: str) -> bytes:
        deflater = self._primed.copy()
        return _EDITION + deflater.compress(text.encode()) + deflater.flush()

    def process_result_value(self, value: str | bytes | None, dialect: Dialect) -> str | None:
        return self.unpack(value)

    def unpack(self, stored: str | bytes | None) -> str | None:
        """Returns the text of a stored value, for one that was read without SQLAlchemy."""
        if isinstance(stored, str) and _HEX.fullmatch(stored):
            stored = bytes.fromhex(stored[1:])
        if not isinstance(stored, bytes):
            return stored
        return zlib.decompressobj(_WINDOW, self._known).decompress(stored[1:]).decode()


BODY = CompressedText(OF_RECORDS, 200)
BEFORE = CompressedText(OF_STEPS, 64)
SUMMARY = CompressedText(OF_SUMMARIES, 64)
