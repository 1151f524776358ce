from bot.ui.dice_faces import FACES
from tests.wire.harness import eventually
from tests.wire.payloads import buttons_of, text_of
from tests.wire.test_races import shown


async def test_a_slow_upload_holds_up_no_press_and_leaves_no_older_card(wire, bot):
    await wire.fault(on="PATCH /webhooks", delay=2)
    tracker = (await wire.slash("chase start", ladder="blank"))["message"]
    await wire.slash("chase join", member=2, dice="B+C")
    await wire.slash("chase set", lead=6)
    left = await wire.interact(press=[tracker["id"], buttons_of(tracker)["Join"]], member=3)
    assert left["kind"] == 4

    async def drawn():
        cards = (await wire.state(messages=True))["messages"]
        return next((m for m in cards if "6 of 8 steps" in str(m["files"])), None)

    card = await eventually(drawn)
    assert (
        card["id"] == tracker["id"] and "LEAD 6" in text_of(card) and "image" in card["embeds"][0]
    )


async def test_emoji_are_uploaded_through_a_rate_limit_and_a_kill(wire):
    async def stocked(least):
        return len((await wire.state())["emoji"]) >= least

    await wire.fault(on="POST .*/emojis", status=429, times=2)
    bot = await wire.start_bot(dice_emoji=True)
    assert "TN 7" in text_of((await wire.slash("check", test="4d12 tn 7"))["message"])
    await eventually(lambda: stocked(1))
    await bot.kill()
    await wire.start_bot(dice_emoji=True)
    await eventually(lambda: stocked(len(FACES)))
    names = (await wire.state())["emoji"]
    assert len(names) == len(set(names)) == len(FACES)
    assert "<:tr_d12_" in text_of((await wire.slash("check", test="4d12 tn 7"))["message"])


async def test_an_edit_lists_the_picture_that_it_keeps(wire, bot):
    async def picture():
        (tracker,) = await shown(wire, "Ready to start")
        return tracker["embeds"][0].get("image")

    await wire.slash("chase start", ladder="blank")
    first = await eventually(picture)
    await wire.slash("chase join", member=2, dice="B+C")
    (tracker,) = await shown(wire, "**member2**")
    assert tracker["embeds"][0]["image"]["url"] == first["url"] and len(tracker["files"]) == 1
    assert "4 of 8 steps" in first["description"]
