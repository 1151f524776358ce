"""Runs one statement for many rows, with SQL that is compiled once."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import itemgetter
from typing import Any

from sqlalchemy import Delete, Dialect, Insert, Update

# As many as any SQLite allows in one statement.
_MAX_PARAMETERS = 999

# The arguments of one `executemany`.
Call = tuple[str, list[tuple[Any, ...]]]


class BulkStatement:
    """A precompiled statement. On SQLite, an insert takes many rows in one VALUES list.

    sqlite3's executemany hands the GIL back and forth for every row, which stalls the event loop.
    """

    def __init__(self, statement: Insert | Update | Delete, dialect: Dialect) -> None:
        compiled = statement.compile(dialect=dialect)
        self._statement, self._dialect, self._sql = statement, dialect, str(compiled)
        self._names = names = compiled.positiontup or []
        self._values = itemgetter(*names)
        self._multi_row = isinstance(statement, Insert) and dialect.name == "sqlite"
        self._insert_sql = cache(self._compile_insert)
        # By position, what a column's type does to a value on its way in.
        self._converters: dict[int, Callable[[Any], Any]] = {
            at: convert
            for at, name in enumerate(names)
            if (convert := compiled.binds[name].type.bind_processor(dialect))
        }

    def calls(self, rows: Sequence[dict[str, Any]]) -> Iterator[Call]:
        """Yields the calls that store the rows."""
        width, values = len(self._names), [value for row in rows for value in self._values(row)]
        for at, convert in self._converters.items():
            values[at::width] = map(convert, values[at::width])
        if values and not self._multi_row:
            each = [tuple(values[at : at + width]) for at in range(0, len(values), width)]
            yield self._sql, each
            return
        while values:
            # A power of two, since each number of rows is a statement to compile and to keep.
            count = 1 << (min(len(values), _MAX_PARAMETERS) // width).bit_length() - 1
            yield self._insert_sql(count), [tuple(values[: count * width])]
            del values[: count * width]

    def _compile_insert(self, rows: int) -> str:
        assert isinstance(self._statement, Insert)
        blanks = [dict.fromkeys(self._names)] * rows
        return str(self._statement.values(blanks).compile(dialect=self._dialect))
