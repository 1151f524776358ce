from tests.support.sheets import GUARD, JIN


async def _server_gm(t):
    role = t.guild.create_role("Referee")
    await t.gm.run("settings", gm_role=role)
    return t.seat("Referee", role)


async def founding(t):
    referee, annex = await _server_gm(t), t.guild.create_text_channel("annex")
    await t.ben.create("Jin", JIN)
    await t.gm.create("Guard", GUARD, npc=True)
    await referee.run("npc save", name="Drone", game="lanerunner", stats="BOD 3")
    await t.ann.create("Okoro", JIN, at=annex)
    made = await referee.run("campaign create", name="Neon")
    await referee.pick(made.also[0], "Okoro")
    await referee.run("campaign link", name="Neon", channel=annex)
    await t.ben.run("campaign bring", character="Jin", new_name="Jinx")
    await referee.run("campaign bring", character="Guard")
    await referee.run("campaign gm", member=t.cam.actor)
    await t.cam.run("undo", refused=True)
    await t.ben.run("campaign show")
    await t.cam.run("campaign show", name="Neon")
    await t.cam.run("campaign export", name="Neon")
    await t.cam.run("campaign unlink", channel=annex)
    await t.cam.tap(await t.cam.run("campaign delete", name="Neon"), "Delete")
    await t.cam.run("undo")


async def neighbours(t):
    """Being a GM of the server, or of one campaign, gives no rights in another."""
    referee, annex = await _server_gm(t), t.guild.create_text_channel("annex")
    await t.ann.create("Jin", JIN)
    await referee.run("campaign create", name="Dust", at=annex)
    await referee.run("campaign create", name="Neon", gm=t.cam.actor)
    await referee.run("campaign bring", character="Jin", refused=True)
    await referee.run("campaign delete", refused=True)
    await referee.run("campaign unlink", refused=True)
    await referee.run("campaign create", name="Rust", at=await t.thread(), refused=True)
