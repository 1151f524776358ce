"""Discord's limits on what a bot sends, written out apart from the bot's own clamps."""

from functools import cache

import orjson


def size(text):
    return len(text.encode("utf-16-le")) // 2


def between(text, low, high, what):
    assert isinstance(text, str), f"{what} is not text"
    assert low <= size(text) <= high, f"{what} has {size(text)} characters, not {low} to {high}"
    assert not low or text.strip(), f"{what} is blank"
    return size(text)


def check_embeds(embeds):
    assert len(embeds) <= 10
    total = 0
    for embed in embeds:
        total += between(embed.get("title", ""), 0, 256, "a title")
        total += between(embed.get("description", ""), 0, 4096, "a description")
        total += between(embed.get("footer", {}).get("text", ""), 0, 2048, "a footer")
        total += between(embed.get("author", {}).get("name", ""), 0, 256, "an author")
        assert len(embed.get("fields", [])) <= 25
        for field in embed.get("fields", []):
            total += between(field["name"], 1, 256, "a field's name")
            total += between(field["value"], 1, 1024, "a field")
        assert total, "an embed is empty"
        for image in filter(None, map(embed.get, ("image", "thumbnail"))):
            between(image.get("description", ""), 1, 4096, "an image's alt text")
    assert total <= 6000, f"embeds hold {total} characters"


def check_options(options):
    assert 1 <= len(options) <= 25
    assert len({option["value"] for option in options}) == len(options)
    for option in options:
        between(option["label"], 1, 100, "an option's label")
        between(option["value"], 1, 100, "an option's value")
        between(option.get("description", ""), 0, 100, "an option's description")


def check_message(message):
    between(message.get("content") or "", 0, 2000, "content")
    check_embeds(message.get("embeds") or [])
    listed = {f"attachment://{each['filename']}" for each in message.get("attachments") or ()}
    for embed in message.get("embeds") or []:
        for image in filter(None, map(embed.get, ("image", "thumbnail"))):
            assert image["url"] in listed, f"{image['url']} is not among the attachments"
    mentions = message.get("allowed_mentions") or {}
    assert not mentions.get("parse") and not mentions.get("roles"), "it could ping a crowd"
    assert not message.get("content") or "allowed_mentions" in message
    rows = message.get("components") or []
    assert len(rows) <= 5
    ids = []
    for row in rows:
        parts = row["components"]
        assert 1 <= len(parts) <= (5 if all(part["type"] == 2 for part in parts) else 1)
        for part in parts:
            between(part["custom_id"], 1, 100, "a custom_id")
            ids.append(part["custom_id"])
            between(part.get("placeholder", ""), 0, 150, "a placeholder")
            if part["type"] == 2:
                between(part["label"], 1, 80, "a button's label")
            if part["type"] == 3:
                check_options(part["options"])
    assert len(ids) == len(set(ids)), f"a custom_id is repeated in {ids}"


def check_modal(modal):
    between(modal["title"], 1, 45, "a form's title")
    between(modal["custom_id"], 1, 100, "a form's custom_id")
    assert 1 <= len(modal["components"]) <= 5
    for label in modal["components"]:
        between(label["label"], 1, 45, "a form's label")
        between(label.get("description", ""), 0, 100, "a form's hint")
        between(label["component"].get("value", ""), 0, 4000, "a form's value")
        if "options" in label["component"]:
            check_options(label["component"]["options"])


def _translations(part, key):
    return [part[key], *(part.get(f"{key}_localizations") or {}).values()]


def check_command(command, depth=0):
    """Returns the characters that count towards a top-level command's 8,000: each longest form."""
    assert not command.get("name_localizations")
    assert command["name"] == command["name"].lower() and " " not in command["name"]
    total = between(command["name"], 1, 32, "a name")
    what = f"the description of {command['name']}"
    total += max(between(each, 2, 100, what) for each in _translations(command, "description"))
    options, choices = command.get("options", []), command.get("choices", [])
    assert len(options) <= 25 and len(choices) <= 25 and depth <= 3
    assert not (choices and command.get("autocomplete"))
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True)
    for choice in choices:
        total += max(between(each, 1, 100, "a choice") for each in _translations(choice, "name"))
        total += between(str(choice["value"]), 1, 100, "a choice's value")
    total += sum(check_command(option, depth + 1) for option in options)
    assert total <= 8000, f"/{command['name']} has {total} characters"
    return total


@cache
def check_commands(text):
    """Nearly every bot that a test starts sends the same ones."""
    commands = orjson.loads(text)
    assert len(commands) <= 100
    for command in commands:
        check_command(command)


def check_request(path, body):
    """Raises AssertionError for any request body that Discord would reject."""
    if not body:
        return
    if path.endswith("/commands"):
        check_commands(orjson.dumps(body))
    elif not path.endswith("/callback"):
        check_message(body)
    elif body["type"] == 9:
        check_modal(body["data"])
    elif body["type"] == 8:
        assert len(body["data"]["choices"]) <= 25
        for choice in body["data"]["choices"]:
            between(choice["name"], 1, 100, "a suggestion")
            between(choice["value"], 1, 100, "a suggestion's value")
    else:
        check_message(body.get("data") or {})
