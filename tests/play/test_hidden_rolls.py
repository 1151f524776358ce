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
    undone = await crew.gm.run("undo", action="5")
    assert "A hidden roll" in undone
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
