"""/data: taking a server's data out, bringing it in, and deleting it."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace

from bot.files import decode
from bot.store import drafts, erase, transfer
from bot.store import forget as forgetting
from bot.store.transfer import Part
from bot.table import Table
from bot.ui.card import Card, File, Reply, press
from bot.ui.markup import aside, confirm
from rules.errors import Refusal
from rules.text import count, listing


async def export(table: Table) -> Reply:
    table.require_manager("export this server's data")
    parts = await transfer.export(table.server, table.actor.file_limit)
    cards = []
    for number, part in enumerate(parts, 1):
        which = f"-{number}-of-{len(parts)}" if len(parts) > 1 else ""
        said = (
            f"Part {number} of {len(parts)}. Import them all, in any order."
            if which
            else "Everything."
        )
        file = File(f"tablerunner-{table.actor.guild}{which}.json", part)
        cards.append(replace(aside(f"{said} It holds hidden rolls and NPC sheets too."), file=file))
    return cards


def _key(export_id: str, part: int) -> str:
    return f"{drafts.IMPORT}{export_id}.{part}"


async def load(table: Table, data: bytes) -> Reply:
    """Check one file and set it aside. Nothing changes until every part is in."""
    table.require_manager("import data")
    part = await asyncio.to_thread(transfer.read_part, data, table.registry.kinds)
    empty = await transfer.is_empty(table.server)
    if empty and part.parts == 1:
        return await _replace(table, _just(part))
    store, actor = table.store, table.actor
    waiting = {key for key in await drafts.keys(store, actor) if key.startswith(drafts.IMPORT)}
    wanted = {_key(part.export, number): number for number in range(1, part.parts + 1)}
    await drafts.drop(store, actor, list(waiting - wanted.keys()))
    await drafts.keep(store, actor, _key(part.export, part.part), decode(data))
    if missing := [str(n) for key, n in wanted.items() if key not in waiting and n != part.part]:
        return aside(
            f"Part {part.part} of {part.parts} is in. "
            f"Within a day, import {listing(missing[:20])} too."
        )
    if empty:
        return await finish(table, part.export, str(part.parts))
    question = "This replaces all of this server's characters, history and settings, for good."
    return confirm(
        question, "Replace everything", press("data.import", None, part.export, part.parts)
    )


async def _just(part: Part) -> AsyncIterator[Part]:
    yield part


async def finish(table: Table, export_id: str, parts: str) -> Reply:
    table.require_manager("import data")
    keys = [_key(export_id, number) for number in range(1, int(parts) + 1)]

    async def stored() -> AsyncIterator[Part]:
        for key in keys:
            body = await drafts.read(table.store, table.actor, key)
            if body is None:
                raise Refusal(
                    "That import is done, or more than a day old. Attach the files again."
                )
            yield await asyncio.to_thread(transfer.read_part, body.encode(), table.registry.kinds)

    return await _replace(table, stored())


async def _replace(table: Table, parts: AsyncIterator[Part]) -> Card:
    counts = await transfer.replace_all(table, table.store.writer, parts, table.registry.kinds)
    characters = sum(counts[sheets.kind.name] for sheets in table.registry.sheets.values())
    return aside(
        f"Imported {count(characters, 'character')}, with the history and settings.", tone="good"
    )


async def ask_delete(table: Table) -> Reply:
    table.require_manager("delete this server's data")
    question = (
        "Delete every character, roll, chase and setting of this server, and its log? "
        "/undo cannot bring them back. /data export saves a copy first."
    )
    return confirm(question, "Delete everything", press("data.delete"))


async def delete(table: Table) -> Reply:
    table.require_manager("delete this server's data")
    await erase.server_data(table.store, table.server)
    table.rewrote = True
    return aside(
        "This server's data is deleted. Cards already posted stay until someone removes them."
    )


async def ask_forget(_table: Table) -> Reply:
    question = (
        "Erase your characters on this server, and every logged action by or about you? "
        "/undo cannot bring them back. /character export saves a character first."
    )
    return confirm(question, "Forget me", press("data.forget"))


async def forget(table: Table) -> Reply:
    await forgetting.member_data(table.store, table, table.registry.kinds)
    return aside("Your data is erased. Cards already posted stay until someone removes them.")
