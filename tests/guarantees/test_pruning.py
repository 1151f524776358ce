"""Wherever a tour has got to, pruning changes no card that stays, and forgetting is still whole."""

import pytest

from bot.views import View
from tests.guarantees.eraser import Eraser
from tests.guarantees.onlooker import Onlooker
from tests.guarantees.rehearsal import rehearsal
from tests.support.touring import Step, refusal, take_tour
from tests.tours import TOURS

SAMPLED = ("lanerunner.attacks", "rundown.fighting")
EVERY = 5


async def drawn(table, sql):
    """Each record's card, by its kind and key."""
    views, onlooker = table.env.bot.registry.of(View), Onlooker(table, sql)
    return {
        (kind, key): await onlooker._draw(kind, key, table.gm, channel or table.channel.id)
        for kind, key, channel in onlooker._records("kind, key, channel", "campaign = 0")
        if kind in views
    }


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name in SAMPLED else pytest.mark.long)
        for name in TOURS
        if not name.startswith("campaigns.")
    ],
)
async def test_what_outlives_a_pruning_is_whole(table, sql, name):
    eraser = Eraser(table, sql, Step.take)

    async def prune_and_forget(step):
        answer = await eraser(step)
        if eraser.steps % EVERY == 0:
            before = await drawn(table, sql)
            with rehearsal(table, sql):
                asked = await table.gm.run("data prune", days=0)
                assert refusal(asked) or not refusal(await table.gm.tap(asked, "Drop"))
                after = await drawn(table, sql)
                assert after == {ref: before[ref] for ref in after}, step
                eraser.questions.clear()
                for member in eraser.members.values():
                    await eraser.forget(member)
            eraser.questions.clear()
        return answer

    await take_tour(TOURS[name], table, prune_and_forget)
    assert not eraser.faults, "\n".join(eraser.faults)
