"""An evening of each game in the demo, stopping for a picture of every kind of card."""

from tests.support.sheets import CHOICES
from tests.support.table import Card


def last(t, words):
    cards = (
        Card(t.env, message) for message in reversed(t.env.backend.messages[t.channel.id].values())
    )
    return next(card for card in cards if words in card)


async def lanerunner(t):
    gm, ann, ben = t.gm, t.ann, t.ben
    await t.shoot("opening", last(t, "What shall we play?"))
    await t.shoot("help", await ann.run("help"))
    await gm.open_form("character create", game="lanerunner", name="Sol")
    await t.shoot_form("form")
    await t.shoot("made", await gm.submit(aptitudes="Ballistics 6 (Pistols)\nSurvival 4"))
    await ann.tap(last(t, "What shall we play?"), CHOICES[0])
    await t.shoot("sheet", await ann.sheet("Jin"))
    card = await ann.run(
        "check", test="PER + Space Operations (Docking)", rerolls=1, rolls=[1, 7, 8, 12]
    )
    await t.shoot("advice", await ann.tap(card, "Advice"))
    await t.shoot("check", await ann.tap(card, "12", [5]))
    await t.shoot("adjust", await gm.tap(card, "Adjust"))
    await t.shoot("approach", await ben.run("check", test="Medicine −2 [2]"))
    await t.shoot("refusal", await ann.run("check", test="per + m"))
    await t.shoot("odds", await ann.run("odds", test="PER + Space Operations (Docking) [2]"))
    await t.shoot("opposed-odds", await gm.run("odds", test="12d12 tn 7", against="9d12 tn 8"))
    call = await gm.run("call", test="Survival +3", who="Jin, Okoro")
    await ann.tap(call, "BOD", [2, 9, 3])
    await t.shoot("call", call)
    contest = await ann.run(
        "opposed", test="DEX + Infiltration (Stealth)", opponent="Guard", rolls=[4, 9, 10, 2, 9]
    )
    await ann.tap(contest.also[0], "9", [5])
    await t.shoot("opposed", contest)
    await t.shoot("proposal", await ben.run("damage", amount=3, character="Guard"))
    hit = await gm.run("damage", amount=14, character="Jin")
    await t.shoot("hit", hit)
    await gm.tap(hit, "All to DEX")
    await t.shoot("status", await gm.run("status add", status="bleeding", level=2, character="Jin"))
    await gm.run("scene round")
    second = await gm.run("scene round")
    await t.shoot("round", second)
    await gm.tap(second, "Jin: REF")
    fear = await gm.run("status add", status="fear", level=2, character="Okoro", rolls=[2, 9, 9, 9])
    await t.shoot("panic", fear.also[0])
    await ben.tap(fear.also[0], "Panicked")
    await t.shoot("board", await gm.run("scene show"))
    offer = await ben.run("status recover", status="bleeding", character="Jin")
    await t.shoot("recover", offer)
    aid = await ben.tap(await ben.tap(offer, "Medicine"), "INT", [1, 9, 9, 3])
    await t.shoot("recovering", aid)
    await t.shoot("recovered", await ben.tap(aid, "Keep"))
    calming = await gm.pick(
        await gm.run("status recover", status="panicked", character="Okoro"), "Cooperation"
    )
    await ben.tap(calming, "INT", [1, 2, 9, 9])
    await t.shoot("collective", calming)
    mistake = await ben.run("heal", amount=2, character="Jin", treatment=True)
    await t.shoot("undo", await ben.run("undo"))
    await t.shoot("undone", mistake)
    await t.shoot("scene-end", await gm.run("scene end"))
    await t.shoot("log", await gm.run("log show"))
    await t.shoot("settings", await gm.run("settings"))


async def firefight(t):
    gm, ann, ben = t.gm, t.ann, t.ben
    tip = await ann.tap(last(t, "What shall we play?"), CHOICES[0])
    await t.shoot("tip", tip)
    question = await ann.tap(tip.also[0], "Attack")
    await t.shoot("aim", question)
    card = await ann.tap(question, "Guard 1", [2, 9, 12, 3, 8, 9])
    await t.shoot("attack-open", card)
    await t.shoot("attack", await ann.tap(card, "12", [1]))
    question = await ben.tap(await ben.tap(card, "Attack"), "Stunner")
    await t.shoot("stun", await ben.tap(question, "Guard 2", [2, 3, 9, 9, 9, 9, 7, 8, 9]))
    question = await gm.tap(last(t, "Stunner at"), "Attack")
    await t.shoot("gm-aim", question)
    shot = await gm.tap(question, "Okoro", [2])
    await t.shoot("defend", shot)
    await t.shoot("board-owed", last(t, "Dock 9"))
    await t.shoot("defend-with", await ben.tap(shot, "Defend with"))
    await t.shoot("defended", await ben.tap(shot, "Defend", [7, 12]))
    await t.shoot("adjust-attack", await gm.tap(shot, "Adjust"))
    rolls = [2, 3, 9, 9, 1, 9, 9, 9, 9, 3]
    await t.shoot(
        "several", await ben.run("attack", weapon="Pistol", target="all npcs", rolls=rolls)
    )


async def in_the_dark(t):
    gm, ann, ben = t.gm, t.ann, t.ben
    board = (await ann.tap(last(t, "What shall we play?"), CHOICES[0])).also[0]

    async def act_for(name):
        return await gm.pick(await gm.tap(board, "Act"), name)

    panel = await gm.tap(board, "Add")
    await t.shoot("add", panel)
    await gm.pick(panel, "Darkness")
    await gm.pick(await act_for("Guard 1"), "Take cover")
    await gm.pick(await gm.tap(await act_for("Guard 2"), "Circumstance"), "Surrendered")
    acts = await ben.tap(board, "Act")
    await t.shoot("act", acts)
    await t.shoot("helps", await ben.pick(acts, "Help an ally"))
    await t.shoot("dark-board", board)
    panel = await ann.tap(await ann.tap(board, "Attack"), "Modifier")
    await t.shoot("modifier", panel)
    question = await ann.tap(panel, "+1")
    await t.shoot("dark-aim", question)
    shot = await ann.tap(question, "Guard 1", [1, 2, 3, 9, 9, 9])
    await t.shoot("dark-attack", await ann.tap(shot, "Keep"))
    await gm.pick(await gm.tap(await gm.tap(board, "Harm"), "All NPCs"), "Fled")
    await t.shoot("over", board)
    await t.shoot("loot", await gm.tap(board, "End scene"))


async def rundown(t):
    gm, ann, ben = t.gm, t.ann, t.ben
    await t.shoot("blade-runner-sheet", await ann.sheet("Kade"))
    await t.shoot("push", await ann.run("br", skill="mobility", rolls=[7, 3]))
    await gm.open_form("ladder save")
    await t.shoot_form("ladder-form")
    await t.shoot(
        "ladder", await gm.submit(name="Docks", six="Cranes | toll\nA\nB\nC\nD\nE | crowded")
    )
    card = await gm.run(
        "chase start", terrain="vehicle", npc_name="The courier", ladder="Sector Freeway"
    )
    for member in (ann, ben):
        await member.tap(card, "Join")
    await t.shoot("setup", card)
    card = await gm.tap(card, "Begin")
    await gm.tap(card, "Runner", [7, 3])
    await ann.tap(card, "Cutter", [6, 6])
    await t.shoot("spends", await ben.tap(card, "Spotter", [8, 2]))
    card = await gm.tap(card, "Resolve")
    await gm.tap(card, "Runner", [6, 2, 7, 2])
    await ann.tap(card, "Runner", [7, 1, 6, 3])
    await t.shoot("tracker", card)
    gambit = await ben.tap(card, "Gambit")
    await t.shoot("gambit", gambit)
    await ben.tap(gambit, "Pressure: Firearms", [7, 2, 7])
    await t.shoot("corrections", await gm.tap(card, "Correct"))
    record, card = card, await gm.tap(card, "Resolve")
    await t.shoot("round-record", record)
    await t.shoot("chase-odds", await gm.run("chase odds"))
    for rolls in (
        [6, 6, *[2] * 6],
        [6, 2, 2, 2, 6, 2, 6, 6, 6, 2, 2, 2],
        [6, 2, 2, *[2] * 4],
        [2] * 6,
    ):
        card = await gm.tap(card, "Resolve", rolls)
    await t.shoot("decision", card)
    card = await gm.tap(card, "Overtime")
    card = await gm.tap(card, "Resolve", [2] * 6)
    await t.shoot("ending", await gm.tap(card, "End"))
    await t.shoot("chase-log", await ann.run("chase log"))
    card = await gm.run("chase start", terrain="spinner", npc_side="pursuers", npc_name="LAPD")
    for member in (ann, ben):
        await member.tap(card, "Join")
    seats = await ben.tap(card, "Vehicle")
    await t.shoot("seats", seats)
    await ben.pick(seats, "Ride with")
    card = await gm.tap(card, "Begin")
    await ben.tap(await ben.tap(card, "Pressure"), "Firearms", [6, 2])
    await t.shoot("as-prey", card)


async def _hardware_job(t):
    gm, ann, ben = t.gm, t.ann, t.ben
    shop = await ann.run("shop browse")
    await ann.pick(shop, "Handguns")
    await t.shoot("shop", shop)
    await t.shoot("bought", await ann.run("shop buy", items="Medkit, Combat Knife, Zip Ties"))
    board = await gm.run("npc spawn", name="Street Ganger", count=3)
    opening = await gm.tap(board, "Fight", [4, 9])
    await t.shoot("first-saves", opening)
    await t.shoot("hardware-board", opening.also[0])
    question = await ben.tap(opening.also[0], "Attack")
    await ben.pick(question, "Autofire")
    await t.shoot("aiming", question)
    turn = await ben.tap(question, "Street Ganger 1")
    await t.shoot("declared", turn)
    await ann.tap(await ann.tap(turn, "Attack"), "Street Ganger 1", [6, 5, 4, 17, 7])
    await t.shoot("turn", turn)
    await t.shoot("ammo", await gm.tap(opening.also[0], "End fight", [3, 5, 16]))
    await gm.run("scene end")


async def hardware(t):
    gm, ann, ben = t.gm, t.ann, t.ben
    await _hardware_job(t)
    await t.shoot("rolled", await ben.run("character create", game="hardware", name="Moth"))
    await t.shoot("contractor", await gm.run("hardware contractor", role="mercenary"))
    await t.shoot("save", await ann.run("save", attribute="agl", difficulty="hard", rolls=[4, 18]))
    await t.shoot("task", await ann.run("hardware task", time=True, tools=True))
    await ann.run("hardware cyberware install", name="Wired Reflexes", trigger="d4")
    await t.shoot("hack", await ann.run("hardware hack", module="Blackout", rolls=[6, 12]))
    await t.shoot(
        "shot", await gm.run("hardware damage", amount="d8+d8", character="Nix", rolls=[2, 7, 3])
    )
    await t.shoot("hardware-sheet", await ann.sheet("Nix"))
    await ann.run("hardware deprived")
    hungry = await gm.run("hardware day", days=1)
    await t.shoot("hungry", hungry)
    await ann.pick(hungry, "Helmet")
    await gm.run("hardware deprived", crew=True, deprived=False)
    await t.shoot("rest", await gm.run("hardware rest", length="week", crew=True))
    await t.shoot(
        "morale", await gm.run("hardware morale", group="Gang", size=6, ctr=10, casualties=1)
    )
    await t.shoot("hidden", await ann.run("roll", dice="d20", visibility="gm"))
    await t.shoot("roll", await ann.run("roll", dice="4d6kh3 + 2"))
    await ann.run("roll", dice="200d20")
    await t.shoot("fairness", await ann.run("log dice"))
    await t.shoot("clock", await gm.run("counter set", name="Heat", value=2, max=6))
    await t.shoot("rule", await ann.run("rules", topic="hacks"))


async def languages(t):
    gm, ann = t.gm, t.ann
    await gm.run("settings", language="de")
    card = await gm.run("chase start", npc_name="Inés", ladder="Sector Freeway", terrain="vehicle")
    await gm.run("chase join", character="Kade")
    card = await gm.tap(card, "Los")
    await gm.tap(card, "Tempo", [7, 3])
    await t.shoot("german", card)
    await gm.run("settings", language="es")
    await t.shoot("spanish", await ann.sheet("Nix"))
    await gm.run("settings", language="fr")
    test = "Perception + Opérations spatiales (Amarrage)"
    await t.shoot("french", await ann.run("check", test=test, rerolls=1, rolls=[1, 7, 8, 12]))


SCENES = (lanerunner, firefight, in_the_dark, rundown, hardware, languages)
