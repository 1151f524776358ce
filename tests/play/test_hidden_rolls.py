import discord
import pytest

SECRET = "the hidden note"
ROLLS = {
    "check": ({"test": "PRE + Reason", "rerolls": 1}, [11, 11]),
    "br": ({"skill": "force", "dice": "A+A"}, [11, 11]),
    "save": ({"attribute": "bod", "score": 5}, [11]),
    "roll": ({"dice": "d20"}, [11]),
}


async def all_that_leaks(member):
    """Everything that a member can get the bot to say about the past."""
    said = [card.text for card in member.table.messages() if card.stored.visible_to(member.id)]
    for scope in ({}, {"character": "Jin"}):
        said.append((await member.run("log show", **scope)).text)
        for form in ("markdown", "csv"):
            said.append(
                (await (await member.run("log export", format=form, **scope)).file()).decode()
            )
        assert (await member.run("log dice", **scope)).refuses("no public roll")
    return "\n".join([*said, *await member.suggest("undo", "action")])


@pytest.mark.parametrize("command", ROLLS)
@pytest.mark.parametrize(
    ("visibility", "entitled"), [("private", ["ann"]), ("gm", ["ann", "gm"]), ("blind", ["gm"])]
)
async def test_a_hidden_roll_reaches_only_those_entitled(crew, command, visibility, entitled):
    options, rolls = ROLLS[command]
    board = await crew.gm.run("scene start")
    card = await crew.ann.run(command, **options, visibility=visibility, note=SECRET, rolls=rolls)
    assert card.private == (visibility == "private") and "Jin" not in board
    await crew.restart()
    for name in ("ann", "ben", "gm"):
        member = getattr(crew, name)
        if not card.private:
            opened = await member.tap(card, "Open")
            assert opened.private and (SECRET in opened) == (name in entitled)
        assert (SECRET in await all_that_leaks(member)) == (name in entitled)
    await crew.gm.run("undo", action="5")
    assert "A hidden roll" in crew.messages()[-1]
    for name in {"ann", "ben", "gm"} - set(entitled):
        leaked = await all_that_leaks(getattr(crew, name))
        assert SECRET not in leaked and "Failure" not in leaked and "→" not in leaked


@pytest.mark.parametrize("command", ROLLS)
@pytest.mark.parametrize(
    ("visibility", "revealer"), [("private", "ann"), ("gm", "ann"), ("blind", "gm")]
)
async def test_reveal_shows_the_table_and_the_log(crew, command, visibility, revealer):
    options, rolls = ROLLS[command]
    card = await crew.ann.run(command, **options, visibility=visibility, note=SECRET, rolls=rolls)
    if not card.private:
        assert (await (crew.ann if revealer == "gm" else crew.ben).tap(card, "Reveal")).refuses(
            "hidden"
        )
    shown = await getattr(crew, revealer).tap(card, "Reveal")
    assert SECRET in shown and not shown.private and "Reveal" not in shown.buttons
    assert SECRET in await crew.ben.run("log show")


async def test_a_hidden_roll_is_rerolled_and_adjusted_in_private(crew):
    stub = await crew.ann.run("check", test="2d12 tn 5", rerolls=1, visibility="gm", rolls=[9, 9])
    mine = await crew.ann.tap(stub, "Open")
    await crew.ann.tap(mine, "9", [1])
    assert mine.title == "Success · 2 successes" and stub.title == "Hidden roll"
    adjusted = await crew.gm.pick(
        await crew.gm.tap(await crew.gm.tap(stub, "Open"), "Adjust"), "TN 9"
    )
    assert adjusted.private and "3 successes" in adjusted
    assert "Rerolled" not in await crew.ben.run("log show")
    again = await crew.ann.tap(mine, "Again", [2, 2])
    assert again.title == "Hidden roll"
    assert (await crew.ann.run("check", test="Reason", visibility="blind")).refuses("Attribute")


def bears_its_command(card):
    """Anyone who sees such a message can open the options that the command was run with."""
    return card.stored.interaction_metadata is not None


@pytest.mark.parametrize("command", ROLLS)
async def test_a_stub_is_posted_apart_and_the_answer_opens_it_for_whoever_may_see_it(crew, command):
    options, rolls = ROLLS[command]
    for name, visibility, sees in (
        ("ann", "gm", True),
        ("ann", "blind", False),
        ("gm", "blind", True),
    ):
        member, hidden = getattr(crew, name), {"visibility": visibility, "note": SECRET}
        stub = await member.run(command, **options, **hidden, rolls=rolls, **whose(command, name))
        (answer,) = stub.also
        assert stub.title == "Hidden roll" and not stub.private and not bears_its_command(stub)
        assert answer.private and (SECRET in answer) == sees == ("Reveal" in answer.buttons)
    await crew.gm.tap(answer, "Reveal")
    assert SECRET in stub


def whose(command, member):
    return {"character": "Jin"} if (command, member) == ("check", "gm") else {}


async def test_a_stub_follows_the_private_answer_where_the_bot_may_not_post(table):
    shut = {table.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    at = table.guild.create_text_channel("quiet", overwrites=shut)
    table.env.inject_error("POST", "/channels/*", status=403, code=50013, times=1)
    stub = await table.gm.run("roll", dice="d6", visibility="gm", rolls=[4], at=at)
    assert stub.title == "Hidden roll" and stub.also[0].private and stub.also[0].id < stub.id


async def test_options_that_name_a_secret_get_no_public_answer(crew):
    await crew.gm.run("roll", dice="d20", visibility="blind", rolls=[17])
    (label,) = await crew.gm.suggest("undo", "action", "17")
    seen = len(crew.messages())
    await crew.gm.run("undo", action=label)
    await crew.gm.run("character set", name="Guard", stats="BOD 5")
    await crew.gm.run("character show", name="Guard")
    await crew.gm.run("character rename", name="Guard", new_name="Sentry")
    await crew.gm.run("character create", game="hardware", name="Boss", stats="BOD 9", npc=True)
    assert not [c for c in crew.messages()[seen:] if bears_its_command(c) and not c.private]
