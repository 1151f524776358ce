"""The bot acts for whoever was meant, and in their game."""

from bot.roster import CHOICES
from bot.scenes.record import SCENE
from cogs.hardware import records as hardware
from cogs.lanerunner import records as lanerunner
from cogs.rundown import records as rundown


def _attackers(played):
    yield from (attack.character for attack in played.made(lanerunner.ATTACK))
    yield from (contest.active.character for contest in played.made(rundown.CONTEST))
    yield from (deed.by for turn in played.made(hardware.TURN) for deed in turn.declared)


async def check(played):
    step, user = played.step, played.step.member.id
    if played.refused:
        return
    sheets = {key: row for (kind, key), row in played.before.items() if kind.endswith(".sheet")}
    if step.name == "/attack" and "character" not in step.typed:
        choices = played.were(CHOICES).get(str(user))
        chosen = {choice.key for choice in choices.made} if choices else ()
        for key in _attackers(played):
            assert sheets[key]["owner"] in (0, user) or key in chosen, (step, "used another's PC")
    if step.typed.get("character") == "Deadline":
        assert any(row["name"] == "Deadline" for row in sheets.values()), (step, "found nobody")
    scene = played.were(SCENE).get(str((step.at or played.table.channel).id))
    if scene and scene.live and scene.game == "bladerunner":
        visitors = any(kind == lanerunner.SHEET.name for kind, _ in played.before)
        assert step.name != "/scene rest" or visitors, (step, "answered for another game")
        if step.name == "/rules" and "(" not in step.typed["topic"]:
            assert not played.answer.text.startswith(("Hardware", "LaneRunner")), step
