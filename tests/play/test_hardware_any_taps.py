"""Whatever anyone taps in a fight, on new cards or old, is answered and can be undone."""

import random

from tests.support.table import Card

SCORES = "AGL 11, BOD 12, CTR 12, ST 6, Creds 9000"
GEAR = (
    "CheapMart AutoShot Assault Rifle, Rifle Ammo, EMP Round, Frag, Flashbang, Smoke bomb, Medkit",
    "Cyberdeck, Overheat, Taser, Machete, Stimpak, Speedware, Redline, Chronoware, Pain Editor",
)
# These would end the test's fight, or open a form.
AVOIDED = ("End ", "Harm", "Add", "Another attack", "Details")


async def test_random_taps_through_a_fight(table):
    rng = table.dice.random = random.Random(14)
    members = (table.ann, table.ben, table.gm)
    for member, name, gear in zip(members, ("Nix", "Rook"), GEAR, strict=False):
        await member.create(name, f"{SCORES}, {gear}", "hardware")
    for name in ("Street Ganger", "Netrunner", "Corpo Operator"):
        await table.gm.run("npc spawn", name=name)
    before = await table.state()
    await table.gm.run("scene fight")
    steps = 1
    for _ in range(40):
        member = rng.choice(members)
        card = rng.choice([m for m in table.messages() if m.buttons and not m.private][-2:])
        while choices := [c for c in card.buttons + card.options if not c.startswith(AVOIDED)]:
            card = await member.pick(card, rng.choice(choices))
            steps += 1
            if not isinstance(card, Card) or card.id not in {m.id for m in table.messages()}:
                break
            if not card.private or rng.random() < 0.1:
                break
    assert table.latest("Scene").title != "Round 1"
    # Each undo takes back at least one step.
    for _ in range(steps):
        if await table.state() == before:
            break
        undone = await table.gm.run("undo")
        if undone.private and undone.buttons:
            await table.gm.tap(undone, undone.buttons[0])
        else:
            assert "ndone" in undone or "Undid" in undone, undone
    assert await table.state() == before
