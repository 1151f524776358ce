import asyncio
import json
import random

from sqlalchemy import select

from bot.store.schema import journal, records
from bot.store.store import Store
from tests.wire.harness import eventually
from tests.wire.payloads import buttons_of, guild_id, text_of

HIT = {"command": "damage", "options": {"amount": 1}}
CHECK = {"test": "1d12 tn 6", "rerolls": 20}


def first_button(answer):
    return [answer["message"]["id"], next(iter(buttons_of(answer["message"]).values()))]


async def shown(wire, words):
    async def found():
        return [m for m in (await wire.state(messages=True))["messages"] if words in text_of(m)]

    return await eventually(found)


async def create(wire, server=0):
    await wire.slash(
        "character create", server=server, game="lanerunner", name="Jin", stats="Vitality 999/999"
    )


async def test_fifty_presses_of_one_button_spend_one_reroll(wire, bot):
    press = first_button(await wire.slash("check", **CHECK))
    answers = await wire.at_once(interactions=[{"press": press}] * 50)
    assert all("19 rerolls left" in text_of(answer["message"]) for answer in answers)


async def test_two_hundred_hits_at_once_all_count_and_the_board_catches_up(wire, bot):
    await create(wire)
    await wire.slash("scene start")
    answers = await wire.at_once(interactions=[HIT] * 200)
    assert len({text_of(answer["message"]) for answer in answers}) == 200
    assert await shown(wire, "**Jin** · Vitality 799/999")


async def test_an_interaction_delivered_twice_acts_once_even_across_a_restart(wire, bot):
    await create(wire)
    first = await wire.interact(**HIT)
    await wire.interact(**HIT, again=first["id"])
    await bot.kill()
    await wire.start_bot()
    await wire.interact(**HIT, again=first["id"])
    assert "997/999" in text_of((await wire.interact(**HIT))["message"])


async def test_players_pressing_together_all_count_and_two_resolves_resolve_once(wire, bot):
    await wire.slash("settings", rule="max-swing", value="1")
    await wire.slash("chase start", ladder="blank")
    for member in range(2, 8):
        await wire.slash("chase join", member=member, dice="B+C")
    await wire.slash("chase next")
    (tracker,) = await shown(wire, "Round 1 of 6")
    runner, resolve = (
        {"press": [tracker["id"], buttons_of(tracker)[b]]} for b in ("Runner", "Resolve")
    )
    await wire.interact(**runner)
    await wire.at_once(interactions=[runner | {"member": member} for member in range(2, 8)])
    assert text_of((await shown(wire, "to resolve"))[0]).count("Runner,") == 7
    answers = await wire.at_once(interactions=[resolve] * 2)
    assert sorted(answer["private"] for answer in answers) == [False, True]
    assert await shown(wire, "Round 2 of 6")


async def test_kill_9_loses_nothing_that_was_answered_and_halves_nothing(wire, request):
    rng, answered, store = random.Random(9), set(), Store(wire.database)
    bot = await wire.start_bot()
    for server in range(4):
        await create(wire, server)

    async def hit(server):
        for _ in range(400):
            answer = await wire.interact(**HIT, server=server, patience=1)
            if not answer["message"]:
                return
            answered.update([] if answer["private"] else [answer["id"]])

    for _ in range(100 if request.config.getoption("--long") else 3):
        old = first_button(await wire.slash("check", **CHECK))
        load = asyncio.gather(*(hit(worker % 4) for worker in range(16)))
        await asyncio.sleep(rng.uniform(0.05, 0.6))
        await bot.kill()
        await load
        bot = await wire.start_bot()
        assert "19 rerolls left" in text_of((await wire.interact(press=old))["message"])
        steps = await store.fetch(select(journal).where(journal.c.summary.like("%damage%")))
        rows = await store.fetch(select(records.c.guild, records.c.kind, records.c.body))
        assert answered <= {step["interaction"] for step in steps}
        for guild in map(guild_id, range(4)):
            bodies = [(row["kind"], row["body"]) for row in rows if row["guild"] == guild]
            sheet = json.loads(dict(bodies)["lanerunner.sheet"])
            lost = 999 * (len(sheet["crossings"]) + 1) - sheet["current"].get("Vitality", 999)
            cards = sum(kind == "lanerunner.report" for kind, _ in bodies)
            assert lost == cards == sum(step["guild"] == guild for step in steps)
    await store.close()
    assert len(answered) > 20


async def test_a_flood_is_slowed_and_then_refused_and_other_servers_do_not_notice(wire, bot):
    roll = {"command": "roll", "options": {"dice": "d6"}, "member": 2}
    answers = await wire.at_once(
        interactions=[roll] * 400 + [roll | {"server": 1}, roll | {"member": 3}]
    )
    *flood, elsewhere, neighbour = answers
    refused = [answer for answer in flood if answer["private"]]
    assert 0 < len(refused) <= 50 and "Slow down" in text_of(refused[0]["message"])
    assert all(answer["message"] for answer in answers)
    assert not elsewhere["private"] and not neighbour["private"]
    # The slowed are still waiting their turns when the others have been served.
    assert max(elsewhere["took"], neighbour["took"]) < max(answer["took"] for answer in flood)
