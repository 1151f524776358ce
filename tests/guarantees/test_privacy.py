"""Secrets stay secret, and forgetting is whole. One pass of the tours serves both."""

from tests.guarantees.eraser import Eraser
from tests.guarantees.onlooker import Onlooker
from tests.support.touring import take_tour


async def test_no_public_card_tells_a_secret_and_no_row_keeps_a_forgotten_member(table, sql, tours):
    faults = []
    for name, tour in tours.items():
        fresh = await table.elsewhere()
        onlooker = Onlooker(fresh, sql)
        eraser = Eraser(fresh, sql, onlooker)
        toured = await take_tour(tour, fresh, eraser)
        for member in eraser.members.values():
            await eraser.forget(member)
        toured.cam.hook = onlooker  # Reading leaves nothing more to forget.
        page = await toured.cam.run("log show")
        while "Older" in page.buttons:
            await toured.cam.tap(page, "Older")
        faults += [f"{name}: {fault}" for fault in sorted(onlooker.faults | eraser.faults)]
    assert not faults, "\n".join(faults)
