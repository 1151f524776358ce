"""The application on a member's own account, where the bot is in no channel."""

from tests.wire.harness import eventually
from tests.wire.payloads import first_button, text_of

# A server that has neither the bot nor its commands.
AWAY = {"server": 8, "member": 2, "own_install": True}


async def test_a_members_own_install_plays_through_the_interaction_alone(wire, bot):
    await wire.fault(on="/channels/", times=99, status=403, code=50001)
    sheet = {"game": "lanerunner", "name": "Jin", "stats": "BOD 3"}
    await wire.interact(command="character create", options=sheet, **AWAY)
    check = await wire.interact(
        command="check", options={"test": "1d12 tn 6", "rerolls": 9}, **AWAY
    )
    reroll = first_button(check["message"])

    # A stranger's press, which Discord reports under the owner's install.
    refused = await wire.interact(press=reroll, server=8, member=3)
    assert refused["private"] and "someone else's" in text_of(refused["message"])
    rerolled = await wire.interact(press=reroll, **AWAY)
    assert rerolled["kind"] == 7 and "→" in text_of(rerolled["message"])

    hidden = {"dice": "700", "visibility": "gm"}
    assert (await wire.interact(command="roll", options=hidden, **AWAY))["private"]

    async def posted(title):
        return title in map(_title, (await wire.state(messages=True))["messages"])

    await eventually(lambda: posted("Hidden roll"))
    assert "Done" in text_of((await wire.interact(command="undo", **AWAY))["message"])
    await eventually(lambda: posted("Undone"))
    scene = await wire.interact(command="scene start", **AWAY)
    assert "needs a channel in a server" in text_of(scene["message"])

    # The sheet goes wherever its member does, but not into a server's own table.
    further = await wire.interact(command="character list", **AWAY | {"server": 12})
    assert "Jin" in text_of(further["message"])
    assert "Jin" not in text_of((await wire.slash("character list", member=2))["message"])
    assert (await wire.state())["faults_left"] == 99


async def test_a_host_who_turns_user_installs_off_still_gets_dms(wire):
    settings = (await wire.state())["application"]["integration_types_config"]
    await wire.set_application(integration_types_config={"0": settings["0"]})
    await wire.start_bot()
    (roll,) = [command for command in await wire.commands() if command["name"] == "roll"]
    assert (roll["integration_types"], roll["contexts"]) == ([0], [0, 1])


def _title(message):
    return message["embeds"][0].get("title") if message["embeds"] else ""
