import csv
import io
import re

import discord
import pytest

from rules.messages.language import Language
from tests.support.table import open_table


@pytest.mark.parametrize(
    ("dice", "rolls", "heading", "total"),
    [
        ("2D6 + 1", [3, 4], "2d6+1", "8"),
        ("d20−2", [1], "1d20−2", "−1"),
        ("4d6kh3", [1, 5, 5, 2], "4d6kh3", "12"),
        ("2d20 kl - d%", [4, 18, 3], "2d20kl1−1d100", "1"),
    ],
)
async def test_roll(table, dice, rolls, heading, total):
    card = await table.ann.run("roll", dice=dice, rolls=rolls)
    assert card.title == total and f"Player 1 · {heading}\n" in card


async def test_more_dice_than_a_card_can_list(table):
    card = await table.ann.run("roll", dice="1000d1000", rolls=[1000] * 1000)
    assert card.title == "1000000" and "and 900 more" in card
    for dice, words in (
        ("1001d6", "1,000"),
        ("d1001", "1,000"),
        ("1+" * 101, "200"),
        ("2d6 3", "“3”"),
        ("d6²", "²"),
    ):
        assert (await table.ann.run("roll", dice=dice)).refuses(words)


async def test_the_log_has_trails_corrections_undos_and_links(crew):
    card = await crew.ann.run("check", test="PRE + Reason", rerolls=1, rolls=[12, 5])
    await crew.ann.tap(card, "12", [1])
    await crew.gm.pick(await crew.gm.tap(card, "Adjust"), "TN 5")
    await crew.gm.run("undo")
    log = await crew.ben.run("log show")
    assert "Rerolled 12 → 1" in log and "sets TN 5" in log and "(undone)" in log and "Undid" in log
    assert f"/{crew.guild.id}/{crew.channel.id}/{card.id})" in log
    assert "Guard" not in log and "Guard" in await crew.gm.run("log show")


async def test_the_log_pages_both_ways(table):
    for number in range(16):
        await table.ann.run("roll", dice=f"{number + 100}", note="*" * 300)
    log, seen = await table.ann.run("log show"), []
    for button in ("Older", "Older", "Newer", "Newer", None):
        seen.append([int(n) - 100 for n in re.findall(r"→ (\d+)", log.text)])
        if button:
            await table.ann.tap(log, button)
    assert seen[:3] == [list(range(10, 16)), list(range(4, 10)), list(range(4))]
    assert seen[3:] == seen[1::-1] and log.buttons == ["Older"]


async def test_a_characters_log_spans_the_channels_that_the_reader_can_see(crew):
    closed = {crew.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    closed[crew.guild.roles["Admin"]] = discord.PermissionOverwrite(view_channel=True)
    backstage = crew.guild.create_text_channel("backstage", overwrites=closed)
    await crew.ann.run("character set", stats="Vitality 3")
    await crew.gm.run("heal", amount=1, character="Jin", at=await crew.thread())
    await crew.gm.run("damage", amount=1, character="Jin", at=backstage)
    log = await crew.ben.run("log show", character="Jin")
    assert "Heals" in log and "damage" not in log and "Okoro" not in log
    assert "damage" in await crew.gm.run("log show", character="Jin")


async def test_log_export_keeps_text_as_text(table):
    await table.ann.create("=Jin", "BOD 3")
    await table.ann.run("roll", dice="d6", note='=HYPERLINK("x"), <b>', rolls=[4])
    data = await (await table.ann.run("log export", format="csv")).file()
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [row["text"] for row in rows if "=" in row["text"]] == [
        "'=Jin: new LaneRunner character",
        '\'=HYPERLINK("x"), <b>',
    ]
    assert rows[1]["dice"] == "d6=4"
    recap = (await (await table.ann.run("log export")).file()).decode()
    assert "Player 1: 1d6 → 4" in recap and "\\<b>" in recap and "(UTC)" in recap


@pytest.mark.parametrize(
    ("rolls", "verdict"),
    [
        ([1, 2], "Too few rolls to tell"),
        ([1, 2, 3, 4, 5, 6] * 6 + [1] * 3, "An ordinary gap"),
        ([1, 2, 3, 4, 5, 6] * 6 + [1] * 11, "An unusual gap"),
        ([6] * 60, "Not an ordinary gap"),
    ],
)
async def test_log_dice_says_whether_the_gap_is_ordinary(table, rolls, verdict):
    await table.ann.run("roll", dice=f"{len(rolls)}d6 + d20", rolls=[*rolls, 7])
    card = await table.ben.run("log dice")
    assert card.title == verdict and (await card.file()).startswith(b"\x89PNG")
    assert "1 roll of a d20" in await table.ben.tap(card, "d20")


async def test_a_private_thread_stays_out_of_a_characters_log_and_an_archived_one_does_not(crew):
    private, archived = await crew.thread(), await crew.thread()
    crew.env.backend.channels[private.id].type = discord.ChannelType.private_thread.value
    guild = crew.env.bot.get_guild(crew.guild.id)
    guild._clear_threads()  # Discord tells a bot of neither.
    for amount, thread in ((1, private), (2, archived)):
        await crew.gm.run("damage", amount=amount, character="Jin", at=thread)
    log = await crew.ben.run("log show", character="Jin")
    assert "2 physical" in log and "1 physical" not in log
    assert "1 physical" in await crew.gm.run("log show", character="Jin")


class Spanish(Language):
    def sentence(self, english):
        known = {
            "Privacy": "Privacidad",
            "Settings: {rule} is {value}": "Ajustes: {rule} es {value}",
        }
        return known.get(english, english)


@pytest.mark.parametrize(("page", "action"), [("Privacidad", "ajustes"), ("Privacy", "settings")])
async def test_what_is_typed_matches_the_tables_words_and_the_english(database, page, action):
    async with open_table(database, language=Spanish()) as table:
        assert (await table.ann.suggest("help", "topic", page))[0] == "Privacidad"
        assert (await table.ann.run("help", topic=page)).title == "Privacidad"
        await table.gm.run("settings", rule="pictures", value="off")
        await table.gm.run("roll", dice="5")
        (label,) = await table.gm.suggest("undo", "action", action)
        assert "#1 Ajustes: pictures es off" in await table.gm.run("undo", action=label)
        assert b"Ajustes" in await (await table.gm.run("log export", format="csv")).file()
