import asyncio

import pytest

from bot.store.store import Store


@pytest.fixture
async def stores(database):
    """Two stores on one database, as two processes would have. They migrate it at once."""
    both = [Store(database), Store(database)]
    await (asyncio.gather(*(s.open() for s in both)) if "postgres" in database else both[0].open())
    yield both
    for store in both:
        await store.close()
