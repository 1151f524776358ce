"""Parts: the views, routes, sheets and guides that a cog registers."""

from collections.abc import Iterable
from types import ModuleType
from typing import Any, ClassVar

from bot.store.records import Kind


class Part:
    """The base of what a cog registers. Each direct subclass is one type of part, such as views."""

    part_type: ClassVar[type["Part"]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if Part in cls.__bases__:
            cls.part_type = cls

    @property
    def key(self) -> str:
        """What the registry finds it by. No two parts of one type share a key."""
        raise NotImplementedError

    def dependencies(self) -> Iterable["Part | Kind[Any]"]:
        """What is registered along with it. Raises `ValueError` if it is incomplete."""
        return ()


def parts_of(*modules: ModuleType) -> list[Part | Kind[Any]]:
    """Returns every part and kind that those modules name, so that none is left unregistered."""
    values = (value for module in modules for value in vars(module).values())
    return [value for value in values if isinstance(value, Part | Kind)]
