"""Drafts: a member's input that waits for a second step, such as a refused form."""

from sqlalchemy import ColumnElement, Executable, delete, insert, select

from bot.store.schema import drafts
from bot.store.store import Store
from bot.store.unit import Actor

IMPORT = "import."
LIFETIME = 24 * 60 * 60
_NEVER = 2**62


def _own(actor: Actor) -> tuple[ColumnElement[bool], ...]:
    return drafts.c.guild == actor.guild, drafts.c.member == actor.user


async def save(store: Store, actor: Actor, key: str, body: str, *, lasting: bool = False) -> None:
    """Saves a member's draft under a key, for a day unless it is `lasting`."""
    at = _NEVER if lasting else actor.at
    await store.execute(
        delete(drafts).where(*_own(actor), drafts.c.key == key),
        insert(drafts).values(guild=actor.guild, member=actor.user, key=key, at=at, body=body),
    )


async def read(store: Store, actor: Actor, key: str) -> str | None:
    """Returns the member's draft under a key, if it is still there."""
    rows = await store.fetch(select(drafts.c.body).where(*_own(actor), drafts.c.key == key))
    return rows[0]["body"] if rows else None


async def keys(store: Store, actor: Actor) -> list[str]:
    """Returns the keys of the member's drafts."""
    return [row["key"] for row in await store.fetch(select(drafts.c.key).where(*_own(actor)))]


async def read_by_prefix(store: Store, actor: Actor, prefix: str) -> dict[str, str]:
    """Returns the member's drafts whose keys have that prefix, by the rest of each key."""
    query = select(drafts).where(*_own(actor), drafts.c.key.startswith(prefix))
    return {row["key"].removeprefix(prefix): row["body"] for row in await store.fetch(query)}


async def drop(store: Store, actor: Actor, unwanted: list[str]) -> None:
    """Deletes the member's drafts under those keys."""
    await store.execute(delete(drafts).where(*_own(actor), drafts.c.key.in_(unwanted)))


async def keep_latest(store: Store, actor: Actor, prefix: str, most: int) -> None:
    """Deletes all but the latest few of the member's drafts whose keys have that prefix."""
    alike = (*_own(actor), drafts.c.key.startswith(prefix))
    latest = select(drafts.c.key).where(*alike).order_by(drafts.c.at.desc(), drafts.c.key.desc())
    await store.execute(delete(drafts).where(*alike, drafts.c.key.not_in(latest.limit(most))))


def drop_own(actor: Actor) -> Executable:
    return delete(drafts).where(*_own(actor))


def drop_imports(guild: int) -> Executable:
    """Returns the statement that deletes the drafts of a server's unfinished import."""
    return delete(drafts).where(drafts.c.guild == guild, drafts.c.key.startswith(IMPORT))


async def expire(store: Store, now: int) -> None:
    await store.execute(delete(drafts).where(drafts.c.at < now - LIFETIME))
