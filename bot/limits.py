"""Enforces a server's storage quota, and each player's share of the table's limits."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from bot.store import belongings, sizes
from bot.store.maintenance.disk import MEGABYTE
from bot.store.records import Kind
from bot.table import Table
from rules.errors import Refusal
from rules.text import Text, say, sentences

# The part of its quota from which a server's GMs are warned.
NEARLY_FULL = 0.8
_WAY_OUT = say(
    "A member with Manage Server can save a copy with /data export, and then drop old history with "
    "/data prune. Whoever hosts the bot can also raise server_quota_mb."
)


def share_of(limit: int) -> int:
    """Returns how much of a table's limit one player may use: a tenth."""
    return -(-limit // 10)


def require_share(table: Table, taken: int, limit: int, places: Text) -> None:
    """Refuses a player who would hold `taken` places, if that is over their share of `limit`."""
    if taken > share_of(limit) and not table.gm:
        raise Refusal(
            "You would have more than a player's share: {share} of the {limit} {places}. "
            "A GM can add more.",
            share=share_of(limit),
            limit=limit,
            places=places,
        )


def megabytes(size: int) -> Text:
    """Formats a number of bytes, such as `1.5 MB` or `2,000 MB`."""
    n = size / MEGABYTE
    return say("{n:,.0f} MB", n=n) if n >= 10 else say("{n:,.2f} MB", n=n)


@dataclass(frozen=True)
class _Full:
    """A full server's dice, which refuse to be rolled since the result could not be stored."""

    quota: int

    def refusal(self) -> Refusal:
        full = say(
            "This server has used up the {quota} that the bot keeps for it, so nothing was done.",
            quota=megabytes(self.quota),
        )
        return Refusal(sentences(full, _WAY_OUT))

    def roll(self, sides: int) -> int:
        raise self.refusal()


def hold_dice_if_full(table: Table) -> None:
    """Makes a step on a server that is known to be full refuse at its first die."""
    if (table.server.stored or 0) >= table.store.quota:
        table.unlogged = _Full(table.store.quota)


async def require_within_limits(table: Table) -> None:
    """Refuses a step on a server that is full, or one that takes a player past their share."""
    if await sizes.stored_by(table.server) >= table.store.quota:
        raise _Full(table.store.quota).refusal()
    rows = table.changes.values()
    arrived = (
        (old.body is None or (old.owner, old.campaign) != (new.owner, new.campaign))
        for old, new in rows
        if new.name
    )
    if any(arrived) and not table.gm:
        for kind in (kind for kind in table.registry.kinds.values() if kind.limit):
            await _require_shares(table, kind)


async def _require_shares(table: Table, kind: Kind[Any]) -> None:
    share = share_of(kind.limit)
    over = {
        member: n
        for member, n in (await _count_by_member(table, kind)).items()
        if member and n > share
    }
    before = await _count_by_member(table.before(), kind) if over else Counter()
    for member in (member for member, held in over.items() if held > before[member]):
        things = kind.noun(share)
        over_share = (
            say(
                "You would have more than a player's share here: {n} {things}.",
                n=share,
                things=things,
            )
            if member == table.actor.user
            else say(
                "That member would have more than a player's share here: {n} {things}.",
                n=share,
                things=things,
            )
        )
        raise Refusal(
            sentences(over_share, say("Delete one first, or ask a GM, who can give more."))
        )


async def _count_by_member(table: Table, kind: Kind[Any]) -> Counter[int]:
    """Counts each member's records of a kind, with their characters' and without hidden ones."""
    sheets = table.registry.sheet_kinds
    players = {c.key: c.owner for each in sheets for c in await table.all(each)}
    known = (record for record in await table.all(kind) if not record.hidden)
    return Counter(r.owner or players.get(belongings.holder_of(r), 0) for r in known)


def quota_warning(table: Table) -> Text:
    """Returns a warning for a GM if the server is nearly full, and else nothing."""
    stored, quota = table.server.stored or 0, table.store.quota
    if stored < NEARLY_FULL * quota or not table.gm or table.rewrote:
        return ""
    used = say(
        "This server has used {part:.0%} of the {quota} that the bot keeps for it. "
        "At 100%, play stops.",
        part=stored / quota,
        quota=megabytes(quota),
    )
    return sentences(used, _WAY_OUT)
