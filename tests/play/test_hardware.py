"""A test for each heading of the core rules."""

import random
from itertools import product

import pytest

from tests.support.sheets import JIN
from tests.support.table import prefilled

NIX = "AGL 11, BOD 9, CTR 12, ST 4, Armor 1, Damping 1"


@pytest.fixture
async def job(table):
    await table.ann.create("Nix", NIX, "hardware")
    await table.gm.create("Thug", "AGL 8, BOD 13, CTR 7, ST 3, Armor 4", "hardware", npc=True)
    return table


async def carry(job, *names, **options):
    for name in names:
        card = await job.ann.run("hardware item add", name=name, **options)
    return card


async def test_the_worked_example(job):
    card = await job.ann.run("save", attribute="agl", difficulty="hard", rolls=[4, 18])
    assert card.title == "Failure · 18 against AGL 11" and "4 and 18" in card and "30.2%" in card
    await carry(job, "Cyberdeck (gear)")
    await carry(job, "Blackout", die="d6")
    card = await job.ann.run("hardware hack", rolls=[6, 12])
    assert (
        "ST 0/4" in card and "CTR 11/12" in card and "Serious Strain" in card and "NetCops" in card
    )
    await job.restart()
    card = await job.gm.run("hardware damage", amount="7", character="Nix", rolls=[3])
    assert "BOD 3/9" in card and "rolls 3: Success" in card
    sheet = await job.ann.sheet()
    assert "Slots 3/10" in sheet and "⊠ Serious Strain" in sheet and "□" * 7 in sheet


async def test_attributes_and_stamina_are_rolled_with_one_swap(table):
    sheet = await table.ann.run(
        "character create", game="hardware", name="Nix", rolls=[1, 1, 1, 2, 3, 4, 6, 6, 6, 5]
    )
    assert "AGL 3/3 · BOD 9/9 · CTR 18/18" in sheet and "ST 5/5" in sheet
    swap = sheet.button("Swap AGL/CTR")
    assert (await table.ben.press(sheet, swap)).refuses("the Admin")
    await table.ann.run("hardware item add", name="Rope")
    await table.ann.run("hardware cyberware install", name="Eye")
    await table.ann.press(sheet, swap)
    again = await table.ann.press(sheet, swap)
    assert "AGL 18/18 · BOD 9/9 · CTR 2/2" in sheet and again.refuses("has been made")
    assert "Success" in await table.ann.tap(sheet, "AGL 90.0%", [18])


@pytest.mark.parametrize(("score", "best"), [(0, 1), (11, 11), (25, 19)])
async def test_all_twenty_faces_of_a_save(table, score, best):
    for face in range(1, 21):
        card = await table.ann.run("save", attribute="bod", score=score, rolls=[face])
        assert card.title.startswith("Success" if face <= best else "Failure")
        assert ("natural" in card) == (face in (1, 20)) and f"{best * 5}.0%" in card


async def test_difficulty(job):
    card = await job.ann.pick(await job.ann.sheet(), "Easy BOD", [20, 9])
    assert card.title == "Success · 9 against BOD 9" and "69.8%" in card
    card = await job.gm.run("save", attribute="bod", character="Thug", rolls=[5])
    assert card.title == "Success · 5" and "%" not in card


async def test_whoever_is_most_at_risk_saves(job):
    await job.ben.create("Rook", "AGL 7, BOD 9, CTR 9, ST 1", "hardware")
    card = await job.ann.run("save", attribute="agl", other="Rook")
    assert card.title == "Rook is most at risk"
    assert card.buttons == ["Rook saves", "Nix saves", "Modifier"]
    await job.gm.tap(card, "Nix saves", [10])
    assert card.title == "Success · 10 against AGL 11" and card.buttons == ["Adjust"]


async def test_time_tools_and_training(job):
    titles = [
        "Usually impossible",
        "Usually impossible",
        "It takes a save",
        "Success, with no save",
    ]
    for met in product((False, True), repeat=3):
        card = await job.ann.run("hardware task", time=met[0], tools=met[1], training=met[2])
        assert card.title == titles[sum(met)]
    ask = await job.ann.run("hardware task")
    for switch in ("Time", "Training"):
        await job.ann.tap(ask, switch)
    card = await job.ann.tap(ask, "Decide")
    assert "Failure" in await job.ann.tap(card, "Save CTR", [13])


@pytest.mark.parametrize(
    ("command", "options", "rolls", "words"),
    [
        ("damage", {"amount": "5"}, [], ["ST 0/4"]),
        ("damage", {"amount": "D8 + d8", "cover": 2}, [3, 5], ["5 damage", "ST 2/4"]),
        ("damage", {"amount": "9"}, [6], ["BOD 5/9", "Major Wound"]),
        ("damage", {"amount": "12"}, [20], ["Lethal Wound"]),
        ("damage", {"amount": "14"}, [], ["BOD 0/9", "Dead"]),
        ("damage", {"amount": "d6", "direct": "bod"}, [4], ["BOD 5/9"]),
        ("damage", {"amount": "11", "direct": "agl"}, [], ["Paralysed"]),
        ("stress", {"amount": "2d6"}, [3, 4, 10], ["CTR 10/12", "Success"]),
        ("stress", {"amount": "17"}, [], ["Breakdown"]),
    ],
)
async def test_harm(job, command, options, rolls, words):
    before = await job.state()
    card = await job.gm.run(f"hardware {command}", character="Nix", rolls=rolls, **options)
    assert all(word in card for word in words), card
    await job.gm.run("undo")
    assert await job.state() == before


async def test_an_npc_dies_of_critical_damage_and_shows_no_scores(job):
    ask = await job.ann.run("hardware damage", amount="d10", character="Thug", rolls=[9])
    assert "Waiting for the Admin" in ask
    card = await job.gm.tap(ask, "Accept", [12])
    assert card.title == "9 damage · Dead" and "/13" not in card and "5" not in card
    assert (await job.gm.run("hardware stress", amount="1", character="Thug")).refuses("dead")
    assert "Dead" not in await job.gm.run("character set", stats="Dead no", name="Thug")


async def test_healing_and_recovery(job):
    await job.ann.run("hardware damage", amount="7", rolls=[20])
    await job.ann.run("hardware stress", amount="2", rolls=[20])
    await job.ann.run("character set", stats="Fatigue 2")
    assert "medkit" in await job.ben.run("hardware stabilize", character="Nix", remedy="medkit")
    assert (await job.ben.run("hardware stabilize", character="Nix", remedy="medkit")).refuses()
    assert "Drugs" in await job.ben.run("hardware stabilize", character="Nix")
    for length, slots, body in (("short", 4, 7), ("night", 2, 7), ("week", 0, 9)):
        await job.ann.run("hardware rest", length=length)
        sheet = await job.ann.sheet()
        assert "ST 4/4" in sheet and f"Slots {slots}/10" in sheet and f"BOD {body}/9" in sheet
    await job.ann.run("character set", stats="AGL 0")
    assert (await job.ann.run("hardware rest", crew=True)).refuses("the Admin")
    card = await job.gm.run("hardware rest", length="hospital", crew=True)
    assert "AGL 11/11" in card and "Thug" not in card


async def test_deprivation_fatigue_and_the_forced_drop(job):
    await carry(job, "Rifle", "Tent", "Ram", "Drone", size="bulky")
    await carry(job, "Knife")
    await carry(job, "Photo", size="petty")
    await job.ann.run("character set", stats="ST 0")
    await job.ann.run("hardware deprived")
    assert "nothing is recovered" in await job.ann.run("hardware rest", length="week")
    assert "Slots 10/10" in await job.gm.run("hardware day")
    assert (await carry(job, "Rope")).refuses("0 free")
    before = await job.state()
    card = await job.gm.run("hardware day")
    assert card.options == ["Rifle", "Tent", "Ram", "Drone", "Knife"]
    assert (await job.ben.pick(card, "Tent")).refuses("not yours")
    await job.ann.pick(card, "Tent")
    assert "Slots 9/10" in card and not card.options
    await job.ann.run("undo")
    assert "Tent" in card.options and "Slots 11/10" in await job.ann.sheet()
    await job.gm.run("undo")
    assert await job.state() == before
    await job.gm.run("hardware day", days=11)
    sheet = await job.ann.sheet()
    for name in ("Rifle", "Tent", "Ram", "Drone", "Knife"):
        await job.ann.pick(sheet, name)
    assert "Slots 12/10" in sheet and "overflow" in await job.gm.run("hardware day")
    assert (await job.ann.run("hardware item remove", name="Fatigue")).refuses("the Admin")
    await job.ann.run("hardware deprived", deprived=False)
    assert "No more Fatigue" in await job.ann.run("hardware rest", length="night")


async def test_all_eleven_reactions(table):
    expected = ["Hostile", *["Wary"] * 3, *["Curious"] * 3, *["Kind"] * 3, "Helpful"]
    for total, reaction in enumerate(expected, 2):
        card = await table.gm.run("hardware reaction", rolls=[total // 2, total - total // 2])
        assert card.title == reaction


async def test_the_die_of_fate(table):
    for face in range(1, 7):
        assert ("Against the PCs" in await table.gm.run("hardware fate", rolls=[face])) == (
            face <= 3
        )


async def test_a_group_knows_when_its_morale_is_due(job):
    card = await job.gm.run("hardware morale", group="Gang", size=5, ctr=10)
    assert card.private and "10" not in card.also[0]
    card = await job.gm.tap(card.also[0], "One more", [10])
    assert card.title == "They stand firm · 1 of 5 down"
    await job.restart()
    assert "No save is due" in await job.gm.run("hardware morale", group="gang", casualties=1)
    card = await job.gm.run("hardware morale", group="Gang", casualties=1, leader="Thug", rolls=[8])
    assert "They flee" in card and "leader's CTR" in card and not card.buttons
    card = await job.gm.run("hardware morale", group="Pair", size=2, ctr=9, casualties=1, rolls=[1])
    assert "the first casualty and half lost" in card.also[0]
    assert (await job.gm.run("hardware morale", group="Gnag", casualties=1)).refuses("Gang")
    assert (await job.gm.run("hardware morale", character="Nix")).refuses("PC")


async def test_a_lone_foe_checks_morale_at_no_stamina_or_after_critical_stress(job):
    card = await job.gm.run("hardware damage", amount="7", character="Thug")
    assert card.private and "Armor 4" in card and "checks morale" in card
    assert card.also[0].text == "Thug\n3 damage taken"
    assert "Flees" in await job.gm.tap(card.also[0], "Check morale", [8])
    card = await job.gm.run("hardware stress", amount="1", character="Thug", rolls=[7])
    assert "Stands firm" in await job.gm.tap(card.also[0], "Check morale", [6])
    assert (await job.gm.run("hardware morale", character="Thug", rolls=[7])).title == "Flees"


async def test_a_contractor_is_one_command_and_can_be_given_away(job):
    rolls = [3] * 10 + [1, 2, 3, 4, 5]
    sheet = await job.gm.run("hardware contractor", role="hacker", rolls=rolls)
    assert (
        sheet.private and sheet.title == "Echo" and "3,000 Creds" in sheet and "Cyberdeck" in sheet
    )
    assert "AGL 9/9" in sheet and "Catch: pockets small things" in sheet
    assert (
        await job.gm.run("hardware contractor", role="local guide", rolls=rolls)
    ).title == "Echo 2"
    await job.gm.run("character give", name="Echo", member=job.ben.actor)
    assert "works" in await job.ben.run("hardware hack", rolls=[1])


async def test_cyberware(job):
    assert "CTR 11/11" in await job.ann.run(
        "hardware cyberware install", name="Wired Reflexes", trigger="d4"
    )
    assert "CTR 9/9" in await job.ann.run("hardware cyberware install", name="Eye", cost=2)
    sheet = await job.ann.sheet()
    assert "Slots 0/10" in sheet and "ST 2/4" in await job.ann.pick(sheet, "Trigger Wired", [3])
    assert (await job.ann.run("hardware cyberware trigger", name="eye")).refuses("passive")
    assert "CTR 9/11" in await job.ann.run("hardware cyberware remove", name="Eye")
    assert (await job.ann.run("hardware cyberware install", name="All", cost=11)).refuses("CTR")


async def test_a_hack_needs_a_cyberdeck_and_stresses_its_target(job):
    await carry(job, "Blackout", die="d6")
    assert (await job.ann.run("hardware hack")).refuses("no Cyberdeck")
    assert (await job.ann.run("hardware hack", waive=True)).refuses("the Admin")
    await job.gm.run("character set", stats="Damping 2", name="Thug")
    card = await job.gm.run("hardware hack", character="Nix", target="Thug", waive=True, rolls=[2])
    assert "ST 3/4" in card and "has no effect" in card.also[0]
    await job.ann.run("hardware cyberware install", name="Skull cyberdeck")
    card = await job.ann.run("hardware hack", module="blackout", target="Thug", rolls=[3])
    assert not card.buttons and "Blackout works" in await job.gm.tap(card.also[0], "Accept")


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ("Strain", "Superficial Strain"),  # The 3 is 2 after Damping.
        ("Wound", "Superficial Wound"),
        ("Module", "Slots 1/10"),
        ("Death", "Dead"),
        ("Nothing", "Slots 2/10"),
    ],
)
async def test_a_hacks_complications(job, choice, words):
    await carry(job, "Cyberdeck (gear)")
    await carry(job, "Blackout", die="6")
    card = await job.ann.run("hardware hack", pressure=True, rolls=[1])
    assert not (await job.ann.tap(card, "Complication", [12])).buttons
    await job.ann.run("hardware deprived")
    card = await job.ann.pick(await job.ann.sheet(), "Hack: Blackout", [3])
    await job.ann.tap(card, "Complication", [13])
    assert (await job.ann.tap(card, choice)).refuses("the Admin")
    await job.gm.tap(card, choice)
    assert words in await job.ann.sheet() and set(card.buttons) <= {"Roll location"}


async def test_prototypes(job):
    await job.ann.run(
        "hardware prototype add", name="Phase Coat", uses=2, recharge="A lightning strike"
    )
    assert "Uses 1/2" in await job.ann.pick(await job.ann.sheet(), "Use Phase Coat")
    assert "spent" in await job.ann.run("hardware prototype use", name="phase coat")
    assert (await job.ann.run("hardware prototype use", name="Phase Coat")).refuses("lightning")
    assert "Uses 2/2" in await job.ann.run("hardware prototype recharge", name="Phase Coat")
    await job.ben.create("Rook", NIX, "hardware")
    await job.ann.run("hardware item give", name="Phase Coat", to="Rook")
    assert "Slots 0/10" in await job.ben.run("hardware prototype remove", name="Phase Coat")


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("save", {"attribute": "bod", "character": "Jin"}, "LaneRunner character"),
        ("hardware item remove", {"name": "Knfe"}, "Did you mean Knife"),
        ("hardware damage", {"amount": "2d"}, "cannot read"),
        ("hardware damage", {"amount": "-3"}, "1 to 999"),
        ("hardware damage", {"amount": "999d6"}, "0 to 20"),
        ("hardware damage", {"amount": "3", "cover": 3}, "0 to 2"),
        ("hardware item add", {"name": "X", "die": "2d6"}, "one die"),
        ("hardware item add", {"name": "X", "die": "d6", "size": "bulky"}, "one slot"),
        ("character set", {"stats": "Armor 4", "name": "Nix"}, "3 at most"),
        ("character set", {"stats": "BOD 14", "name": "Nix"}, "14/14"),
        (
            "character create",
            {"game": "hardware", "name": "X", "stats": "AGL 3"},
            "BOD, CTR and ST",
        ),
    ],
)
async def test_bad_input_changes_nothing(job, command, options, words):
    await job.ann.create("Jin", JIN)
    await carry(job, "Knife")
    before = await job.dump()
    assert (await job.ann.run(command, **options)).refuses(words)
    assert await job.dump() == before


async def test_the_edit_form_keeps_what_it_does_not_show(job):
    await carry(job, "Knife")
    await job.ann.run("character set", stats="BOD 3, Max AGL 12, Deprived")
    before = await job.state()
    await job.ann.submit(await job.ann.run("character edit"))
    assert await job.state() == before and "AGL 12/12 · BOD 3/9" in await job.ann.sheet()


async def test_one_member_plays_all_three_games_under_one_name(table):
    await table.ann.create("Ash", JIN)
    await table.ann.create("Ash", "STR A", "bladerunner")
    await table.ann.create("Ash", NIX, "hardware")
    assert "TN 3" in await table.ann.run("check", test="PRE + Computing", rolls=[2, 2])
    assert "12 (+2) · 1\nd12+d6" in await table.ann.run("br", skill="force", rolls=[12, 1])
    assert "BOD 9" in await table.ann.run("save", attribute="bod", rolls=[2])
    assert (await table.ann.sheet("Ash")).refuses("Ash (Hardware)")
    for label in await table.ann.suggest("character show", "name"):
        assert label[5:-1] in await table.ann.sheet(label)


async def test_a_host_loads_only_some_games_and_loses_nothing(job):
    await job.restart(games=["lanerunner"])
    commands = job.ann.actor.available_commands(job.channel)
    assert "check" in commands and "save" not in commands and "chase start" not in commands
    await job.restart(games=["hardware"])
    assert "AGL 11/11" in await job.ann.sheet()


async def test_only_the_admin_has_the_one_less_at_risk_save(job):
    await job.ben.create("Rook", "AGL 5, BOD 9, CTR 9, ST 1", "hardware")
    card = await job.ann.run("save", attribute="agl", other="Rook")
    assert (await job.ann.tap(card, "Nix saves")).refuses("the Admin")
    assert (await job.gm.tap(card, "Nix saves", [8])).title == "Success · 8 against AGL 11"


async def test_a_new_ctr_replaces_a_leader_and_a_dead_one_lends_none(job):
    await job.gm.run("hardware morale", group="Gang", size=6, leader="Thug")
    await job.gm.run("character set", name="Thug", stats="Dead")
    assert (await job.gm.run("hardware morale", group="Gang", casualties=1)).refuses("ctr")
    await job.gm.run("character set", name="Thug", stats="Dead no")
    card = await job.gm.run(
        "hardware morale", group="Gang", size=4, ctr=18, casualties=1, rolls=[10]
    )
    assert "stand firm" in card.also[0] and "leader" not in card.also[0]


async def test_a_hack_works_on_a_target_with_nothing_to_lose_and_an_unlisted_module_stays(job):
    await job.gm.run("character set", name="Thug", stats="ST 0, CTR 0, Damping 3")
    options = {"character": "Nix", "target": "Thug", "waive": True, "pressure": True}
    card = await job.gm.run("hardware hack", die="d4", rolls=[1], **options)
    assert "A hack works" in card.also[0]
    await job.gm.tap(card, "Complication", [20])
    assert card.buttons == ["Strain", "Wound", "Death", "Nothing"]


async def test_the_dead_make_no_saves(job):
    await job.ann.run("character set", stats="BOD 0")
    assert (await job.ann.run("save", attribute="agl")).refuses("dead")
    assert (await job.gm.run("save", attribute="bod", character="Thug", other="Nix")).refuses(
        "dead"
    )


@pytest.mark.parametrize(
    ("amount", "severity"),
    list(
        zip(
            range(2, 13, 2),
            ["Superficial", "Minor", "Serious", "Major", "Critical", "Lethal"],
            strict=True,
        )
    ),
)
async def test_a_wound_of_each_severity_forces_a_drop_from_full_slots(table, amount, severity):
    await table.ann.create("Nix", "AGL 9, BOD 18, CTR 9, ST 0/1, Fatigue 9", "hardware")
    await carry(table, "Rope")
    card = await table.ann.run("hardware damage", amount=str(amount), rolls=[20])
    assert card.title == f"{amount} damage · {severity} Wound" and card.options == ["Rope"]


async def test_every_day_rate(table):
    table.dice.random = random.Random(1)
    rates = {"local guide": 500, "bodyguard": 500, "driver": 700, "lockpick": 700}
    for role, rate in (rates | {"techie": 1000, "mercenary": 1500, "hacker": 3000}).items():
        assert f" {rate:,} Creds a day" in await table.gm.run("hardware contractor", role=role)


async def test_editing_a_full_pool_keeps_its_maximum(job):
    form = await job.ann.run("character edit")
    scores = prefilled(form)["scores"].replace("ST 4", "ST 2")
    assert "ST 2/4" in await job.ann.submit(form, scores=scores)


async def test_a_drop_is_asked_on_the_newest_card_and_cannot_be_dodged(job):
    await carry(job, "Tent", "Tent", "Ram", "Drone", "Anvil", size="bulky")
    await job.ann.run("hardware deprived")
    old = await job.gm.run("hardware day", days=2)
    new = await job.gm.run("hardware day", days=2)
    assert "Waiting" not in old and new.options == ["Tent", "Ram", "Drone", "Anvil"]
    sheet = await job.ann.sheet()
    await job.ann.run("character set", stats="Deprived no")
    assert "must be dropped first" in await job.ann.run("hardware rest", length="night")
    newest = job.latest("Waiting for Nix")
    await job.ann.pick(newest, "Tent")
    assert (await job.ann.pick(sheet, "Tent")).refuses("gone already")
    await job.ann.pick(sheet, "Ram")
    assert "Waiting" not in newest and "Slots 10/10" in sheet


async def test_the_dead_take_no_waiting_harm_and_neither_flee_nor_lead(job):
    ask = await job.ann.run("hardware damage", amount="5", character="Thug")
    hit = await job.gm.run("hardware damage", amount="1", character="Thug")
    await job.gm.run("character set", name="Thug", stats="Dead")
    assert (await job.gm.tap(ask, "Accept")).refuses("dead")
    assert (await job.gm.tap(hit.also[0], "Check morale")).refuses("dead")
    assert (await job.gm.run("hardware morale", character="Thug")).refuses("dead")
    assert (await job.gm.run("hardware morale", size=3, leader="Thug")).refuses("dead")
    assert (await job.gm.run("hardware task", character="Thug")).refuses("dead")


async def test_morale_ends_with_a_rout(job):
    first = (await job.gm.run("hardware morale", group="Gang", size=6, ctr=5)).also[0]
    assert "They flee" in await job.gm.run("hardware morale", group="Gang", casualties=1, rolls=[9])
    assert (await job.gm.tap(first, "One more")).refuses("fled") and not first.buttons
    assert "have fled" in await job.gm.run("hardware morale", group="Gang", casualties=2)


async def test_no_public_card_hints_at_an_npc(job):
    await job.gm.run("character set", name="Thug", stats="AGL 11/11")
    card = await job.gm.run("save", attribute="agl", character="Nix", other="Thug")
    assert card.title == "The Admin picks who saves" and "equally" in card.also[0]
    assert card.also[0].private and (await job.ann.tap(card, "Nix saves")).refuses("the Admin")
    assert (await job.gm.run("hardware deprived", character="Thug")).private
    day = await job.gm.run("hardware day")
    assert "Thug" not in day and day.also[0].private and "Thug: 1 Fatigue" in day.also[0]
    assert "Fatigue" not in await job.ann.run("log show")


async def test_a_card_says_how_much_was_really_lost(job):
    card = await job.ann.run("hardware damage", amount="30", direct="agl")
    assert card.title == "11 AGL lost · Paralysed"


async def test_a_group_whose_leader_has_surrendered_saves_on_its_own_ctr(job):
    await job.gm.run("scene add", character="Thug")
    await job.gm.run("hardware morale", group="Gang", size=4, ctr=10, leader="Thug")
    await job.gm.run("status circumstance", name="Surrendered", effect="out", character="Thug")
    card = await job.gm.run("hardware morale", group="Gang", casualties=1, rolls=[10])
    assert "They stand firm" in card
