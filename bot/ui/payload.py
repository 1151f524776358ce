"""Turning cards and forms into payloads that stay inside Discord's limits, whatever they hold."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

import discord

from bot.ui.card import Button, Card, Field, Form, Menu, Option, Row
from rules.text import clip, width

CARD_LIMIT = 6000
_COLOURS = {
    "plain": 0x5865F2,
    "good": 0x2E9E5B,
    "bad": 0xD9453D,
    "waiting": 0xE0A030,
    "muted": 0x80848E,
}
_STYLES = {"blue": 1, "grey": 2, "green": 3, "red": 4}
_PICTURE = "picture.png"
_BLANK = "\u200b"

Json = dict[str, Any]


class _Components(discord.ui.View):
    """Ready-made rows. The view is stopped, so discord.py keeps nothing in memory for it."""

    def __init__(self, rows: list[Json]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[Json]:
        return self._rows


class _Modal(discord.ui.Modal):
    def __init__(self, form: Form) -> None:
        super().__init__(title=clip(form.title, 45), custom_id=form.id)
        self._fields = form.fields
        self.stop()

    def to_components(self) -> list[Json]:
        return [_field(field) for field in self._fields]


def modal(form: Form) -> discord.ui.Modal:
    return _Modal(form)


def body(card: Card, *, editing: bool) -> Json:
    """A card with no attachment, as the JSON that Discord reads."""
    users = [str(user) for user in dict.fromkeys(card.ping)][:50]
    data: Json = {
        "embeds": [_embed(card)],
        "components": _rows(card.rows),
        "allowed_mentions": {"parse": [], "users": users},
    }
    if users or editing:
        data["content"] = " ".join(f"<@{user}>" for user in users)
    return data | {"attachments": []} if editing else data


def message(card: Card, *, editing: bool) -> Json:
    """Arguments for any of discord.py's calls that send or edit a message."""
    data = body(card, editing=editing)
    users = [discord.Object(user) for user in data["allowed_mentions"]["users"]]
    files = [discord.File(io.BytesIO(card.picture), _PICTURE)] if card.picture else []
    if card.file:
        files.append(discord.File(io.BytesIO(card.file.read()), card.file.name))
    arguments: Json = {
        "embed": discord.Embed.from_dict(data["embeds"][0]),
        "view": _Components(data["components"]),
    }
    if "content" in data:
        arguments["content"] = data["content"]
        arguments["allowed_mentions"] = discord.AllowedMentions(users=users or False)
    if editing or files:
        arguments["attachments" if editing else "files"] = files
    return arguments


def _embed(card: Card) -> Json:
    title, heading, footer = clip(card.title, 256), clip(card.heading, 256), clip(card.footer, 1000)
    # Long text runs on from the description into fields without names.
    description, *overflow = list(_pieces(card.lines, 4096)) or [""]
    fields = [(_BLANK, piece) for piece in overflow]
    for name, text in card.fields:
        pieces = _pieces(text.split("\n"), 1024)
        fields += [(_BLANK if n else clip(name, 256), piece) for n, piece in enumerate(pieces)]
    room = CARD_LIMIT - width(title + heading + footer + description) if fields else 0
    fitted = []
    for name, text in fields[:25]:
        room -= width(name)
        if room < 2:
            break
        shown = clip(text, room)
        fitted.append({"name": name, "value": shown, "inline": False})
        room -= width(shown)
    embed = {
        "title": title,
        "color": _COLOURS[card.tone],
        "description": description,
        "fields": fitted,
        "author": heading and {"name": heading},
        "footer": footer and {"text": footer},
        "image": card.picture and {"url": f"attachment://{_PICTURE}"},
    }
    return {key: value for key, value in embed.items() if value}


def _pieces(lines: Sequence[str], limit: int) -> Iterator[str]:
    """The lines in blocks: the first up to `limit`, and the rest the size of a field."""
    whole = "\n".join(lines).strip()
    if len(whole) * 2 <= limit:
        yield from filter(None, [whole])
        return
    block: list[str] = []
    used = 0
    for line in lines:
        if block and used + width(line) > limit:
            yield "\n".join(block).strip() or _BLANK
            block, used, limit = [], 0, 1024
        block.append(clip(line, limit))
        used += width(block[-1]) + 1
    if text := "\n".join(block).strip():
        yield text


def _rows(rows: Sequence[Row]) -> list[Json]:
    built: list[list[Json]] = []
    for row in rows:
        if not isinstance(row, Menu):
            built += [list(map(_button, row[at : at + 5])) for at in range(0, len(row), 5)]
        elif row.roles or row.options:
            built.append([_menu(row)])
    return [{"type": 1, "components": components} for components in built[:5]]


def _button(button: Button) -> Json:
    return {
        "type": 2,
        "style": _STYLES[button.style],
        "label": clip(button.label, 80),
        "custom_id": button.id,
        "disabled": button.disabled,
    }


def _menu(menu: Menu) -> Json:
    common = {"custom_id": menu.id, "placeholder": clip(menu.placeholder, 150)}
    if menu.roles:
        return {"type": 6, **common}
    return {"type": 3, "options": _options(menu.options), **common}


def _options(options: Sequence[Option], chosen: str | None = None) -> list[Json]:
    return [
        {"label": clip(option.label, 100), "value": option.value, "default": option.value == chosen}
        | ({"description": clip(option.hint, 100)} if option.hint else {})
        for option in options[:25]
    ]


def _field(field: Field) -> Json:
    control: Json = {"custom_id": field.key, "required": field.required}
    if field.options:
        options = _options(field.options, field.value)
        control |= {"type": 3, "options": options, "min_values": int(field.required)}
    else:
        control |= {"type": 4, "style": 2 if field.long else 1, "max_length": 4000}
        if field.value:
            control["value"] = clip(field.value, 4000)
    label = {"type": 18, "label": clip(field.label, 45), "component": control}
    return label | ({"description": clip(field.hint, 100)} if field.hint else {})
