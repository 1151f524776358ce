"""One router for every button, menu and form, including those posted before a restart."""

import hashlib
from typing import Any

import discord

from bot.gateway.delivery.plan import PressedMessage
from bot.gateway.dispatch import Dispatcher
from bot.registry import Registry
from bot.routes import Route
from bot.scenes import picks, prompts
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Reply
from bot.ui.custom_ids import Press
from rules.errors import Refusal


def parse_press(data: Any) -> Press:
    controls = [
        control
        for outer in data.get("components", ())
        for control in outer.get("components") or [outer.get("component", outer)]
        if "custom_id" in control
    ]
    fields = {c["custom_id"]: c.get("value") or ",".join(c.get("values") or []) for c in controls}
    return custom_ids.parse(data["custom_id"], data.get("values", ()), fields)


async def handle_press(
    dispatcher: Dispatcher, registry: Registry, interaction: discord.Interaction[Any]
) -> None:
    """Finds the route that a link names, and has the dispatcher run it."""
    press, message = parse_press(interaction.data), interaction.message
    found = registry.of(Route).get(press.route)
    source = None
    if message and press.detached:
        source = PressedMessage(message.id, message.flags.ephemeral, prompt=True, ref=None)
    elif found and message:
        source = PressedMessage(message.id, message.flags.ephemeral, found.prompt, found.ref(press))
    if source:
        source.origin = press.origin if source.private else None

    async def action(table: Table) -> Reply:
        if found is None:
            raise Refusal(custom_ids.UNKNOWN)
        if source:
            await _require_latest(table, source)
            if found.once:
                await table.claim(_ticket(source, press, table.actor.user), source.message)
        bare = await prompts.require_current(table, await picks.receive(table, press))
        return await found.run(table, bare)

    name = f"press {press.route}"  # Not shown.
    await dispatcher.answer(interaction, action, source=source, name=name)
    # An interaction and its response refer to each other, so it lingers. Its message is most of it.
    interaction.message = None


async def _require_latest(table: Table, source: PressedMessage) -> None:
    """Refuses a press on an older message of the channel's board or chase tracker."""
    one_a_channel = source.ref and source.ref[1] == str(table.actor.channel) and not source.private
    if source.ref and one_a_channel and source.message < (await table.row(source.ref)).message:
        raise Refusal("That card is from an earlier round, or has moved. Look further down.")


def _ticket(source: PressedMessage, press: Press, user: int) -> int:
    """Returns a number that is the same for every repeat of a press that may act only once."""
    choice = () if source.prompt and source.private else (press.route, *press.arguments)
    digest = hashlib.blake2b(repr((source.message, user, choice)).encode(), digest_size=8)
    return int.from_bytes(digest.digest()) >> 1
