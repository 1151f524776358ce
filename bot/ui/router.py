"""One router for every button, menu and form, including those posted before a restart."""

from typing import TYPE_CHECKING, Any

import discord
from pydantic import TypeAdapter

from bot.registry import Route
from bot.store import drafts
from bot.table import Table
from bot.ui import hidden
from bot.ui.card import Form, Reply
from bot.ui.markup import aside
from bot.ui.plan import Source
from rules.errors import Refusal

if TYPE_CHECKING:
    from bot.app import Tablerunner


async def _redo(table: Table, key: str) -> Reply:
    body = await drafts.read(table.store, table.actor, key)
    if body is None:
        raise Refusal("That form is more than a day old. Start it again.")
    return TypeAdapter(Form).validate_json(body)


async def _cancel(_table: Table) -> Reply:
    return aside("Cancelled. Nothing has changed.")


ROUTES = [Route("redo", None, _redo), Route("cancel", None, _cancel, prompt=True)]
# These serve every kind of record, and carry the kind as their argument.
_ANY_KIND = {"open": hidden.open_card, "reveal": hidden.reveal}


async def route(bot: "Tablerunner", interaction: discord.Interaction[Any]) -> None:
    data: Any = interaction.data
    parts = data["custom_id"].split(":")
    name, key, rev, *args = parts if len(parts) >= 3 else ("", "", "")
    found = bot.registry.routes.get(name.partition("#")[0])
    message = interaction.message
    private = bool(message and message.flags.ephemeral)
    if name in _ANY_KIND and args and (kind := bot.registry.kinds.get(args.pop())):
        found = Route(name, kind, _ANY_KIND[name], prompt=name == "reveal")
    args += data.get("values", [])
    fields = _filled_in(data.get("components", []))

    async def action(table: Table) -> Reply:
        if found is None:
            raise Refusal("This bot no longer knows that button. Run the command again.")
        if found.kind is None:
            return await found.handler(table, *args, **fields)
        record = await table.get(found.kind, key)
        if record is None:
            raise Refusal("That has been undone or deleted, so its buttons no longer work.")
        # A channel's one board or chase keeps its key through /data delete, but not its card.
        shown = (await table.row(record.ref)).message if key == str(table.actor.channel) else 0
        if message and not private and message.id < shown:
            raise Refusal("That card is from an earlier round, or has moved. Look further down.")
        if not table.sees(record):
            raise Refusal("That is hidden from you.")
        if found.fresh and rev != str(record.rev):
            if found.prompt or fields:
                raise Refusal("That has changed in the meantime. Look again, and try once more.")
            return None
        return await found.handler(table, record, *args, **fields)

    source = None
    if found and message:
        ref = (found.kind.name, key) if found.kind else None
        source = Source(message.id, private, found.prompt, ref)
    await bot.dispatcher.answer(interaction, action, source=source)


def _filled_in(components: list[Any]) -> dict[str, str]:
    controls = [
        control
        for outer in components
        for control in outer.get("components") or [outer.get("component", outer)]
        if "custom_id" in control
    ]
    return {c["custom_id"]: c.get("value") or ",".join(c.get("values") or []) for c in controls}
