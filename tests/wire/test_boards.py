"""What a live board costs, and that it ends up right when edits are scarce or overlap."""

import asyncio

import pytest

from tests.bench.fights import AN_HOUR, TAPS
from tests.wire.harness import eventually
from tests.wire.payloads import buttons_of, is_board, text_of
from tests.wire.test_races import held_up, shown


async def boards(wire):
    return [each for each in (await wire.state(messages=True))["messages"] if is_board(each)]


async def pictured(wire, words):
    """The one board, once its picture says that."""

    async def found():
        live = await boards(wire)
        alt = len(live) == 1 and live[0]["embeds"][0].get("image", {}).get("description")
        return live[0] if alt and words in alt else None

    return await eventually(found)


@pytest.fixture
async def board(wire, bot):
    await wire.run(module="tests.bench.load", function="furnish", server=0)

    async def whole():
        return [each for each in await boards(wire) if "Soaked" in text_of(each) and each["files"]]

    (live,) = await eventually(whole)
    await asyncio.sleep(0.2)
    return live


async def attack(wire):
    await wire.run(module="tests.bench.fights", function="strike", server=0, member=2)


def press(board, label):
    return [board["id"], buttons_of(board)[label]]


async def test_an_action_edits_the_board_once_with_its_picture(wire, board):
    before = (await wire.counts())["board edits"]
    await attack(wire)
    await pictured(wire, "Acted: Jin 2.")
    passed = await wire.interact(press=press(board, "Pass"), member=3)
    assert passed["kind"] == 6  # No upload holds up an acknowledgement.
    await pictured(wire, "Acted: Jin 2 and Jin 3.")
    await wire.interact(press=press(board, "End round"))
    assert "Round 2" in text_of(await pictured(wire, "To act: Jin 2, Jin 3"))
    assert (await wire.counts())["board edits"] - before == 2


async def test_a_board_whose_picture_is_refused_is_edited_without_it(wire, board):
    await wire.fault(on="PATCH /channels", status=413, code=40005)
    await wire.slash("damage", amount=5, character="Jin 3")

    async def harmed():
        return [each for each in await boards(wire) if text_of(each) != text_of(board)]

    (live,) = await eventually(harmed)
    assert live["id"] == board["id"] and not live["files"]
    await attack(wire)
    await pictured(wire, "Acted: Jin 2.")


async def test_an_edit_that_lands_as_the_round_ends_takes_nothing_from_that_press(wire, board):
    harm = {"command": "damage", "options": {"amount": 5, "character": "Jin 3"}}
    await held_up(wire, "PATCH /channels", **harm)
    await wire.fault(on="callback", delay=1.3)
    assert (await wire.interact(press=press(board, "End round"), patience=5))["kind"] == 7
    assert "Round 2" in text_of(await pictured(wire, "To act"))


@pytest.mark.parametrize(
    ("old", "within"),
    [(False, 0), *(pytest.param(old, 2, marks=pytest.mark.long) for old in (False, True))],
)
async def test_eight_taps_share_the_edits_that_discord_allows(wire, old, within):
    await wire.backdate(seconds=2 * AN_HOUR * old)
    await wire.start_bot()
    made = await wire.run(
        module="tests.bench.fights", function="tap_together", old=old, within=within
    )
    assert made["taps"] == TAPS > made["board_edits"] and not made["refused"]


async def test_a_press_is_answered_though_an_upload_replaces_the_picture_it_keeps(wire, board):
    await wire.slash("chase start", ladder="blank")

    async def drawn():
        return [each for each in await shown(wire, "Ready to start") if each["files"]]

    (tracker,) = await eventually(drawn)
    await asyncio.sleep(0.2)
    await wire.fault(on="callback", status=400, code=50035, message="attachments: not found")
    joined = await wire.interact(press=press(tracker, "Join"), member=2)
    assert joined["kind"] == 7 and "Kade 2" in text_of(joined["message"])
