"""Several tables on one server."""

import json

import pytest

from cogs.campaigns.actions import channels
from tests.support.sheets import GUARD, JIN, OKORO

RUNGS = "Market; Stairs; Roof; Alley; Tunnel; Pier"
NEON = {"name": "Neon"}


@pytest.fixture
async def hub(table):
    """The table is Neon, run by Cam. The lobby is in no campaign, and Ref has the GM role."""
    role = table.guild.create_role("Referee")
    table.ref, table.lobby = table.seat("Ref", role), table.guild.create_text_channel("lobby")
    await table.gm.run("settings", gm_role=role, rule="max-swing", value="3")
    assert "New campaign: Neon" in await table.ref.run(
        "campaign create", **NEON, gm=table.cam.actor
    )
    return table


async def listed(member, at=None):
    return (await member.run("character list", at=at)).text


async def test_a_campaign_has_its_own_names_gms_house_rules_and_crew(hub):
    await hub.ann.create("Jin", JIN)
    await hub.ben.create("Jin", OKORO, at=hub.lobby)
    await hub.cam.create("Guard", GUARD, npc=True)
    await hub.ref.create("Guard", "BOD 1", npc=True, at=hub.lobby)
    for member, at, how in ((hub.ref, None, "this campaign's GMs"), (hub.cam, hub.lobby, "role")):
        assert (await member.run("npc list", at=at)).refuses(how)
        assert "Guard" not in await listed(member, at)
    assert "Guard" in await listed(hub.gm) and "Guard" in await listed(hub.cam, await hub.thread())

    for at in (None, hub.lobby):
        await hub.ann.create("Nix", "AGL 11, BOD 9, CTR 12, ST 4", "hardware", at=at)
    before = {k: row for k, row in (await hub.state()).items() if not row["campaign"]}
    await hub.cam.run("damage", amount=2, character="Jin")
    assert "Nix" in await hub.cam.run("hardware deprived", crew=True)
    assert before.items() <= (await hub.state()).items()

    assert "max-swing: 3" in await hub.ann.run("settings")
    await hub.cam.run("settings", rule="max-swing", value="2")
    assert (await hub.ref.run("settings", rule="max-swing", value="3")).refusal
    assert (await hub.gm.run("settings", gm_role=hub.manager)).refuses("/campaign gm")
    await hub.restart()
    assert "max-swing: 2" in await hub.ann.run("settings")
    assert "max-swing: 3" in await hub.ann.run("settings", at=hub.lobby)
    assert "Undone" in await hub.cam.run("undo")


async def test_the_nearest_link_wins_among_thread_channel_forum_and_category(hub):
    wing = hub.guild.create_category("wing")
    hall, cell = (hub.guild.create_text_channel(name, category=wing) for name in ("hall", "cell"))
    forum = hub.guild.create_forum_channel("posts")
    aside, post, den = [await hub.thread(parent) for parent in (hall, forum, hub.channel)]
    for channel in (wing, forum):
        assert "part of Neon" in await hub.gm.run("campaign link", **NEON, channel=channel)
    await hub.gm.run("campaign create", name="Dust", at=cell)
    await hub.gm.run("campaign link", name="dust", channel=den)
    found = [await hub.ann.run("campaign show", at=at) for at in (hall, aside, post, cell, den)]
    assert [card.title for card in found] == ["Neon", "Neon", "Neon", "Dust", "Dust"]
    assert (await hub.cam.run("campaign unlink", at=hall)).refuses("through its")
    assert (await hub.gm.run("campaign link", **NEON, channel=cell)).refuses("already")
    assert (await hub.ref.run("campaign link", **NEON, at=hub.lobby)).refuses("campaign of yours")
    assert (await hub.cam.run("campaign link", **NEON, at=hub.lobby)).refuses("GM of the server")
    assert await hub.cam.suggest("campaign delete", "name") == ["Neon"]
    await hub.cam.run("campaign unlink", channel=wing)
    assert "in no campaign" in await hub.ann.run("campaign show", at=aside)


async def test_a_channel_does_not_move_in_a_scene_or_chase_and_leaves_its_cards_behind(hub):
    await hub.ann.create("Jin", JIN)
    check = await hub.ann.run("check", test="2d12 tn 6", rerolls=1, rolls=[12, 1])
    stub = await hub.ann.run("roll", dice="d20 + 700", visibility="blind", rolls=[7])
    thread = await hub.thread()
    await hub.cam.run("scene start", game="lanerunner", at=thread)
    assert (await hub.cam.run("campaign unlink")).refuses("one of its channels or threads")
    await hub.cam.run("scene end", at=thread)
    await hub.ref.run("chase start", at=hub.lobby)
    assert (await hub.gm.run("campaign link", **NEON, at=hub.lobby)).refuses("under way there")

    await hub.cam.run("campaign unlink")
    assert (await hub.ann.tap(check, "12")).refuses("no longer part")
    assert (await hub.ref.tap(stub, "Open")).refuses("no longer part")
    log = await hub.ref.run("log show")
    assert "707" not in log and "Jin" not in log and "Neon" not in log
    assert (await hub.ref.run("undo", action="#5")).refuses("nothing here to undo")
    assert (await hub.ref.run("undo")).refuses("Manage Server")
    assert not (await hub.ref.run("scene start", game="lanerunner", at=thread)).refusal
    await hub.ref.run("scene end", at=thread)

    await hub.gm.run("campaign link", **NEON)
    assert "707" in await hub.cam.tap(stub, "Open")
    assert "12 → 3" in await hub.ann.tap(check, "12", [3])


async def test_a_channel_dragged_into_a_category_sets_its_scene_aside(hub):
    wing = hub.guild.create_category("wing")
    await hub.gm.run("campaign link", **NEON, channel=wing)
    await hub.ref.run("npc save", name="Drone", game="lanerunner", stats="BOD 3", at=hub.lobby)
    board = await hub.ref.run("npc spawn", name="Drone", count=2, at=hub.lobby)
    await hub.env.bot.get_channel(hub.lobby.id).edit(category=hub.env.bot.get_channel(wing.id))
    await hub.env.settle()
    assert (await hub.cam.tap(board, "End round")).refuses("no longer part")
    fresh = await hub.cam.run("scene start", game="lanerunner", at=hub.lobby)
    assert "End round" in fresh.buttons and "Drone" not in fresh


async def test_bringing_a_character_with_a_name_clash_and_undoing_across_the_move(hub):
    lobby = {"at": hub.lobby}
    await hub.ann.create("Jin", JIN, **lobby)
    await hub.ref.create("Guard", GUARD, npc=True, **lobby)
    await hub.ann.run("character set", stats="DEX 5", **lobby)
    await hub.ben.create("Jin", OKORO)
    assert await hub.ann.suggest("campaign bring", "character") == ["Jin"]
    assert await hub.cam.suggest("campaign bring", "character") == []
    assert (await hub.cam.run("campaign bring", character="Jin")).refuses("not yours")
    assert (await hub.cam.run("campaign bring", character="Guard")).refuses("no character")
    assert (await hub.ann.run("campaign bring", character="Jin")).refuses("new_name")
    await hub.ref.run("scene start", game="lanerunner", **lobby)
    await hub.ref.run("scene add", character="Jin", **lobby)
    bring = {"character": "Jin", "new_name": "Jinx"}
    assert (await hub.ann.run("campaign bring", **bring)).refuses("in a scene")
    await hub.ref.run("scene end", **lobby)
    assert "Jinx joined Neon" in await hub.ann.run("campaign bring", **bring)
    assert "DEX 5" in await hub.ann.sheet() and "Jin" not in await listed(hub.ann, hub.lobby)

    blocked = await hub.gm.run("undo", action="set DEX", **lobby)
    assert blocked.refuses("(hidden)") and "Jinx" not in blocked
    await hub.ben.create("Jin", OKORO, **lobby)
    assert (await hub.ann.run("undo")).refuses("name")
    await hub.ben.run("undo", **lobby)
    assert "Undone" in await hub.ann.run("undo")
    assert "Jin" in await listed(hub.ann, hub.lobby) and "Jinx" not in await listed(hub.ann)

    assert (await hub.gm.run("campaign bring", character="Guard")).private
    assert "Guard" not in await hub.ann.run("log show")
    assert "joined" in await hub.ben.run("campaign bring", character="jin", new_name="Jo", **lobby)


async def test_deleting_hands_everything_back_and_shows_players_no_secret(hub):
    for at, gm in ((None, hub.cam), (hub.lobby, hub.ref)):
        await hub.ann.create("Jin", JIN, at=at)
        await gm.create("Mole", GUARD, npc=True, at=at)
    await hub.cam.run("npc save", name="Drone", game="lanerunner", stats="BOD 3")
    await hub.ben.create("Gone", OKORO)
    await hub.ben.tap(await hub.ben.run("character delete"), "Delete")
    stub = await hub.ann.run("roll", dice="d20 + 700", visibility="blind", rolls=[7])
    board = await hub.cam.run("scene start", game="lanerunner")
    assert (await hub.ref.run("undo", action="#2")).refuses("played in")
    before, ask = await hub.state(), await hub.cam.run("campaign delete")
    assert await hub.state() == before
    done = await hub.cam.tap(ask, "Delete")
    assert done.private and "Mole is now Mole (Neon)" in done

    seen = await listed(hub.ann, hub.lobby) + (await hub.ann.run("log show")).text
    assert "Jin (Neon)" in seen and not any(word in seen for word in ("Mole", "Drone", "707"))
    assert (await hub.cam.tap(stub, "Open")).refusal and "707" in await hub.ref.tap(stub, "Open")
    assert "Drone" in await hub.ref.run("npc list", at=hub.lobby)
    assert "Undone" in await hub.cam.run("undo") and await hub.state() == before

    await hub.cam.tap(await hub.cam.run("campaign delete"), "Delete")
    assert not (await hub.ref.tap(board, "End round")).refusal
    await hub.ref.run("undo", action="Gone: deleted")
    assert "Gone" in await listed(hub.ben, hub.lobby)


async def test_a_campaigns_file_holds_it_alone_and_never_replaces_anything(hub):
    await hub.ben.create("Okoro", OKORO, at=hub.lobby)
    await hub.ann.create("Elder", JIN, at=hub.lobby)
    await hub.ann.run("campaign bring", character="Elder", new_name="Jin")
    await hub.cam.create("Guard", GUARD, npc=True)
    await hub.ann.run("roll", dice="700", visibility="private")
    await hub.ann.run("roll", dice="800", visibility="blind")
    assert (await hub.ref.run("campaign export")).refusal
    data = await (await hub.cam.run("campaign export")).file()
    said = " ".join(step["summary"] for step in json.loads(data)["journal"])
    assert '"800"' in said and '"700"' not in said and b"Okoro" not in data and b"Elder" not in data
    file = {"file": ("neon.json", data)}

    other = await hub.elsewhere()
    assert "2 characters" in await other.gm.run("data import", **file)
    assert "max-swing: 3" in await other.gm.run("settings")
    assert "Jin joined Neon" in await other.gm.run("log show", character="Jin")

    for at in (None, hub.lobby):
        assert (await hub.gm.run("data import", at=at, **file)).refuses("/campaign create")
    annex = hub.guild.create_text_channel("annex")
    await hub.gm.run("campaign create", name="Copy", at=annex)
    before = await hub.state()
    assert "2 characters" in await hub.gm.run("data import", at=annex, **file)
    assert "Jin" in await listed(hub.ann, annex) and "Guard" not in await listed(hub.ann, annex)
    assert "Guard" in await listed(hub.cam)
    await hub.gm.run("undo", at=annex)
    assert await hub.state() == before

    whole = await (await hub.gm.run("data export")).file()
    await hub.gm.tap(await hub.gm.run("data import", file=("x.json", whole)), "Replace everything")
    assert await hub.state() == before and "Guard" in await listed(hub.cam)


async def test_gms_come_and_go_and_a_forgotten_one_leaves_the_campaign_standing(hub):
    await hub.cam.create("Guard", GUARD, npc=True)
    assert (await hub.cam.run("campaign gm", member=hub.cam.actor, remove=True)).refuses("only GM")
    assert (await hub.cam.run("campaign gm", member=hub.cam.actor)).refuses("already")
    await hub.cam.run("campaign gm", member=hub.ben.actor)
    assert "Guard" in await listed(hub.ben)
    await hub.cam.run("campaign gm", member=hub.ben.actor, remove=True)
    assert "Guard" not in await listed(hub.ben)
    await hub.cam.forget_me(at=hub.lobby)
    assert str(hub.cam.id) not in str(await hub.dump()) and "Player 3" not in str(await hub.dump())
    assert "Guard" in await listed(hub.gm) and "Guard" not in await listed(hub.ref)
    assert "now a GM of Neon" in await hub.gm.run("campaign gm", member=hub.ann.actor)


async def test_macros_follow_their_character_or_member_through_every_move(hub):
    async def macros(at=None):
        return (await hub.ann.run("macro list", at=at)).text

    await hub.ann.create("Jin", JIN, at=hub.lobby)
    await hub.ann.run("macro save", name="Dock", roll="d6", character="Jin", at=hub.lobby)
    await hub.ann.run("macro save", name="Luck", roll="d8", character="me")
    assert "Dock" not in await macros() and "Luck" not in await macros(hub.lobby)
    await hub.ann.run("campaign bring", character="Jin")
    data = await (await hub.cam.run("campaign export")).file()
    annex = hub.guild.create_text_channel("annex")
    await hub.gm.run("campaign create", name="Copy", at=annex)
    await hub.gm.run("data import", file=("x.json", data), at=annex)
    await hub.cam.tap(await hub.cam.run("campaign delete"), "Delete")
    assert "Dock" in await macros(annex) and b"Luck" not in data  # Her own are private.
    assert "Dock" in await macros(hub.lobby) and "Luck" in await macros(hub.lobby)
    await hub.ann.forget_me()
    left = str(await hub.dump())
    assert not [trace for trace in (str(hub.ann.id), "Dock", "Luck", "Jin") if trace in left]


async def test_a_character_takes_their_counters_and_the_chase_they_leave_goes_on(hub):
    lobby = {"at": hub.lobby}
    await hub.ann.create("Kade", "STR B, AGI B, INT C, EMP C", "bladerunner", **lobby)
    await hub.ann.run("counter set", name="Ammo", value=6, character="Kade", **lobby)
    await hub.ref.run("counter set", name="Doom", value=1, character="Kade", hidden=True, **lobby)
    chase = await hub.ref.run("chase start", **lobby)
    await hub.ann.tap(chase, "Join")
    await hub.ann.run("campaign bring", character="Kade")
    counters = await hub.cam.run("counter list")
    assert "Ammo" in counters and "Doom 1 · Kade · hidden" in counters
    assert "Doom" not in await hub.ann.run("counter list")
    assert "Ammo" not in await hub.ref.run("counter list", **lobby)
    assert not (await hub.ref.run("chase show", **lobby)).refusal

    for member, where in ((hub.cam, {}), (hub.ref, lobby)):
        await member.run("counter set", name="Heat", value=2 + len(where), **where)
    await hub.cam.tap(await hub.cam.run("campaign delete"), "Delete")
    counters = await hub.ref.run("counter list")
    assert "Heat 2" in counters and "Heat 3" in counters
    assert not (await hub.ref.run("counter delete", name="Heat")).refusal


async def test_limits_count_within_a_campaign(hub, monkeypatch):
    for number in range(100):
        await hub.cam.run("ladder save", name=f"No {number}", rungs=RUNGS)
    one_more = {"name": "Extra", "rungs": RUNGS}
    assert (await hub.cam.run("ladder save", **one_more)).refuses("A campaign holds 100")
    assert not (await hub.ref.run("ladder save", **one_more, at=hub.lobby)).refusal
    before, ask = await hub.state(), await hub.cam.run("campaign delete")
    assert (await hub.cam.tap(ask, "Delete")).refuses("A server holds 100")
    assert await hub.state() == before

    assert (await hub.ref.run("campaign create", name="NEON", at=hub.lobby)).refuses("called")
    monkeypatch.setattr(channels, "CAMPAIGN_LIMIT", 1)
    assert (await hub.ref.run("campaign create", name="Dust", at=hub.lobby)).refuses("at most")


async def test_someone_brought_away_in_mid_chase_has_moved_and_is_not_deleted(hub):
    lobby = {"at": hub.lobby}
    await hub.ann.create("Kade", "STR B", "bladerunner", **lobby)
    tracker = await hub.ref.run("chase start", **lobby)
    await hub.ann.tap(tracker, "Join")
    request = await hub.ben.run("damage", amount=1, character="Kade", **lobby)
    await hub.ann.run("campaign bring", character="Kade")
    assert "Kade: in another campaign" in await hub.ref.run("chase set", character="Kade", **lobby)
    assert (await hub.ref.tap(request, "Accept")).refuses("Kade has moved to another campaign")
    await hub.ann.run("undo")
    assert "Kade" in await hub.ann.run("chase show", **lobby)


async def test_a_channel_in_play_brings_its_open_cards_and_counters_and_is_offered_the_rest(crew):
    gm, lobby = crew.gm, crew.guild.create_text_channel("lobby")
    await crew.cam.create("Sol", JIN, at=lobby)
    await gm.run("npc save", name="Drone", game="lanerunner", stats="BOD 3")
    await gm.run("ladder save", name="Docks", rungs=RUNGS)
    await crew.ann.run("macro save", name="Luck", roll="7", character="me")
    heat = await gm.run("counter set", name="Heat", value=2)
    await gm.run("counter set", name="Doom", value=1, character="Jin", hidden=True)
    await gm.run("counter set", name="Rent", value=9, at=lobby)
    gun = {"weapon": "Gun (2d12 tn 6, damage 1)", "rolls": [1, 1]}
    (attack,) = (await gm.run("attack", character="Guard", target="Jin", **gun)).also
    before = await crew.state()

    made = await gm.run("campaign create", **NEON)
    (offer,) = made.also
    assert "needed Jin, who came too" in made and "Guard" not in made and offer.private
    await gm.run("undo")
    assert await crew.state() == before and "Defend" in attack.buttons
    (offer,) = (await gm.run("campaign create", **NEON)).also
    assert "defend" in await crew.ann.run("waiting")
    assert (await crew.ann.tap(attack, "Defend", [9, 9, 9])).title.startswith("Hit")
    assert "Heat 3" in await gm.tap(heat, "+1") and "Doom" in await gm.run("counter list")
    assert (await crew.ann.run("macro roll", name="Luck")).title == "7"
    assert not (await crew.ann.run("campaign bring", character="Jin")).refusal

    assert "1 LaneRunner template" in offer and "Okoro" in offer and "Sol" not in offer
    await crew.restart()
    await gm.tap(offer, "Bring them in")
    for at in (None, lobby):
        assert "Drone" in await gm.run("npc list", at=at)
        assert "Docks" in await gm.run("ladder list", at=at)
    assert "Okoro" in await listed(crew.ben) and "Sol" in await listed(crew.cam, lobby)
    await gm.pick((await gm.run("campaign show")).also[0], "Rent 9")
    assert "Rent 9" in await gm.run("counter list")
    assert not (await crew.ann.run("campaign show")).also

    await gm.tap(await gm.run("campaign delete"), "Delete")
    assert "(Neon)" not in await gm.run("npc list")


async def test_a_channel_that_is_linked_from_elsewhere_brings_its_own_too(hub):
    lobby = {"at": hub.lobby}
    await hub.ann.create("Jin", JIN, **lobby)
    await hub.ref.run("pace", deadline=5, **lobby)
    request = await hub.ben.run("damage", amount=1, character="Jin", **lobby)
    await hub.gm.run("campaign link", **NEON, channel=hub.lobby)
    assert "after 5 hours" in await hub.ann.run("pace", **lobby)
    assert "Deadlines: off" in await hub.ann.run("pace")
    assert "accept or decline" in await hub.ann.run("waiting", **lobby)
    assert "The armour holds" in await hub.ann.tap(request, "Accept")


async def test_nobody_reads_a_hidden_counter_by_bringing_its_character_to_their_own_campaign(hub):
    await hub.cam.create("Sol", JIN, at=hub.lobby)
    await hub.ref.run("counter set", name="Doom", character="Sol", hidden=True, at=hub.lobby)
    await hub.cam.run("campaign bring", character="Sol")
    assert "Doom" not in await hub.cam.run("counter list")
    assert "Doom" in await hub.ref.run("counter list", at=hub.lobby)
    await hub.ref.pick((await hub.ref.run("campaign show")).also[0], "Doom")
    assert "Doom 0 · Sol" in await hub.cam.run("counter list")
