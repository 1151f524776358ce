"""Nothing that was asked in one scene acts in another, and no card goes on asking it."""

from bot.scenes.record import SCENE
from bot.ui import custom_ids
from bot.views import View
from cogs.lanerunner.records import CONTEST
from tests.guarantees.invariants import as_gm
from tests.support.table import Card

# The board's own prompts. The other `sc.` routes are on the board, or keep templates.
ASKED = (
    "aim",
    "hit",
    "acts",
    "passes",
    "whom",
    "hurt",
    "heal",
    "give",
    "out",
    "side",
    "keep",
    "bring",
    "spawn",
    "pair",
    "paired",
    "tactic",
    "circ",
    "lift",
)
BOARD_PROMPTS = {f"sc.{name}" for name in ASKED}
# Public questions that die with their scene, and the kind of record that each is on.
QUESTIONS = {
    "lanerunner.hit": "lanerunner.hit",
    "lanerunner.status": "lanerunner.status",
    "hardware.harm": "hardware.harm",
    "rundown.harm": "rundown.harm",
    "lr.fear": "lanerunner.roll",
}


def _last_ended(scenes, channel):
    scene = scenes.get(str(channel))
    return scene.last_ended if scene else 0


def _check_prompt(played):
    step, answer, asked = played.step, played.answer, played.kept.setdefault("prompts", {})
    if step.card and step.card.id in asked and step.name in BOARD_PROMPTS:
        stale = asked[step.card.id] != _last_ended(played.were(SCENE), step.card.channel_id)
        assert not stale or played.before == played.after, (step, "outlived its scene")
    if isinstance(answer, Card) and not played.refused:
        for card in (answer, *answer.also):
            asked[card.id] = _last_ended(played.are(SCENE), card.channel_id)


def _check_buttons(played):
    scenes = played.are(SCENE)
    for card in played.table.public_messages():
        for press in (custom_ids.parse(c.get("custom_id", "")) for c in card.components):
            row = played.after.get((QUESTIONS.get(press.route), press.key))
            if row and not press.detached:
                assert row["action"] > _last_ended(scenes, row["channel"]), (played.step, card)


async def _check_contests(played):
    """No side wins against someone who was deleted before they could roll."""
    characters = {key for _, key in played.after}
    for key, contest in played.are(CONTEST).items():
        absent = [s for s in contest.places if s.state == "waiting" and s.character]
        if contest.mode == "opposed" and any(s.character not in characters for s in absent):
            async with as_gm(played.table, played.after[CONTEST.name, key]) as table:
                view = table.registry.of(View)[CONTEST.name]
                card = await view.draw(table, await table.get(CONTEST, key))
            assert "no result" in str(card.title).lower(), (played.step, card.title)


async def check(played):
    _check_prompt(played)
    _check_buttons(played)
    await _check_contests(played)
