"""A ping whose request fails on the wire, across a `kill -9`."""

import pytest
from sqlalchemy import select, update

from bot.store.schema import waits
from bot.store.store import Store
from tests.wire.harness import eventually

SOL = {"game": "lanerunner", "name": "Sol", "stats": "BOD 3"}


@pytest.mark.parametrize(
    "fault", [{"status": 503}, {"reset": "before"}, {"reset": "after"}], ids=str
)
async def test_a_ping_arrives_once_whatever_befalls_its_first_try(wire, bot, fault):
    store, owed = Store(wire.database), waits.c.alert_due.is_not(None)

    try:
        await wire.slash("character create", member=2, channel=await wire.add_channel(), **SOL)
        await wire.slash("scene start", game="lanerunner")
        await wire.fault(on="POST /channels", **fault)
        await wire.interact(command="scene add", options={"character": "Sol"}, may_post=True)
        await eventually(lambda: store.fetch(select(waits).where(owed)))
        await bot.kill()
        await store.execute(update(waits).where(owed).values(alert_due=1))
        asked = (await wire.counts()).get("posts", 0)
        await wire.start_bot(module="tests.wire.hasty")

        async def tried_again():
            return (await wire.counts()).get("posts", 0) > asked

        await eventually(tried_again)
        assert (await wire.state())["notified"] == [2]
    finally:
        await store.close()
