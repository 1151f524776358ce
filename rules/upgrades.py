"""How a stored type reads what an earlier release wrote.

A frozen dataclass lists these in a class variable called `upgrades`. They run wherever the type is
nested: in other records, in the journal's earlier values, and in files.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Fields = dict[str, Any]


@dataclass(frozen=True)
class Upgrade:
    """A conversion for stored values that have the first of `retired`. It must remove them all."""

    retired: tuple[str, ...]
    apply: Callable[[Fields], Fields]


def renamed(old: str, new: str, convert: Callable[[Any], Any] = lambda value: value) -> Upgrade:
    """Returns an upgrade that renames a field, as any change of its type or meaning must."""

    def apply(fields: Fields) -> Fields:
        others = {name: value for name, value in fields.items() if name != old}
        return others | {new: convert(fields[old])}

    return Upgrade((old,), apply)
