"""The recap tells the story."""

import random

from tests.support.sheets import JIN, OKORO

SCORES = "AGL 11, BOD 12, CTR 12, ST 6"
RIFLE = "Attack Rifle (REF + Ballistics, damage 3)"
BLASTER = "AGI B, Mobility B, Attack Blaster (Firearms, damage 2, crit d12)"
RUNGS = "The night market; Fire stairs; The roof; The sewer; The tunnel; The pier"


async def play_a_week(t):
    gm, ann, ben = t.gm, t.ann, t.ben
    t.dice.random = random.Random(1)
    await ann.create("Jin", f"{JIN}, {RIFLE}")
    await ben.create("Okoro", f"{OKORO}, {RIFLE}")
    await gm.run("npc save", name="Guard", game="lanerunner", stats=f"BOD 2, {RIFLE}")
    await gm.run("scene start", title="The vault", game="lanerunner")
    await gm.run("npc spawn", name="Guard", count=6)
    await ann.run("attack", target="Guard 1, Guard 2, Guard 3")
    await ben.run("attack", target="Guard 4, Guard 5, Guard 6")
    await gm.run("damage", amount=40, character="Guard 1, Guard 2, Guard 5, Okoro")
    await gm.run("scene end")
    await ann.run("note", text="The vault was empty. Someone tipped them off.")
    yield
    await gm.run("scene start", title="Tea with the fixer")
    await gm.run("scene end")
    await ann.create("Nix", f"{SCORES}, Pistol (d6), Handgun Ammo", "hardware")
    await ben.create("Rook", f"{SCORES}, Machete", "hardware")
    await gm.run("shop grant", amount=20000)
    for member, basket in (
        (ann, "Medkit, Stimpak x2"),
        (ann, "Helmet, Smoke bomb"),
        (ann, "Chronoware"),
        (ben, "Medkit x2"),
    ):
        assert "Buys" in await member.run("shop buy", items=basket)
    await gm.run("shop stock", item="Noodles (petty)", price=5)
    for _ in range(2):
        assert "Buys" in await ann.run("shop buy", items="Noodles x7")
    yield
    await gm.run("scene start", title="Pier 9", game="hardware")
    await gm.run("npc spawn", name="Street Ganger", count=3)
    await gm.run("scene fight", rolls=[1, 1])
    await gm.run("status add", status="fled", character="Street Ganger 2, Street Ganger 3")
    await gm.run("damage", amount=40, character="Street Ganger 1")
    await gm.run("scene end")
    await ben.run("hardware item add", name="Keycard")
    await ann.run("hardware item give", name="Medkit", to="Rook")
    await gm.run("counter set", name="Heat", value=6, max=6)
    yield
    await ann.create("Kade", BLASTER, "bladerunner")
    await ben.create("Vey", BLASTER, "bladerunner")
    await gm.run("ladder save", name="Docks", rungs=RUNGS)
    await gm.run("chase start", npc_name="The courier", ladder="Docks")
    await ann.run("chase join")
    await ben.run("chase join")
    await gm.run("chase next")
    await gm.run("chase next", rolls=[2] * 6)
    await gm.run("chase set", collateral=3)
    await gm.tap(await gm.run("chase end", outcome="cornered"), "Start the scene")
    await ann.run("attack", target="The courier", weapon="Blaster")
    await gm.run("damage", amount=9, character="The courier")
    await gm.run("status add", status="injured", attribute="dex", character="Jin")
    await ben.run("note", text="The courier works for Wallace")


def told(recap):
    return [
        line[2:] for line in recap.text.replace("\u00a0", " ").splitlines() if line.startswith("• ")
    ]


async def test_a_week_of_three_games_is_read_in_a_minute_and_outlives_a_member(table):
    async for _ in play_a_week(table):
        await table.wait(days=2)
    recap = await table.cam.run("log recap")
    assert told(recap) == [
        "The vault: Jin and Okoro fought Guard ×6. Okoro and Guard ×3 fell.",
        "Note: The vault was empty. Someone tipped them off.",
        "Scene: Tea with the fixer",
        "Nix and Rook were each paid 20,000 Creds.",
        "Rook bought Medkit ×2 for 200 Creds.",
        "Nix bought Chronoware, Helmet, Stimpak ×2, Smoke bomb and 15 more things "
        "for 15,670 Creds.",
        "Pier 9: Nix and Rook fought Street Ganger ×3. "
        "Street Ganger ×2 fled. Street Ganger 1 died.",
        "Rook got Medkit and Keycard.",
        "Heat 6/6: the clock is full",
        "A chase on foot · The night market: Kade and Vey cornered The courier. "
        "The chase was cut short in round 2. "
        "Collateral 3/6. It goes on file: the LAPD takes an interest, or the case suffers.",
        "After the chase: Kade fought The courier. The courier fell.",
        "Note: The courier works for Wallace",
    ]
    assert len(recap.text.split()) < 200 and "left out" not in recap

    await table.ann.forget_me()
    recap = await table.cam.run("log recap", days=9)
    assert "Someone and Okoro fought Guard" in recap and "Someone and Vey cornered" in recap
    stored = str(await table.dump())
    assert not any(name in stored for name in ("Jin", "Nix", "Kade"))

    for _ in range(5):
        await table.ben.run("note", text="And so on. " * 16)
    recap = await table.cam.run("log recap", days=9)
    assert "left out" in recap and "The vault" not in recap and "Wallace" in recap


async def test_fights_that_nobody_ends_are_told_apart_and_as_they_stand(crew):
    gm, ann, ben = crew.gm, crew.ann, crew.ben
    crew.dice.random = random.Random(1)
    await gm.create("Drone", "BOD 2", npc=True)
    await gm.run("scene add", character="Guard, Drone")
    knife = "Knife (BOD + Survival, damage 1)"
    await ann.run("attack", weapon=knife, target="Drone")
    await ben.run("attack", weapon=knife, target="Guard")
    assert (await gm.run("undo", action="Knife at Drone")).title == "Undone"
    assert told(await crew.cam.run("log recap")) == ["A fight: Okoro fought Guard."]
    await ann.run("attack", weapon=knife, target="Guard")
    facts = str(await crew.dump()).count("@story")
    await crew.restart()
    await ann.run("attack", weapon=knife, target="Guard")
    assert str(await crew.dump()).count("@story") == facts
    assert told(await crew.cam.run("log recap")) == ["A fight: Okoro and Jin fought Guard."]

    await crew.wait(days=1)
    await ann.run("attack", weapon=knife, target="Drone")
    await gm.run("attack", character="Guard", weapon=knife, target="Drone", visibility="gm")
    fights = ["A fight: Okoro and Jin fought Guard.", "A fight: Jin fought Drone."]
    assert told(await ben.run("log recap")) == fights
    hidden = "A fight: Guard and Drone came to blows. (hidden)"
    assert told(await gm.run("log recap")) == [*fights, hidden]


async def test_no_unmet_npc_no_npcs_gear_and_no_overruled_flight_is_told(table):
    gm, ann = table.gm, table.ann
    await gm.run("campaign create", name="Neon")
    await ann.create("Nix", f"{SCORES}, Machete", "hardware")
    await gm.create("Sniper", SCORES, "hardware", npc=True)
    await gm.run("shop buy", items="Helmet", character="Sniper", free=True)
    assert "Dead" in await gm.run("character set", name="Sniper", stats="Dead yes")
    aside = await table.thread()
    await gm.run("npc spawn", name="Street Ganger", at=aside)
    await gm.run("scene fight", rolls=[1], at=aside)
    for verb in ("status add", "status remove"):
        await gm.run(verb, status="fled", character="Street Ganger", at=aside)
    await ann.run("hardware item give", name="Machete", to="Street Ganger", at=aside)
    assert told(await ann.run("log recap")) == [
        f"A fight <#{aside.id}>: Nix fought Street Ganger.",
        "Nix gave away Machete.",
    ]


async def test_a_chase_is_told_as_it_stands(table):
    gm = table.gm
    await gm.run("chase start", ladder="blank")
    await table.ann.run("chase join", dice="B+B", name="Kade")
    await gm.run("chase next")
    await gm.run("chase next", rolls=[2] * 4)
    await gm.run("chase end", outcome="engaged")
    assert "Kade caught the prey." in await gm.run("log recap")
    await gm.run("undo")
    await gm.run("chase set", round=1)
    assert told(await gm.run("log recap", days=1)) == [
        "A chase on foot: Kade went after the prey. The chase is still running, in round 1."
    ]


async def test_creds_that_change_hands_in_the_crew_are_told_on_both_sides(table):
    await table.ann.create("Nix", "AGL 11, BOD 9, CTR 12, ST 4, Creds 900", "hardware")
    await table.ben.create("Rook", "AGL 11, BOD 9, CTR 12, ST 4", "hardware")
    await table.ann.run("shop pay", amount=400, to="Rook")
    recap = await table.ann.run("log recap")
    assert "Nix paid out 400 Creds." in recap and "Rook was paid 400 Creds." in recap
