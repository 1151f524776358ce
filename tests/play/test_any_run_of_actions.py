"""Seeded runs of random LaneRunner play through the real bot, and then back out with /undo."""

import random

import pytest

from cogs.lanerunner.records import SHEET
from rules.lanerunner.status import Name
from rules.lanerunner.terms import DamageType, Derived


def seeds(count):
    return [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, count))]


def any_command(rng):
    who = {"character": rng.choice(["Jin", "Okoro", "Guard"])}
    status = rng.choice(list(Name)).value
    test = rng.choice(["BOD + Survival", "Space Operations", "INT + Medicine (First Aid) [2]"])
    extra = rng.choice(["rerolls 1", "Stunned 1", "Fear 2", "Bleeding 1"])
    weapon = f"Gun (4d12 tn 8, damage d6 + margin, {extra})"
    targets = ", ".join(rng.sample(["Jin", "Okoro", "Guard"], rng.randint(1, 2)))
    return rng.choice(
        [
            (
                "damage",
                {"amount": rng.randint(1, 20), "type": rng.choice(list(DamageType)).value, **who},
            ),
            ("heal", {"amount": rng.randint(1, 9), "treatment": rng.random() < 0.3, **who}),
            ("status add", {"status": status, **who}),
            ("status add", {"status": status, "level": rng.randint(1, 3), **who}),
            ("status recover", who),
            ("check", {"test": test, "rerolls": rng.randint(0, 2), **who}),
            ("opposed", {"test": test, "opponent": "Guard", **who}),
            ("call", {"test": test, "who": "Jin, Okoro"}),
            ("character set", {"stats": f"BOD {rng.randint(1, 5)}", "name": who["character"]}),
            ("attack", {"weapon": weapon, "target": targets, **who}),
            ("attack", {"weapon": weapon, "target": targets, **who}),
            ("status add", {"status": status, "level": 2, "character": "Jin, Okoro, Guard"}),
            ("scene rest", {"hours": 8}),
            (rng.choice(["scene round", "scene round", "scene end", "scene start"]), {}),
        ]
    )


async def state_of(table):
    """Drifting into a scene outlasts an undo, so where each character is does not count."""
    rows = (await table.state()).items()
    return {ref: row | {"channel": 0} if ref[0] == SHEET.name else row for ref, row in rows}


async def play_one(table, rng, *, buttons):
    live = [card for card in table.messages()[-5:] if card.buttons]
    if buttons and live and rng.random() < 0.5:
        card = rng.choice(live)
        member = (
            table.gm if card.private else rng.choice([table.gm, table.gm, table.ann, table.ben])
        )
        if card.stored.visible_to(member.id):
            await member.tap(card, rng.choice(card.buttons))
    else:
        command, options = any_command(rng)
        await table.gm.run(command, **options)
    state = await state_of(table)
    for (kind, _), row in state.items():
        if kind == SHEET.name:
            sheet = SHEET.load(row["body"])
            for pool in (Derived.VITALITY, Derived.WILLPOWER):
                assert 1 <= sheet.pool(pool).current <= sheet.maximum(pool)
    return state


@pytest.mark.parametrize("seed", seeds(3))
async def test_each_undo_restores_the_state_before_its_action(crew, seed):
    crew.dice.random = rng = random.Random(seed)
    states = [await state_of(crew)]
    for _ in range(50):
        if (state := await play_one(crew, rng, buttons=False)) != states[-1]:
            states.append(state)
    assert len(states) > 25
    for earlier in reversed(states[:-1]):
        assert (await crew.gm.run("undo")).title == "Undone"
        assert await state_of(crew) == earlier


@pytest.mark.parametrize("seed", seeds(5))
async def test_any_tangle_of_commands_and_presses_undoes_to_the_start(crew, seed):
    crew.dice.random = rng = random.Random(seed)
    start, made = await state_of(crew), await crew.gm.suggest("undo", "action")
    for _ in range(70):
        await play_one(crew, rng, buttons=True)
    for _ in range(70):
        standing = [label for label in await crew.gm.suggest("undo", "action") if label not in made]
        for label in standing:
            if (await crew.gm.undo(action=label)).title == "Undone":
                break
    assert await state_of(crew) == start


@pytest.mark.parametrize("seed", seeds(5))
async def test_redo_puts_back_whatever_an_undo_took_and_play_goes_on_from_either(crew, seed):
    crew.dice.random = rng = random.Random(seed)
    start, made = await state_of(crew), await crew.gm.suggest("undo", "action")

    async def standing():
        return [label for label in await crew.gm.suggest("undo", "action") if label not in made]

    redone = 0
    for _ in range(16):
        for _ in range(4):
            await play_one(crew, rng, buttons=True)
        if not await standing():
            continue
        before, picked = await state_of(crew), rng.choice([None, *(await standing())[:6]])
        undone = await crew.gm.undo(**{"action": picked} if picked else {})
        undone = next((c for c in (undone, *undone.also) if "Redo" in c.buttons), None)
        if undone and rng.random() < 0.6:
            await crew.gm.tap(undone, "Redo")
            assert undone.title == "Redone" and await state_of(crew) == before
            redone += 1
    for _ in range(70):
        if await standing():
            assert not (await crew.gm.undo()).refusal
    assert redone > 2 and await state_of(crew) == start
