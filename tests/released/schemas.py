"""The JSON schemas of stored types, and the changes that would stop old data from opening."""

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

_LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


class _WithUpgrades(GenerateJsonSchema):
    """Notes on each type the fields that its upgrades have retired."""

    def dataclass_schema(self, schema):
        upgrades = getattr(schema["cls"], "upgrades", ())
        retired = [name for upgrade in upgrades for name in upgrade.retired]
        return super().dataclass_schema(schema) | ({"retired": retired} if retired else {})


def snapshot(kind):
    schema = TypeAdapter(kind.type).json_schema(schema_generator=_WithUpgrades)
    return {"schema": schema}


def kind_breaks(name, was, kind):
    if kind is None:
        yield f"the kind {name} is gone"
    else:
        yield from breaks(name, was["schema"], snapshot(kind)["schema"])


def breaks(name, old, new):
    """Types are matched by their place, so a class is free to move or to change its name."""
    return _Comparison(old, new).compare(name, old, new)


def _values(schema):
    return schema.get("enum", [schema["const"]] if "const" in schema else None)


class _Comparison:
    def __init__(self, old, new):
        self.definitions = old.get("$defs", {}), new.get("$defs", {})

    def _choices(self, schema, side):
        if "$ref" in schema:
            schema = self.definitions[side][schema["$ref"].rpartition("/")[2]]
        union = schema.get("anyOf") or schema.get("oneOf")
        return [c for each in union for c in self._choices(each, side)] if union else [schema]

    def compare(self, place, old, new, within=()):
        if (pair := (id(old), id(new))) in within:  # A type that holds itself.
            return []
        found = []
        for was in self._choices(old, 0):
            tries = (
                list(self._one(place, was, now, (*within, pair))) for now in self._choices(new, 1)
            )
            found += min(tries, key=lambda t: (t[:1] == [f"{place} has changed type"], len(t)))
        return found

    def _one(self, place, old, new, within):
        if "type" in new and old.get("type") != new["type"]:
            if (old.get("type"), new["type"]) != ("integer", "number"):
                yield f"{place} has changed type"
            return
        if (allowed := _values(new)) is not None:
            lost = [value for value in _values(old) or ["other values"] if value not in allowed]
            yield from (f"{place} no longer takes {value}" for value in lost)
        yield from narrowed(place, old, new, _LOWER, _UPPER)
        for key in ("items", "additionalProperties", "propertyNames"):
            if isinstance(new.get(key), dict):
                was = old[key] if isinstance(old.get(key), dict) else {}
                yield from self.compare(f"{place}[]", was, new[key], within)
        for was, now in zip(old.get("prefixItems", ()), new.get("prefixItems", ()), strict=False):
            yield from self.compare(f"{place}[]", was, now, within)
        yield from self._fields(place, old, new, within)

    def _fields(self, place, old, new, within):
        retired = set(new.get("retired", ()))
        for field in set(old.get("retired", ())) - retired:
            yield f"{place} has lost its upgrade from {field}"
        for field in retired & set(new.get("properties", ())):
            yield f"{place}.{field} is both retired and in use"
        for field, was in old.get("properties", {}).items():
            if field in new.get("properties", {}):
                yield from self.compare(f"{place}.{field}", was, new["properties"][field], within)
            elif field not in retired:
                yield f"{place}.{field} is gone, and its type has no new upgrade"
        # What an upgrade supplies is checked by opening the release's database.
        if not retired & set(old.get("properties", ())):
            for field in set(new.get("required", ())) - set(old.get("required", ())):
                yield f"{place}.{field} needs a default, or its type an upgrade"


def narrowed(place, old, new, lower, upper):
    for keys, sign in ((lower, 1), (upper, -1)):
        for key in keys:
            if key in new and (key not in old or (new[key] - old[key]) * sign > 0):
                yield f"{place} has a tighter {key}"
