"""Running each type's upgrades on stored JSON, however deep the type is nested."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints


@cache
def _fields(annotation: Any) -> dict[str, Any]:
    """Returns a dataclass's fields and types, with a generic one's parameters filled in."""
    cls = get_origin(annotation) or annotation
    given = dict(zip(getattr(cls, "__parameters__", ()), get_args(annotation), strict=False))

    def filled(hint: Any) -> Any:
        if isinstance(hint, TypeVar):
            return given.get(hint, Any)
        open_ = getattr(hint, "__parameters__", ()) if get_origin(hint) else ()
        return hint[tuple(map(filled, open_))] if open_ else hint

    return {name: filled(hint) for name, hint in get_type_hints(cls).items()}


def types_in(annotation: Any) -> set[type]:
    """Returns every dataclass that a value of this type can hold, itself included."""
    seen, waiting = [], [annotation]
    while waiting:
        if (hint := waiting.pop()) not in seen:
            seen.append(hint)
            waiting += _fields(hint).values() if _dataclass(hint) else get_args(hint)
    return {cls for hint in seen if (cls := _dataclass(hint))}


def _dataclass(annotation: Any) -> type | None:
    cls = get_origin(annotation) or annotation
    return cls if isinstance(cls, type) and is_dataclass(cls) else None


def _upgrade(annotation: Any, data: Any) -> Any:
    origin, inner = get_origin(annotation), get_args(annotation)
    if cls := _dataclass(annotation):
        if not isinstance(data, dict):
            return data
        for upgrade in getattr(cls, "upgrades", ()):
            # A damaged value is left as it is, for validation to refuse with its place.
            with suppress(TypeError, LookupError, AttributeError, ValueError):
                data = upgrade.apply(data) if upgrade.retired[0] in data else data
        hints = _fields(annotation)
        return {name: _upgrade(hints.get(name), value) for name, value in data.items()}
    if not isinstance(origin, type) or not hasattr(origin, "__iter__"):
        for member in inner:  # A union: each member upgrades only the fields that it once had.
            data = _upgrade(member, data)
        return data
    if issubclass(origin, Mapping) and isinstance(data, dict):
        return {key: _upgrade(inner[-1], value) for key, value in data.items()}
    if not isinstance(data, list):
        return data
    each = inner if origin is tuple and len(inner) == len(data) and ... not in inner else ()
    return [_upgrade(each[at] if each else inner[0], value) for at, value in enumerate(data)]


def upgrader(annotation: Any) -> Callable[[Any], Any] | None:
    """Returns a function that upgrades this type's JSON, or None if it has no upgrades."""
    if any(getattr(cls, "upgrades", ()) for cls in types_in(annotation)):
        return lambda data: _upgrade(annotation, data)
    return None
