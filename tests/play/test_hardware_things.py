"""A Hardware thing is one value, however it is come by and wherever it goes."""

import json
from pathlib import Path

import pytest

from tests.support.table import prefilled

SCORES = "AGL 11, BOD 9, CTR 12, ST 20"
RELEASED = Path(__file__).parents[1] / "released/2/character-nix.json"


@pytest.fixture
async def crew(table):
    for member, name in ((table.ann, "Nix"), (table.ben, "Rook"), (table.cam, "Moth")):
        await member.create(name, f"{SCORES}, Creds 1000", "hardware")
    await table.gm.create("Thug", f"{SCORES}, Saw (d4, shred)", "hardware", npc=True)
    return table


async def add(member, name, **options):
    return await member.run("hardware item add", name=name, **options)


async def give(member, name, to):
    return await member.run("hardware item give", name=name, to=to)


async def shoot(table, who, weapon, *rolls, target="Thug"):
    return await table.gm.run("attack", character=who, weapon=weapon, target=target, rolls=rolls)


async def test_a_market_name_is_the_markets_thing(crew):
    assert "Sledgehammer (d10, bulky, slow)" in await add(crew.ann, "sledgehammer")
    assert "Slots 4/10. Armor 1" in (await add(crew.ann, "Kevlar Vest")).text.replace("\n", " ")
    assert "Slots 4/10" in await add(crew.ann, "Zip Ties")
    assert "Carries Frag (d6, blast, destructive) x2" in await add(crew.ann, "2 frags")
    assert "Slots 6/10" in await add(crew.ann, "Chainsaw", size="petty")
    assert "only carried" in await add(crew.ann, "Cybereyes")
    assert (await add(crew.ann, "Monowire (d6)")).refuses("cyberware install")
    assert (await add(crew.ann, "Rope x4")).refuses("Rope x4 takes 4 slots, with 3 free")
    assert "not applied" in (await add(crew.ann, "20 cigarettes")).also[0]
    hacker = await crew.gm.run("hardware contractor", role="hacker", name="Wire", rolls=[3] * 14)
    assert "■■ Cyberdeck (+1 Damping, bulky)" in hacker and "Damping 1" in hacker
    fitted = await crew.ben.run("hardware cyberware install", name="Omnihand x3")
    assert "Omnihand (3 tools)" in fitted and "CTR 11/11" in fitted
    assert "(1/1" not in await crew.ben.run("hardware prototype add", name="Flatline Engram")
    rail = await crew.ben.run("hardware prototype add", name="Railgun (d12, bulky)", uses=2)
    assert "Railgun (2/2 uses, d12, bulky)" in rail


async def test_the_tables_own_stock_is_the_market_too(crew):
    await crew.gm.run("shop stock", item="Nailgun (d6, loud)", price=300)
    assert "Nailgun (d6, loud)" in await crew.gm.run("shop stock", item="nailgun", price=200)
    assert "Nailgun (d6, loud)" in await add(crew.ann, "Nailgun")
    for name in ("Sledgehammer", "Muscular Recomposition"):
        await crew.gm.run("shop stock", item=name, price=1)
    order = "Sledgehammer, Muscular Recomposition"
    bought = await crew.ann.run("shop buy", items=order, rolls=[6, 6, 6])
    assert "(d10, bulky, slow)" in bought and "BOD 18/18" in bought and "Creds 998" in bought
    assert (await crew.gm.run("shop stock", item="Fatigue", price=1)).refuses("burden")


async def test_a_burden_by_name_is_that_burden(crew):
    for name in ("Fatigue x2", "Serious Wound", "strain", "Fatigues"):
        await add(crew.ann, name)
    sheet = await crew.ann.sheet()
    assert sheet.text.count("⊠") == 4 and "attacks are Impaired" in sheet and "■ Fatigues" in sheet
    assert (await give(crew.ann, "Fatigue", "Rook")).refuses("cannot hand")
    await crew.ann.run("hardware rest", length="week")
    assert "Slots 1/10" in await crew.ann.sheet()


async def test_an_empty_gun_stays_empty_and_its_twin_stays_loaded(crew):
    await add(crew.ann, "Shotgun (d4, reload) x2")
    assert "is empty" in await shoot(crew, "Nix", "Shotgun", 1)
    await crew.ann.submit(await crew.ann.run("character edit"))
    assert (await crew.ann.sheet()).text.count("· empty") == 1
    empty, loaded = await crew.ann.suggest("hardware item give", "name")
    assert "· empty from Nix" in await give(crew.ann, empty, "Rook")
    await crew.restart()
    assert (await shoot(crew, "Rook", "Shotgun")).refuses("is empty")
    assert (await shoot(crew, "Rook", "Shotgun (d4, reload)")).refuses("is empty")
    assert f"{loaded}\n" in await crew.ann.sheet()
    await crew.ben.run("character set", stats="Shotgun (d6, reload)")
    file = await (await crew.ben.run("character export")).file()
    twin = await crew.ben.run("character import", file=("rook.json", file), name="Twin")
    assert json.loads(file)["version"] == 3 and "Shotgun (d6, reload) · empty" in twin


async def test_a_jam_and_an_owed_check_go_with_the_gun(crew):
    await add(crew.ann, "Pistol (d6, unreliable)")
    assert "jams" in await shoot(crew, "Nix", "Pistol", 1)
    await give(crew.ann, "Pistol", "Rook")
    assert "jammed" not in await crew.ann.sheet()
    assert (await shoot(crew, "Rook", "Pistol")).refuses("jammed")
    await crew.gm.run("scene add", character="Rook")
    await crew.gm.run("scene remove", character="Rook", rolls=[20])
    assert "unreliable) · empty\n" in await crew.ben.sheet()


async def test_shredded_armour_is_shredded_whoever_has_it(crew):
    await crew.ann.run("character set", stats="Kevlar Vest, Helmet")
    await shoot(crew, "Thug", "Saw", 4, target="Nix")
    assert "Armor 1 (1 shredded)" in await crew.ann.sheet()
    await give(crew.ann, "Kevlar Vest", "Rook")
    assert "Armor 1 · " in await crew.ann.sheet()
    sheet = await crew.ben.sheet()
    assert "Armor 0 (1 shredded)" in sheet and "bulky) · 1 shredded" in sheet
    await add(crew.ben, "Helmet")
    form = await crew.ben.run("character edit")
    assert "Armor 1 · " in await crew.ben.submit(form, gear="Helmet")
    await crew.ben.undo()
    await crew.ben.pick(await crew.ben.sheet(), "Repair")
    assert "Armor 2 · " in await crew.ben.sheet()


async def test_a_released_sheet_hands_its_wear_to_its_things(table):
    file = json.loads(RELEASED.read_text())
    gun = {"name": "Pistol", "profile": {"dice": [6], "ranged": True, "ammo": "handgun"}}
    armours = [{"name": "Visor", "profile": {"armor": 1}}]
    armours += [{"name": "Vest", "profile": {"armor": 1, "worn": True}}]
    file["sheet"] |= {"items": [gun, *armours], "armor": 1, "shredded": 1, "empty": ["Pistol"]}
    fired = {"weapon": "Pistol", "ammo": "", "autofire": True}
    file["sheet"]["stance"] |= {"jammed": ["Pistol"], "fired": [fired]}
    sheet = await table.ann.run("character import", file=("nix.json", json.dumps(file).encode()))
    assert "Armor 2 (1 shredded)" in sheet and "Vest (1 Armor) · 1 shredded" in sheet
    assert "Pistol (d6) · empty · jammed" in sheet
    await table.gm.run("scene add", character="Nix")
    assert "Hard (autofire)" in await table.gm.run("scene remove", character="Nix", rolls=[1, 1])


async def test_removing_a_conversion_gives_the_old_body_back(crew):
    name = "Full Body Conversion"
    assert "BOD 20/20" in await crew.ann.run("hardware cyberware install", name=name)
    form = await crew.ann.run("character edit")
    await crew.ann.submit(form, protection=f"{prefilled(form)['protection']}, Deprived")
    removed = await crew.ann.run("hardware cyberware remove", name=name)
    assert "BOD 9/9" in removed and "CTR 6/12" in removed
    await crew.ben.run("character set", stats=name)
    assert "BOD 9/9" in await crew.ben.run("character set", stats=f"{name} (none)")
    await crew.cam.create("Borg", f"AGL 9, BOD 20, CTR 6, ST 4, {name}", "hardware")
    assert "not on record" in await crew.cam.run("hardware cyberware remove", name=name)


async def test_a_thrown_implant_hits_and_stays(crew):
    await crew.ann.run("hardware cyberware install", name="Darts (d6, thrown)")
    for _ in range(2):
        card = await shoot(crew, "Nix", "Darts", 4)
        assert card.title == "Thug takes 4" and "lost" not in card and "used up" not in card


@pytest.mark.parametrize("ending", ["End fight", "scene remove", "scene end"])
async def test_ammo_that_is_ignored_in_mid_fight_is_not_checked(crew, ending):
    await crew.ann.run("character set", stats="Pistol (d6), Handgun Ammo")
    await crew.gm.run("scene add", character="Nix, Thug")
    await crew.gm.run("scene fight", saves=False)
    await shoot(crew, "Nix", "Pistol", 2)
    await crew.gm.run("settings", rule="ammo", value="ignored")
    rolled = len(crew.dice.drawn)
    if ending == "End fight":
        await crew.gm.tap(crew.latest("Scene"), ending)
    else:
        await crew.gm.run(ending, **{"character": "Nix"} if "remove" in ending else {})
    assert len(crew.dice.drawn) == rolled and "Handgun Ammo" in await crew.ann.sheet()


async def test_creds_go_to_and_from_groups(crew):
    spent = await crew.gm.run("shop pay", amount=100, character="All PCs")
    assert spent.title == "Each spends 100 Creds" and spent.text.count("Creds 900") == 3
    shared = await crew.ann.run("shop pay", amount=200, to="all pcs")
    assert shared.title == "Pays Rook and Moth 200 Creds each" and "Nix: Creds 500" in shared
    pooled = await crew.gm.run("shop pay", amount=50, character="the crew", to="Moth")
    assert "Nix: Creds 450" in pooled and "Moth: Creds 1,200" in pooled
    before = await crew.state()
    short = await crew.gm.run("shop pay", amount=500, character="Rook, Nix")
    assert short.refuses("Nix: They have 450 Creds: 50 short")
    assert (await crew.ann.run("shop pay", amount=1, character="all pcs")).refuses("not yours")
    both = await crew.gm.run("shop pay", amount=1, character="all pcs", to="Nix, Rook")
    assert both.refuses("just one") and await crew.state() == before
    await crew.gm.run("scene add", character="Thug")
    bribe = await crew.ann.run("shop pay", amount=7, to="all npcs")
    assert "Nix: Creds 443" in bribe and "Thug:" not in bribe


async def test_gear_and_harm_go_to_groups(crew):
    bought = await crew.gm.run("shop buy", items="Medkit (2)", character="all pcs")
    assert (await crew.gm.run("hardware rest", character="all pcs")).text.count("ST 20/20") == 3
    assert bought.title == "Each buys Medkit x2 for 200 Creds"
    assert (await add(crew.gm, "Fatigue", character="Nix, Rook")).text.count("Slots 3/10") == 2
    assert (await add(crew.gm, "Vault key", character="Thug, Nix")).private
    await crew.gm.run("shop grant", amount=15_000, character="Nix")
    surgery = await crew.gm.run("shop buy", items="Muscular Recomposition", character="all pcs")
    assert surgery.refuses("Rook: That costs") and not crew.dice.drawn
    await crew.gm.run("scene add", character="Nix, Rook")
    assert "Nix and Rook" in await crew.gm.run("hardware stress", amount="2", character="all pcs")
