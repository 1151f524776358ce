"""A member's input that waits for a second step, for a day at most."""

from sqlalchemy import ColumnElement, Executable, delete, insert, select

from bot.store.schema import drafts
from bot.store.store import Store
from bot.store.unit import Actor

IMPORT = "import."
LIFETIME = 24 * 60 * 60


def _own(actor: Actor) -> tuple[ColumnElement[bool], ...]:
    return drafts.c.guild == actor.guild, drafts.c.member == actor.user


async def keep(store: Store, actor: Actor, key: str, body: str) -> None:
    await store.execute(
        delete(drafts).where(*_own(actor), drafts.c.key == key),
        insert(drafts).values(
            guild=actor.guild, member=actor.user, key=key, at=actor.at, body=body
        ),
    )


async def read(store: Store, actor: Actor, key: str) -> str | None:
    rows = await store.fetch(select(drafts.c.body).where(*_own(actor), drafts.c.key == key))
    return rows[0]["body"] if rows else None


async def keys(store: Store, actor: Actor) -> list[str]:
    return [row["key"] for row in await store.fetch(select(drafts.c.key).where(*_own(actor)))]


async def drop(store: Store, actor: Actor, unwanted: list[str]) -> None:
    await store.execute(delete(drafts).where(*_own(actor), drafts.c.key.in_(unwanted)))


def drop_imports(guild: int) -> Executable:
    return delete(drafts).where(drafts.c.guild == guild, drafts.c.key.startswith(IMPORT))


async def expire(store: Store, now: int) -> None:
    await store.execute(delete(drafts).where(drafts.c.at < now - LIFETIME))
