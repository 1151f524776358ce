"""A key-value table for the bot's own state, such as which commands it last synced."""

from sqlalchemy import delete, insert, select

from bot.store.schema import facts
from bot.store.store import Store


async def get(store: Store, key: str) -> str | None:
    rows = await store.fetch(select(facts.c.value).where(facts.c.key == key))
    return rows[0]["value"] if rows else None


async def put(store: Store, key: str, value: str) -> None:
    await store.execute(
        delete(facts).where(facts.c.key == key), insert(facts).values(key=key, value=value)
    )
