"""Running one statement for many rows at the least cost."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

from sqlalchemy import Dialect, Insert, Update

# Keeps a statement under the 999 parameters that any SQLite allows.
_ROWS = 60

Call = tuple[str, list[tuple[Any, ...]]]


class Bulk:
    """A statement that is compiled once. On SQLite, an insert takes many rows at a time.

    sqlite3's executemany hands the GIL back and forth for every row, which stalls the event loop.
    """

    def __init__(self, statement: Insert | Update, dialect: Dialect) -> None:
        compiled = statement.compile(dialect=dialect)
        self._sql = str(compiled)
        self._values = itemgetter(*compiled.positiontup or ())
        row = re.search(r"VALUES (\([?, ]+\))", self._sql)
        self._row = row[1] if row else ""

    def calls(self, rows: Sequence[dict[str, Any]]) -> Iterator[Call]:
        """The arguments of each `executemany` that it takes to store the rows."""
        values = list(map(self._values, rows))
        if values and not self._row:
            yield self._sql, values
            return
        for at in range(0, len(values), _ROWS):
            some = values[at : at + _ROWS]
            sql = self._sql.replace(self._row, ", ".join([self._row] * len(some)))
            yield sql, [tuple(chain.from_iterable(some))]
