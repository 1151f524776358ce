"""/data: exporting, importing, pruning and deleting a server's data, and forget-me."""

from collections import Counter

from bot import limits
from bot.render import exports
from bot.scenes.record import Scene
from bot.settings import CAMPAIGNS
from bot.store import recap, sizes
from bot.store.jobs import prune, runner
from bot.store.maintenance.backup import DAY
from bot.store.privacy import delete_server
from bot.store.privacy.forget import forget_member
from bot.store.records import Row
from bot.store.schema import staged
from bot.store.transfer import campaign_rows, export_files, import_files, staging
from bot.table import Table
from bot.ui.card import Card, Reply
from bot.ui.markup import confirm_card, private_card
from bot.views import View
from cogs.table import privacy, routes
from rules.errors import Refusal, within
from rules.text import Text, listing, plural, say, sentences

_IMPORTING = say("An import is under way")
_DAYS_LIMIT = 3650


async def export_data(table: Table) -> Reply:
    with runner.announce_job(table, say("An export is under way")):
        parts = await export_files.export_server(table.server, table.actor.file_limit)
    return exports.file_cards(parts, f"tablerunner-{table.actor.guild}", say("Everything."))


async def import_file(table: Table, data: bytes) -> Reply:
    """Checks and stages one file. Nothing changes until every part is in."""
    store, actor, kinds = table.store, table.actor, table.registry.kinds
    with runner.announce_job(table, _IMPORTING):
        empty = await staging.is_empty(table.server)
        async with import_files.read_upload(data, kinds) as upload:
            part, joins = upload.part, bool(upload.part.campaign) and not empty
            await _check_room(table, upload, joins)
            await staging.stage_old_drafts(store, actor, part.export, kinds)
            await staging.stage_part(store, actor, upload)
        await _require_quota(table)
        if missing := await staging.missing_parts(store, actor, part.export, part.parts):
            said = say(
                "Part {n} of {parts} is in. Within a day, import {missing} too.",
                n=part.part,
                parts=part.parts,
                missing=listing(missing[:20]),
            )
            return private_card(said)
        if empty or joins:
            return await (_import_campaign(table) if joins else _replace_server(table, part.export))
    question = _replacing_warning(table)
    return confirm_card(question, say("Replace everything"), routes.IMPORT(part.export, part.parts))


def _replacing_warning(table: Table) -> Text:
    if table.actor.outside_server:
        return say(
            "This replaces all the characters, macros and history that you keep away from "
            "servers, for good."
        )
    if table.scopes:
        return say(
            "This replaces all of this server's characters, history and settings, with every "
            "campaign's, for good."
        )
    return say("This replaces all of this server's characters, history and settings, for good.")


async def _check_room(table: Table, upload: import_files.Upload, joins: bool) -> None:
    """Refuses a campaign's file unless the server or campaign is empty, as it replaces nothing."""
    if table.actor.outside_server and (joins or CAMPAIGNS.name in upload.kinds):
        raise Refusal("That file holds a campaign, which needs a server. Import it in one.")
    named = (kind for kind in table.registry.kinds.values() if kind.limit)
    # A counter, which is named by its key, clashes with nothing.
    if joins and (
        not table.scope or [r for kind in named for r in await table.all(kind) if r.name != r.key]
    ):
        raise Refusal(
            "That file holds one campaign. Make an empty one for it with /campaign create, and "
            "import the file in its channel."
        )


async def _require_quota(table: Table) -> None:
    if await sizes.measure(table.server, staged(table.actor.guild)) > table.store.quota:
        await staging.discard(table.store.writer, table.actor.guild)
        raise Refusal(
            "That export holds more than the {quota} that the bot keeps for a server, so nothing "
            "was imported. Use /data prune where it came from, and export it again. Whoever hosts "
            "this bot can also raise server_quota_mb.",
            quota=limits.megabytes(table.store.quota),
        )


@routes.IMPORT.handler
async def confirm_import(table: Table, export_id: str, parts: int) -> Reply:
    with runner.announce_job(table, _IMPORTING):
        await staging.stage_old_drafts(table.store, table.actor, export_id, table.registry.kinds)
        if await staging.missing_parts(table.store, table.actor, export_id, parts):
            raise Refusal("That import is done, or more than a day old. Attach the files again.")
        return await _replace_server(table, export_id)


def _count_sheets(table: Table, counts: Counter[str]) -> int:
    return sum(counts[kind.name] for kind in table.registry.sheet_kinds)


async def _replace_server(table: Table, export_id: str) -> Card:
    counts = await staging.replace_server(table, table.store, table.registry.kinds, export_id)
    said = plural(
        _count_sheets(table, counts),
        "Imported {n} character, with the history and settings.",
        "Imported {n} characters, with the history and settings.",
    )
    return private_card(said, tone="good")


async def _import_campaign(table: Table) -> Card:
    counts = await campaign_rows.import_campaign(table, table.registry.kinds)
    await staging.discard(table.store.writer, table.actor.guild)
    table.log(say("A campaign's file was imported"))
    said = plural(
        _count_sheets(table, counts),
        "Imported {n} character into this campaign, with the file's templates and house rules.",
        "Imported {n} characters into this campaign, with the file's templates and house rules.",
    )
    return private_card(sentences(said, say("Its log and scenes stay in the file.")), tone="good")


def _deletion_question(table: Table) -> Text:
    if table.actor.outside_server:
        return say("Delete all the characters, macros and history that you keep away from servers?")
    if table.scopes:
        return say(
            "Delete all of this server's characters, history and settings, with every campaign's?"
        )
    return say("Delete all of this server's characters, history and settings?")


async def ask_delete(table: Table) -> Reply:
    question = sentences(
        _deletion_question(table),
        say("/undo cannot bring them back. /data export saves a copy first."),
        privacy.describe_backups(table.store.backups),
    )
    return confirm_card(question, say("Delete everything"), routes.DELETE())


@routes.DELETE.handler
async def delete_data(table: Table) -> Reply:
    with runner.announce_job(table, say("A deletion is under way")):
        await delete_server.delete_all(table.store, table.server)
    table.rewrote = True
    away = table.actor.outside_server
    said = say("Your own data is deleted.") if away else say("This server's data is deleted.")
    return private_card(sentences(said, _what_stays(table)))


def _what_stays(table: Table) -> Text:
    held = privacy.describe_backups(table.store.backups)
    return sentences(say("Cards already posted stay until someone removes them."), held)


def _describe_usage(table: Table, stored: int) -> Text:
    used, quota = limits.megabytes(stored), limits.megabytes(table.store.quota)
    return say("The server uses {used} of {quota}.", used=used, quota=quota)


async def ask_prune(table: Table, days: int) -> Reply:
    before = table.actor.at + 1 - within(say("Days"), days, 0, _DAYS_LIMIT) * DAY
    used = _describe_usage(table, await sizes.stored_by(table.server))
    if not await recap.step_before(table, before):
        lack = plural(
            days,
            "There is no history older than {n} day.",
            "There is no history older than {n} days.",
        )
        raise Refusal(sentences(lack if days else say("There is no history up to now."), used))
    older = plural(
        days,
        "Drop this server's history older than {n} day?",
        "Drop this server's history older than {n} days?",
    )
    question = sentences(
        older if days else say("Drop this server's history up to now?"),
        say(
            "That part of the log goes, and the buttons on its finished cards stop working. "
            "Sheets, open cards and all else in use stay. /undo cannot bring it back. "
            "/data export saves a copy first."
        ),
        used,
    )
    return confirm_card(question, say("Drop old history"), routes.PRUNE(before))


@routes.PRUNE.handler
async def drop_history(table: Table, before: int) -> Reply:
    views = table.registry.of(View)

    def running(row: Row) -> int | None:
        record = row.read(views[row.kind].kind)
        if record is None or not views[row.kind].keep(record):
            return None
        # The journal is where a board finds who has acted.
        return record.value.round_began if isinstance(record.value, Scene) else 0

    cards = [name for name, view in views.items() if not view.kind.limit]
    with runner.announce_job(table, say("Old history is being dropped")):
        cut = await recap.step_before(table, before)
        await prune.drop_old_history(table.store, table, cut, cards, running)
        left = await sizes.measure(table.server, table.actor.guild)
    said = sentences(say("The old history is dropped."), _describe_usage(table, left))
    return private_card(said, tone="good")


async def ask_forget(table: Table) -> Reply:
    here = say("Erase your characters and your actions on this server, and your name from others'?")
    away = say("Erase all the characters, macros and history that you keep away from servers?")
    question = sentences(
        away if table.actor.outside_server else here,
        say("/undo cannot bring them back. /character export saves a character first."),
        privacy.describe_backups(table.store.backups),
    )
    return confirm_card(question, say("Forget me"), routes.FORGET())


@routes.FORGET.handler
async def forget_me(table: Table) -> Reply:
    if table.actor.outside_server:
        return await delete_data(table)
    sheets = [kind.name for kind in table.registry.sheet_kinds]
    with runner.announce_job(table, say("A member's data is being erased")):
        await forget_member(table.store, table, table.registry.kinds, sheets)
    return private_card(sentences(say("Your data is erased."), _what_stays(table)))
