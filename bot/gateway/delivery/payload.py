"""Turning cards and forms into payloads that stay inside Discord's limits, whatever they hold."""

import io
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.gateway.delivery.emoji import DiceEmoji, name_of
from bot.ui.card import Button, Card, Field, Form, Menu, Option, Row
from bot.ui.layout import fit_rows
from bot.ui.markup import mention
from bot.ui.pictures import DiceLine, Picture
from rules.text import clip, width

CARD_LIMIT = 6000
ID_LIMIT = 100
ALT_LIMIT = 1024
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
# More dice than these are left to the text, as are those of a card with more characters.
_FACES, _CROWDED = 20, 4000

Json = dict[str, Any]


@dataclass(frozen=True)
class Attached:
    """A file that a message has already. An edit must list it, or Discord takes it away."""

    id: int
    filename: str

    def to_dict(self) -> Json:
        return {"id": str(self.id), "filename": self.filename}


Files = Sequence[discord.File | Attached]


class _Components(discord.ui.View):
    """Ready-made rows. The view is stopped, so discord.py keeps nothing in memory for it."""

    def __init__(self, rows: list[Json]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[Json]:
        return self._rows


class _Embed(discord.Embed):
    """A ready-made embed, which discord.py need not take apart and put together again."""

    def __init__(self, data: Json) -> None:
        self._data = data

    def to_dict(self) -> Any:
        return self._data


class _Modal(discord.ui.Modal):
    def __init__(self, form: Form) -> None:
        # A phone shows the text that it last had for an id, in place of the form's own.
        fresh = secrets.token_urlsafe(6)[: max(0, ID_LIMIT - 1 - width(form.id))]
        super().__init__(title=clip(form.title, 45), custom_id=_marked(form.id, fresh))
        self._fields = form.fields
        self.stop()

    def to_components(self) -> list[Json]:
        return [_field(field) for field in self._fields]


def modal(form: Form) -> discord.ui.Modal:
    return _Modal(form)


def pictures(card: Card) -> dict[str, Picture]:
    """The pictures to add to a card once it is sent, by the names of their files."""
    if card.file or not (card.picture or card.thumbnail) or isinstance(card.picture, bytes):
        return {}
    slots = {"image": card.picture, "thumbnail": card.thumbnail}
    return {f"{slot}.{picture.format}": picture for slot, picture in slots.items() if picture}


def message(
    card: Card,
    *,
    editing: bool,
    attached: Files = (),
    emoji: DiceEmoji | None = None,
) -> Json:
    """Arguments for any of discord.py's calls that send or edit a message.

    The card's `pictures` are left out unless they are `attached`: new files, or its message's own.
    """
    users, files = card.to_ping[:50] if card.ping else [], list(attached)
    shown = pictures(card).items() if attached else ()
    images = {name.partition(".")[0]: (name, picture.alt) for name, picture in shown}
    if card.picture and isinstance(card.picture, bytes):
        files.append(discord.File(io.BytesIO(card.picture), _PICTURE))
        images["image"] = _PICTURE, card.title
    if card.file:
        files.append(discord.File(card.file.stream(), card.file.name))
    arguments: Json = {"view": _Components(_rows(card.rows, emoji))}
    if not card.text or card.title or card.lines or card.fields or card.picture:
        embed = _embed(_with_faces(card, emoji) if emoji else card)
        for slot, (name, alt) in images.items():
            embed[slot] = {"url": f"attachment://{name}", "description": clip(alt, ALT_LIMIT)}
        arguments["embed"] = _Embed(embed)
    if users or card.text or editing:
        arguments["content"] = clip(" ".join([*map(mention, users), card.text]).strip(), 2000)
    if users:
        arguments["allowed_mentions"] = discord.AllowedMentions(
            users=list(map(discord.Object, users))
        )
    if files or editing:
        arguments["attachments" if editing else "files"] = files
    return arguments


def _with_faces(card: Card, emoji: DiceEmoji) -> Card:
    """Faces go above their words: as a heading, which enlarges them, but a field can have none."""
    texts = [*card.lines, *(text for _, text in card.fields)]
    rolls = [text for text in texts if isinstance(text, DiceLine) and len(text.faces) <= _FACES]
    rows = {id(roll): emoji.row(roll.faces) for roll in rolls}
    if not rows or sum(map(len, (*texts, *rows.values()))) > _CROWDED:
        return card

    def under_faces(text: str, heading: str = "") -> str:
        if not isinstance(text, DiceLine) or not rows.get(id(text)):
            return text
        parts = text.split("\n")
        parts.insert(text.after, heading + rows[id(text)])
        return "\n".join(parts)

    lines = [under_faces(line, "## " if rolls[1:] else "# ") for line in card.lines]
    return replace(card, lines=lines, fields=[(name, under_faces(t)) for name, t in card.fields])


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
    accented = card.accent and card.tone == "plain"
    embed = {
        "title": title,
        "color": int(card.accent[1:], 16) if accented else _COLOURS[card.tone],
        "description": description,
        "fields": fitted,
        "author": heading and {"name": heading},
        "footer": footer and {"text": footer},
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


def _rows(rows: Sequence[Row], emoji: DiceEmoji | None) -> list[Json]:
    built = (
        [_menu(row, at)] if isinstance(row, Menu) else [_button(each, emoji) for each in row]
        for at, row in enumerate(fit_rows(rows))
    )
    return [{"type": 1, "components": components} for components in built]


def _button(button: Button, emoji: DiceEmoji | None) -> Json:
    built: Json = {
        "type": 2,
        "style": _STYLES[button.style],
        "label": clip(button.label, 80),
        "custom_id": button.id,
        "disabled": button.disabled,
    }
    if emoji and button.face and (found := emoji.ids.get(button.face)):
        built["emoji"] = {"id": str(found), "name": name_of(button.face)}
    return built


def _marked(link: str, mark: str) -> str:
    """The same link under another id: the router ignores what follows `#` in a route's name."""
    name, _, rest = link.partition(":")
    return f"{name}#{mark}:{rest}" if mark else link


def _menu(menu: Menu, row: int) -> Json:
    # An id must be unique in its message.
    common = {"custom_id": _marked(menu.id, str(row)), "placeholder": clip(menu.placeholder, 150)}
    if menu.roles:
        return {"type": 6, **common}
    most = min(menu.most, len(menu.options))
    return {"type": 3, "options": _options(menu.options), "max_values": most, **common}


def _options(options: Sequence[Option], chosen: str | None = None) -> list[Json]:
    return [
        {"label": clip(option.label, 100), "value": option.value, "default": option.value == chosen}
        | ({"description": clip(option.hint, 100)} if option.hint else {})
        for option in options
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
