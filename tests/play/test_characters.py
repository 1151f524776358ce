import json

import pytest

from bot.roster import CHARACTER_LIMIT
from tests.support.sheets import JIN, OKORO
from tests.support.table import prefilled


async def test_a_sheet_shows_what_derives_from_it(table):
    sheet = await table.ann.create("Jin", f"{JIN}, Cyberware BOD 1, Pool Battery 3/4")
    for words in ("Vitality 5/5", "Willpower 5/5", "Bandwidth 5/5", "Firewall 6/6", "BOD 3+1"):
        assert words in sheet
    assert "Battery 3/4" in sheet and "Armour torso 2" in sheet and len(sheet.options) == 18


async def test_a_full_sheet_is_one_form_and_a_slip_loses_nothing(table):
    form = await table.ann.run("character create", game="lanerunner", name="Jin")
    typed = {"aptitudes": "Medecine 6 (First Aid)\nReason 4", "gear": "Armor head 1"}
    refused = await table.ann.submit(form, **typed)
    assert refused.refuses("Did you mean Medicine")
    await table.restart()
    form = await table.ann.tap(refused, "Fix it")
    assert prefilled(form).items() >= typed.items()
    sheet = await table.ann.submit(form, aptitudes="Medicine 6 (First Aid)")
    assert not sheet.private and "Medicine 6 (First Aid)" in sheet and "Armour head 1" in sheet


async def test_set_changes_any_value_and_fires_no_rule(crew):
    sheet = await crew.ann.run("character set", stats="Vitality 2/9, Fear 3, Track 2, BOD 5")
    assert "Vitality 2/9" in sheet and "Fear 3" in sheet and "track 2/3" in sheet and not sheet.also
    assert (await crew.ann.run("character set", stats="BOD 6")).refuses("Only a GM")
    assert "BOD 6" in await crew.gm.run("character set", stats="BOD 6", name="Jin")
    assert "DEX 4" in await crew.ann.run("character set", stats="DEX 4")
    assert (await crew.ben.run("character set", stats="BOD 1", name="Jin")).refuses("not yours")


async def test_edit_is_prefilled_and_does_not_overwrite_a_hit_unasked(crew):
    form = await crew.ann.run("character edit")
    assert "Space Operations 7 (Docking)" in prefilled(form)["aptitudes"]
    sheet = await crew.ann.submit(form, aptitudes="Reason 5")
    assert "Reason 5" in sheet and "Docking" not in sheet
    form = await crew.ann.run("character edit")
    await crew.gm.run("damage", amount=3, character="Jin")
    assert (await crew.ann.submit(form)).refuses("changed while")
    assert "Vitality 4/5" in await crew.ann.sheet()


async def test_the_active_character_falls_back_from_thread_to_channel_to_latest(table):
    other, third = table.guild.create_text_channel("b"), table.guild.create_text_channel("c")
    thread = await table.thread()
    await table.ann.create("Jin", JIN)
    await table.ann.create("Sol", OKORO, at=other)
    shown = [
        await table.ann.run("character show", at=at) for at in (table.channel, thread, other, third)
    ]
    assert [card.title for card in shown] == ["Jin", "Jin", "Sol", "Sol"]
    await table.ann.run("character use", name="sol", at=thread)
    assert (await table.ann.run("character show", at=thread)).title == "Sol"
    assert (await table.ann.sheet()).title == "Jin"


async def test_names_match_as_people_type_them_and_are_never_guessed(table):
    await table.ann.create("O'Hara", JIN)
    await table.ann.create("Daniel", JIN)
    assert (await table.ann.sheet("  o’hara ")).title == "O'Hara"
    assert (await table.ann.sheet("Dan")).refuses("Did you mean Daniel")
    await table.ann.create("Dan", JIN)
    assert (await table.ann.sheet("Dan")).title == "Dan"
    assert await table.ann.suggest("character show", "name", "dan") == ["Dan", "Daniel"]
    taken = await table.ben.run("character create", game="lanerunner", name="O’HARA", stats=JIN)
    assert taken.refuses("taken")


async def test_npcs_are_hidden_from_players(crew):
    assert (await crew.gm.sheet("Guard")).private
    assert (await crew.ann.sheet("Guard")).refuses("no character")
    assert "Guard" not in await crew.ann.run("character list")
    assert "Guard" in await crew.gm.run("character list")
    assert await crew.ann.suggest("damage", "character") == ["Jin", "Okoro", "all pcs", "all npcs"]
    made = await crew.ann.run("character create", game="lanerunner", name="X", stats=JIN, npc=True)
    assert made.refuses("Only a GM")


async def test_rename_give_delete_and_undo(crew):
    await crew.ann.run("character rename", name="Jin", new_name="Jin Park")
    card = await crew.ann.run("check", test="PRE + Reason", rerolls=1, rolls=[5, 5])
    await crew.ann.run("character give", name="Jin Park", member=crew.cam.actor)
    assert (await crew.ann.sheet()).refuses("no character")
    assert (await crew.ann.tap(card, "Keep")).refuses("not yours")
    ask = await crew.cam.run("character delete")
    assert (await crew.cam.sheet()).title == "Jin Park"
    await crew.cam.tap(ask, "Delete")
    assert (await crew.cam.sheet("Jin Park")).refuses()
    await crew.cam.run("undo")
    assert "Docking" in await crew.cam.sheet("Jin Park")


async def test_export_then_import_is_whole_however_the_file_was_saved(crew):
    await crew.gm.run("damage", amount=9, character="Jin")
    await crew.gm.run("status add", status="afflicted", level=2, character="Jin", location="head")
    data = await (await crew.ann.run("character export")).file()
    resaved = json.dumps(json.loads(data), indent=4, sort_keys=True).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        other = await crew.elsewhere()
        await other.ben.run("character import", file=("jin.json", resaved.encode(encoding)))
        again = await (await other.ben.run("character export")).file()
        assert json.loads(again) == json.loads(data)
    assert (await crew.ben.run("character import", file=("j.json", data))).refuses("taken")
    assert (
        await crew.ben.run("character import", file=("j.json", data), name="Twin")
    ).title == "Twin"


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[:-40], "cut short"),
        (lambda text: "", "empty"),
        (lambda text: '{"hello": 1}', "not a Tablerunner export"),
        (lambda text: text.replace('"version": 3', '"version": 4'), "newer version"),
        (lambda text: text.replace('"sheet_version": 1', '"sheet_version": 2'), "newer version"),
        (lambda text: "[" * 100_000, "nested"),
        (lambda text: text + " " * 2**20, "limit"),
        (lambda text: text.replace('"bod": 3', '"bod": 300'), "BOD must be from 1 to 20"),
        (lambda text: text.replace('"bod": 3', '"bod": 9'), "Only a GM"),
        (lambda text: text.replace('"bod": 3', '"bod": 3, "bod": 4'), "twice"),
        (lambda text: text.replace('"bod": 3', '"bod": ' + "9" * 5000), "too long"),
        (lambda text: text.replace('"Docking"', "7"), "Space Operations.0"),
        (lambda text: text.replace('"track"', '"trak"'), "sheet.trak"),
        (lambda text: text.replace("Docking", "\\ud800"), "damaged"),
        (lambda text: text.replace('"lanerunner"', '"chess"'), "chess"),
    ],
)
async def test_a_bad_file_is_refused_with_its_cause(crew, spoil, words):
    text = (await (await crew.ann.run("character export")).file()).decode()
    before = await crew.dump()
    refused = await crew.ben.run(
        "character import", file=("x.json", spoil(text).encode()), name="X"
    )
    assert refused.refuses(words)
    assert await crew.dump() == before


async def test_limits_on_names_and_on_characters(table):
    members = (table.ann, *(table.seat(f"Member {n}") for n in range(10)))

    def create(name, member=table.ann):
        return member.run("character create", game="lanerunner", name=name, stats="BOD 3")

    assert (await create("x" * 61)).refuses("60 characters")
    assert (await create("\u200b\u202e")).refuses("empty")
    for number in range(CHARACTER_LIMIT):
        # One member alone would pass their share.
        await create(f"{number:*>60}", members[number % len(members)])
    assert (await create("One more")).refuses("500")
    listed = await table.ann.run("character list")
    await table.ann.tap(listed, "Next")
    assert "Page 2 of" in listed
    assert len(await table.ann.suggest("character use", "name")) == 25


async def test_servers_share_nothing(crew):
    other = await crew.elsewhere()
    assert (await other.gm.sheet("Jin")).refuses("no character")
    card = await crew.ann.run("check", test="1d12 tn 5", rerolls=1, rolls=[9])
    theirs = await other.gm.create("Jin", JIN)
    assert (await other.gm.press(theirs, card.button("Keep"))).refuses("undone or deleted")


async def test_set_finds_the_sheet_that_has_those_stats(crew):
    await crew.ann.create("Nix", "AGL 11, BOD 9, CTR 12, ST 4", "hardware")
    assert (await crew.ann.run("character set", stats="Vitality 3")).title == "Jin"
    assert (await crew.ann.run("character set", stats="ST 2")).title == "Nix"
    assert "BOD 4/9" in await crew.ann.run("character set", stats="BOD 4")
    await crew.ann.create("Kade", "STR B", "bladerunner")
    assert (await crew.ann.run("character set", stats="INT 4")).refuses("For Kade")
    assert (await crew.ann.run("character set", stats="BOD 4")).refuses("Nix or Jin")


async def test_a_name_can_look_like_a_list_or_a_mention(crew):
    await crew.cam.create("Smith, John", "BOD 3")
    await crew.cam.create("<@123>", "BOD 3")
    (offered,) = await crew.gm.suggest("call", "who", "Okoro, smi")
    card = await crew.gm.run("call", test="Reason", who=f"{offered}, <@123>, Jin")
    assert "Waiting for Okoro, Smith, John, <@123> and Jin." in card
    assert (await crew.cam.sheet("<@123>")).components


async def test_with_no_choice_here_the_character_in_this_scene_is_meant(table):
    lobby = table.guild.create_text_channel("lobby")
    await table.ann.create("Jin", "BOD 3", at=lobby)
    await table.ann.create("Nix", "AGL 11, BOD 9, CTR 12, ST 4", "hardware", at=lobby)
    assert "Nix" in await table.ann.sheet()
    await table.gm.run("scene add", character="Jin")
    assert "Jin" in await table.ann.run("character set", stats="Gear: Rope")
