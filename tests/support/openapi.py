"""Holding request bodies to Discord's own schema, when pytest is given `--discord-schema FILE`."""

import json
import re
from bisect import bisect_left
from functools import cache

from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match

# The fields of a message or a form of which the schema checks only the length.
_FREE = {
    "content",
    "custom_id",
    "description",
    "label",
    "name",
    "placeholder",
    "text",
    "title",
    "value",
}


def _with_text_ids(value):
    """discord.py sends ids as numbers, which Discord takes, though its schema has only strings."""
    if isinstance(value, list):
        return [_with_text_ids(each) for each in value]
    if not isinstance(value, dict):
        return value
    value = {key: _with_text_ids(each) for key, each in value.items()}
    if "attachments" in value:
        value["attachments"] = [each | {"id": str(each["id"])} for each in value["attachments"]]
    if value.get("emoji"):
        value["emoji"] |= {"id": str(value["emoji"]["id"])}
    if "users" in value:
        value["users"] = [str(user) for user in value["users"]]
    if {"allow", "deny"} <= value.keys():  # With permissions, it is the other way about.
        value |= {key: int(value[key]) for key in ("allow", "deny")}
    return value


class Schema:
    def __init__(self, path):
        text = path.read_text("utf-8")
        self.document = json.loads(text)
        bounds = re.findall(r'"(min|max)Length": *(\d+)', text)
        # The longest text on the near side of each limit.
        self.lengths = sorted({int(length) - (bound == "min") for bound, length in bounds})
        # The most literal path first, so that `@original` is not taken for a message's id.
        paths = sorted(self.document["paths"], key=lambda each: each.count("{"))
        self.paths = {re.compile(re.sub(r"\{\w+\}", "[^/]+", each)): each for each in paths}
        self.validator = validators.extend(Draft202012Validator, {"$ref": self._reference})({})
        self._errors = cache(self._errors)

    def _reference(self, _validator, reference, instance, _schema):
        """Most of a body, such as a button or an embed, has been seen in another."""
        for error in self._errors(reference, json.dumps(instance)):
            yield type(error)(f"{error.json_path}: {error.message}")

    def _errors(self, pointer, text):
        schema = self.document
        for step in pointer.split("/")[1:]:
            schema = schema[step.replace("~1", "/")]
        error = best_match(self.validator.evolve(schema=schema).iter_errors(json.loads(text)))
        return [error] if error else []

    def _blanked(self, value, key=""):
        """With free text that passes the same limits as before, so that most bodies are alike."""
        if isinstance(value, list):
            return [self._blanked(each) for each in value]
        if isinstance(value, dict):
            return {key: self._blanked(each, key) for key, each in value.items()}
        if key in _FREE and isinstance(value, str) and len(value) <= self.lengths[-1]:
            return "x" * self.lengths[bisect_left(self.lengths, len(value))]
        return value

    def check(self, method, path, body):
        if body is None:
            return
        body = _with_text_ids(body)
        known = (each for pattern, each in self.paths.items() if pattern.fullmatch(path))
        template = next(known, "")
        operation = self.document["paths"].get(template, {}).get(method.lower(), {})
        assert "requestBody" in operation, f"Discord takes no body at {method} {path}"
        place = f"#/paths/{template.replace('/', '~1')}/{method.lower()}"
        text = json.dumps(body if path.endswith("/commands") else self._blanked(body))
        for error in self._errors(f"{place}/requestBody/content/application~1json/schema", text):
            raise AssertionError(f"{method} {template}: {error.message:.500} in {body!r:.1000}")
