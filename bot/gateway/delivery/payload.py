"""Turns cards and forms into discord.py's objects: in words, and clipped to Discord's limits."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import discord
from discord import ui

from bot.gateway.delivery.emoji import DiceEmoji, name_of
from bot.ui.card import FIELD_LENGTH, Card, Field, Form, Menu, Option, Row, Style
from bot.ui.custom_ids import ID_LIMIT
from bot.ui.layout import fit_rows
from bot.ui.markup import markdown, mention
from bot.ui.pictures import DiceLine, Picture
from rules.messages.language import ENGLISH, Language
from rules.messages.values import words
from rules.text import Text, clip, width

CARD_LIMIT = 6000
ALT_LIMIT = 1024
_COLOURS = {
    "plain": 0x5865F2,
    "good": 0x2E9E5B,
    "bad": 0xD9453D,
    "waiting": 0xE0A030,
    "muted": 0x80848E,
}
_STYLES = {
    "blue": discord.ButtonStyle.primary,
    "grey": discord.ButtonStyle.secondary,
    "green": discord.ButtonStyle.success,
    "red": discord.ButtonStyle.danger,
}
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


def modal(form: Form, language: Language) -> ui.Modal:
    """Returns a form as a modal. It is stopped, so discord.py keeps nothing in memory for it."""
    # A phone shows the text that it last had for an id, in place of the form's own.
    fresh = secrets.token_urlsafe(6)[: max(0, ID_LIMIT - 1 - width(form.id))]
    built = ui.Modal(title=_fit(form.title, language, 45), custom_id=_with_suffix(form.id, fresh))
    for field in form.fields:
        built.add_item(_field(field, language))
    built.stop()
    return built


def pictures(card: Card) -> dict[str, Picture]:
    """Returns the pictures to add to a card once it is sent, by the names of their files."""
    if card.file or not (card.picture or card.thumbnail):
        return {}
    slots = {"image": card.picture, "thumbnail": card.thumbnail}
    return {f"{slot}.{picture.format}": picture for slot, picture in slots.items() if picture}


def alt_text(card: Card, picture: Picture) -> str:
    """Returns one of a card's pictures in words, for those who cannot see it."""
    return _fit(picture.alt, card.language or ENGLISH, ALT_LIMIT)


def message(
    card: Card, *, editing: bool, attached: Files = (), emoji: DiceEmoji | None = None
) -> Json:
    """Returns the arguments for any of discord.py's calls that send or edit a message.

    The card's `pictures` are left out unless they are `attached`: new files, or its message's own.
    """
    language = card.language or ENGLISH
    users, files = card.to_ping[:50] if card.ping else [], list(attached)
    shown = pictures(card).items() if attached else ()
    if card.file:
        files.append(discord.File(card.file.stream(), card.file.name))
    arguments: Json = {"view": _view(card.rows, language, emoji)}
    if not card.text or card.title or card.lines or card.fields or card.picture:
        embed = _embed(card, language, emoji)
        for name, picture in shown:
            slot, alt = name.partition(".")[0], alt_text(card, picture)
            embed[slot] = {"url": f"attachment://{name}", "description": alt}
        arguments["embed"] = discord.Embed.from_dict(embed)
    if users or card.text or editing:
        content = " ".join([*map(mention, users), markdown(card.text, language)])
        arguments["content"] = clip(content.strip(), 2000)
    if users:
        arguments["allowed_mentions"] = discord.AllowedMentions(
            users=list(map(discord.Object, users))
        )
    if files or editing:
        arguments["attachments" if editing else "files"] = files
    return arguments


def _fit(text: Text, language: Language, limit: int) -> str:
    """Returns a message as plain text, for a place where Discord shows no Markdown."""
    return clip(words(text, language), limit)


def _body(card: Card, language: Language, emoji: DiceEmoji | None) -> list[str]:
    """Returns a card's lines and then its fields' texts, with dice emoji above those that have any.

    The emoji are set as a heading, which enlarges them, except in a field.
    """
    texts = [*card.lines, *(text for _, text in card.fields)]
    drawn = [markdown(text, language) for text in texts]
    rolls = {
        at: (emoji.row(text.faces), text.after)
        for at, text in enumerate(texts)
        if emoji and isinstance(text, DiceLine) and len(text.faces) <= _FACES
    }
    if sum(map(len, drawn)) + sum(len(row) for row, _ in rolls.values()) > _CROWDED:
        return drawn
    heading = "## " if len(rolls) > 1 else "# "
    for at, (row, after) in rolls.items():
        if row:
            parts = drawn[at].split("\n")
            parts.insert(after, heading * (at < len(card.lines)) + row)
            drawn[at] = "\n".join(parts)
    return drawn


def _embed(card: Card, language: Language, emoji: DiceEmoji | None) -> Json:
    title, body = clip(markdown(card.title, language), 256), _body(card, language, emoji)
    heading, footer = _fit(card.heading, language, 256), _fit(card.footer, language, 1000)
    # Long text runs on from the description into fields without names.
    description, *overflow = list(_pieces(body[: len(card.lines)], 4096)) or [""]
    fields = [(_BLANK, piece) for piece in overflow]
    names = (markdown(name, language) for name, _ in card.fields)
    for name, text in zip(names, body[len(card.lines) :], strict=True):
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
    """Splits lines into blocks: the first up to `limit`, and the rest the size of a field."""
    whole = "\n".join(lines).strip()
    if len(whole) * 2 <= limit or width(whole) <= limit:
        yield from filter(None, [whole])
        return
    block: list[str] = []
    used = 0
    for line in (piece for whole in lines for piece in _wrap(whole)):
        if block and used + width(line) > limit:
            yield "\n".join(block).strip() or _BLANK
            block, used, limit = [], 0, 1024
        block.append(line)
        used += width(line) + 1
    if text := "\n".join(block).strip():
        yield text


def _wrap(line: str) -> Iterator[str]:
    """Breaks a line that no field could hold, at a space if it has one, and never in an escape."""
    while width(line) > 1024:
        most = len(clip(line, 1024)) - 1
        escapes = most - len(line[:most].rstrip("\\"))
        spaces = (line.rfind(space, most // 2, most) + 1 for space in "\n ")
        at = next(filter(None, spaces), most - escapes % 2)
        yield line[:at].removesuffix("\n")
        line = line[at:]
    yield line


def _view(rows: Sequence[Row], language: Language, emoji: DiceEmoji | None) -> ui.View:
    """Returns the rows as a view. It is stopped, since the router handles every press."""
    view = ui.View(timeout=None)
    for at, row in enumerate(fit_rows(rows)):
        if isinstance(row, Menu):
            view.add_item(_menu(row, at, language))
        else:
            for button in row:
                face = button.face and emoji and emoji.ids.get(button.face)
                shown = (name_of(button.face), face) if button.face and face else None
                label = _fit(button.label, language, 80)
                view.add_item(_button(label, button.id, button.style, button.disabled, shown, at))
    view.stop()
    return view


@lru_cache(maxsize=512)  # Most buttons are on many cards, or on one that is often redrawn.
def _button(
    label: str, id: str, style: Style, disabled: bool, emoji: tuple[str, int] | None, row: int
) -> ui.Item[ui.View]:
    face = discord.PartialEmoji(name=emoji[0], id=emoji[1]) if emoji else None
    return ui.Button(
        style=_STYLES[style], label=label, custom_id=id, disabled=disabled, emoji=face, row=row
    )


def _with_suffix(link: str, suffix: str) -> str:
    """Returns the link under another id. The router ignores what follows `#` in a route's name."""
    name, _, rest = link.partition(":")
    return f"{name}#{suffix}:{rest}" if suffix else link


def _menu(menu: Menu, row: int, language: Language) -> ui.Item[ui.View]:
    # An id must be unique in its message.
    id, placeholder = _with_suffix(menu.id, str(row)), _fit(menu.placeholder, language, 150)
    if menu.roles:
        return ui.RoleSelect(custom_id=id, placeholder=placeholder, row=row)
    options, most = _options(menu.options, language), min(menu.most, len(menu.options))
    return ui.Select(
        custom_id=id, placeholder=placeholder, options=options, max_values=most, row=row
    )


def _options(
    options: Sequence[Option], language: Language, chosen: Text | None = None
) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=_fit(option.label, language, 100),
            value=option.value,
            description=_fit(option.hint, language, 100) or None,
            default=option.value == chosen,
        )
        for option in options
    ]


def _field(field: Field, language: Language) -> ui.Label[ui.Modal]:
    control: ui.Item[ui.Modal]
    if field.options:
        control = ui.Select(
            custom_id=field.key,
            required=field.required,
            options=_options(field.options, language, field.value),
            min_values=int(field.required),
        )
    else:
        control = ui.TextInput(
            custom_id=field.key,
            required=field.required,
            style=discord.TextStyle.long if field.long else discord.TextStyle.short,
            default=_fit(field.value, language, FIELD_LENGTH),
            max_length=FIELD_LENGTH,
        )
    hint = _fit(field.hint, language, 100) or None
    return ui.Label(text=_fit(field.label, language, 45), description=hint, component=control)
