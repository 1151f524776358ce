import json
import re

from simcord.backend.serializers import guild_create_payload

from bot.ui.dice_faces import FACES
from tests.support.pictures import photo, shown
from tests.support.sheets import CHOICES
from tests.support.table import open_table

CHECK = {"test": "4d12 tn 7", "rerolls": 1, "rolls": [1, 7, 8, 12]}


def faces(card):
    return re.findall(r"<:tr_(\w+):\d+>", card.markdown)


def uploads(table):
    """The requests that carried a file."""
    bodies = ((r.path, r.json or {}) for r in table.env.http_requests if isinstance(r.json, dict))
    listed = ((path, body.get("data", body).get("attachments") or ()) for path, body in bodies)
    return [path for path, files in listed if any(file["id"] == 0 for file in files)]


async def chase(table, **options):
    card = await table.gm.run("chase start", **options)
    await table.ann.run("chase join", dice="B+C")
    return await table.gm.tap(card, "Begin")


async def test_dice_faces_are_uploaded_once_and_cards_do_without_them(database):
    async with open_table(database, dice_emoji=True) as table:
        ann, stock = table.ann, table.env.backend.application_emojis
        card = await ann.run("check", **CHECK)
        expected = ["d12_1_double", "d12_7_success", "d12_8_plain", "d12_12_bane"]
        assert faces(card) == expected and "1 (+2) · 7 (+1) · 8 · 12 (−1)" in card
        dice = [(each["label"], each["emoji"]["name"][3:]) for each in card.components[:4]]
        assert dice == list(zip(["1 (+2)", "7 (+1)", "8 (0)", "12 (−1)"], expected, strict=True))

        card = await ann.run("br", skill="force", dice="B+C", rolls=[3, 1])
        assert faces(card) == ["d10_3_plain", "d8_1_plain"]
        assert faces(await ann.tap(card, "Push", [10])) == ["d10_10_double", "d8_1_bane"]
        card = await ann.run("save", attribute="agl", score=9, difficulty="easy", rolls=[15, 4])
        assert faces(card) == ["d20_15_dropped", "d20_4_success"]
        await ann.create("Nix", "AGL 9, BOD 9, CTR 9, ST 6, Club (d6)", "hardware")
        await table.gm.run("npc spawn", name="Street Ganger")
        card = await ann.run("attack", weapon="Club", target="Street Ganger", rolls=[2])
        assert faces(card) == ["d6_2_plain"]
        card = await ann.run("roll", dice="2d6kh1 + d7", rolls=[2, 5, 3])
        assert faces(card) == ["d6_2_dropped", "d6_5_plain"] and "d7: 3" in card
        assert not faces(await ann.run("roll", dice="d6", visibility="blind", rolls=[4]))
        assert not faces(await ann.run("roll", dice="21d6", rolls=[4] * 21))

        ids = set(stock)
        del stock[max(ids)]
        await table.restart()
        assert len(stock) == len(FACES) and len(set(stock) - ids) == 1
        await table.gm.run("settings", rule="pictures", value="off")
        card = await ann.run("check", **CHECK)
        assert not faces(card) and "emoji" not in card.components[0]


async def test_cards_read_as_text_while_discord_refuses_the_emoji(table):
    before = (await table.ann.run("check", **CHECK)).text
    table.env.inject_error("POST", "*/emojis", status=403, code=50013, times=1)
    await table.restart(dice_emoji=True)
    assert (await table.ann.run("check", **CHECK)).text == before
    await table.env.advance_time(1801)
    assert faces(await table.ann.run("check", **CHECK))
    table.env.inject_error("POST", "*/callback", status=400, code=50035, message="Invalid emoji")
    assert (await table.ann.run("check", **CHECK)).text == before


async def test_the_tracker_is_drawn_after_its_answer_and_only_when_it_changes(table):
    card = await chase(table)
    first, sent = shown(card), len(uploads(table))
    assert "4 of 8 steps" in first.description and "5 of the 6 rungs" in first.description
    assert "LEAD 4" in card and "Collateral 0/6" in card and first.size < 60 * 1024
    await table.gm.tap(card, "Runner", [2, 2])
    await table.ann.tap(card, "Runner", [6, 2])
    assert shown(card).id == first.id and len(uploads(table)) == sent
    assert card.stored.embeds[0]["image"]["description"] == first.description

    await table.gm.tap(await table.gm.tap(card, "Correct"), "LEAD 5")
    assert "5 of 8 steps" in shown(card).description and len(card.stored.attachments) == 1
    following = await table.gm.tap(card, "Resolve")
    assert not card.stored.attachments and not shown(card) and shown(following)
    ending = await table.gm.pick(await table.gm.tap(following, "Correct"), "By LEAD")
    assert shown(ending).description == "LEAD round by round: 4, 4."
    assert not [path for path in uploads(table) if path.endswith("/callback")]


async def test_a_trackers_picture_says_nothing_of_the_rungs_ahead(table):
    pictures = set()
    for name, marks in (("One", "toll | crowded"), ("Two", "tilt prey")):
        await table.gm.run("ladder save", name=name, rungs=f"A; B | {marks}; C; D; E; F | {marks}")
        card = await chase(table, ladder=name)
        pictures.add((shown(card).description, await shown(card).read()))
        await table.gm.pick(await table.gm.tap(card, "Correct"), "By LEAD")
    assert len(pictures) == 1


async def test_a_card_stands_without_its_picture(table):
    card = await chase(table)
    panel = await table.gm.tap(card, "Correct")
    await table.gm.run("settings", rule="pictures", value="dice-only")
    assert not shown(await table.gm.tap(card, "Runner", [2, 2])) and not card.stored.attachments
    assert not shown(await table.ann.run("odds", test="4d12 tn 7"))
    await table.gm.run("settings", rule="pictures", value="on")
    table.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005, times=1)
    await table.ann.tap(card, "Runner", [6, 2])
    assert "Runner, 1 success" in card and not shown(card)
    await table.gm.tap(panel, "LEAD 5")
    assert shown(card)

    channel = table.env.bot.get_channel(table.channel.id)
    await channel.set_permissions(channel.guild.me, attach_files=False)
    await table.env.settle()
    sent, following = len(uploads(table)), await table.gm.tap(card, "Resolve")
    await table.gm.tap(await table.gm.tap(following, "Correct"), "LEAD 3")
    assert "LEAD 3" in following and not shown(following) and len(uploads(table)) == sent


async def test_the_board_and_a_clock_are_drawn_and_no_name_turns_into_boxes(crew):
    await crew.gm.run("scene add", character="Jin, Guard")
    board = await crew.gm.run("scene start", game="lanerunner")
    assert shown(board).description == "To act: Jin and Guard."
    assert board.stored.embeds[0]["color"] == 0x38BDF8
    before = await shown(board).read()
    await crew.gm.run("character set", name="Guard", stats="Vitality 1")
    assert await shown(board).read() == before
    await crew.ann.run("character rename", name="Jin", new_name="ジン")
    assert "ジン" in board and await shown(board).read() != before

    clock = await crew.gm.run("counter set", name="Heat", value=2, max=6)
    await crew.gm.tap(clock, "+1")
    assert "Heat 3/6" in clock and "3 of 6" in shown(clock, "thumbnail").description


async def test_a_portrait_follows_its_character(crew):
    ann = crew.ann
    assert (await ann.run("character portrait")).refuses("no portrait")
    assert (await ann.run("character portrait", image=("a.png", b"text"))).refuses("PNG")
    assert (await crew.ben.run("character portrait", image=photo(), name="Jin")).refuses(
        "not yours"
    )
    webp = await shown(await ann.run("character portrait", image=photo()), "thumbnail").read()
    card = await ann.run("check", test="PER + Reason", rerolls=1, rolls=[9] * 4)
    first = shown(card, "thumbnail")
    assert shown(await ann.tap(card, "9", [3]), "thumbnail").id == first.id
    stub = await ann.run("check", test="PER + Reason", visibility="gm", rolls=[9] * 4)
    assert not stub.stored.attachments and shown(stub.also[0], "thumbnail")

    assert not shown(await ann.run("character portrait"), "thumbnail")
    await ann.run("undo")
    file = await (await ann.run("character export")).file()
    copy = await crew.ben.run("character import", file=("jin.json", file), name="Twin")
    assert await shown(copy, "thumbnail").read() == webp
    damaged = json.loads(file) | {"extras": {"portrait": webp[:60].hex()}}
    refused = await ann.run(
        "character import", file=("a.json", json.dumps(damaged).encode()), name="X"
    )
    assert refused.refuses("portrait is damaged")

    other = await crew.elsewhere()
    export = await (await crew.gm.run("data export")).file()
    await other.gm.run("data import", file=("server.json", export))
    assert await shown(await other.gm.sheet("Jin"), "thumbnail").read() == webp

    await crew.ben.forget_me()
    assert shown(await ann.sheet(), "thumbnail")
    await ann.forget_me()
    assert not [key for key in await crew.state() if key[0] == "portrait"]
    assert webp.hex() not in str(await crew.dump())


async def test_an_npcs_portrait_is_set_in_secret(crew):
    before = len(crew.public_messages())
    sheet = await crew.gm.run("character portrait", image=photo(), name="Guard")
    assert sheet.private and shown(sheet, "thumbnail")
    assert len(crew.public_messages()) == before
    assert "Guard" not in await crew.ann.run("log show")
    assert (await crew.ann.run("character portrait", image=photo(), name="Guard")).refusal


async def test_a_server_is_greeted_once_where_the_bot_may_speak(table):
    env, guild = table.env, table.guild
    await table.restart()
    lobby = guild.create_text_channel("lobby")
    await env.settle()
    closed = env.bot.get_channel(table.channel.id)
    await closed.set_permissions(closed.guild.me, send_messages=False)

    env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    for _ in range(2):
        await env.settle()
        env.backend.emit(
            "GUILD_CREATE", guild_create_payload(env.backend, env.backend.get_guild(guild.id))
        )
    await table.restart()
    (greeting,) = table.messages(lobby)
    overview = await table.ann.run("help")
    assert greeting.buttons == overview.buttons[:3] == CHOICES
    assert greeting.stored.embeds[0]["description"] in overview.markdown and shown(greeting)
    steps = await table.ann.tap(greeting, CHOICES[1])
    assert steps.private and "Ready-made" in steps.buttons and "What shall we play?" in greeting
