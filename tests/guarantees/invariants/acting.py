"""Whoever is down does nothing, and nobody else is stopped. Each game's own words say who is."""

from bot.scenes.circumstances import HELD
from bot.ui import custom_ids
from cogs.hardware import records as hardware
from cogs.lanerunner import records as lanerunner
from cogs.rundown import records as rundown

# What a character does, as its `character` option or its link's key names them.
DOINGS = (
    "/attack",
    "/opposed",
    "/hardware hack",
    "/hardware cyberware trigger",
    "/hardware prototype use",
    "/hardware prototype recharge",
    "/shop buy",
    "/shop pay",
    "hw.at",
    "lr.token",
)
# All that may still change a dead character's sheet: corrections, looting, and a fight's end.
LAST_RITES = (
    *(
        "/character",
        "character.",
        "/campaign",
        "campaign.",
        "/hardware item",
        "/hardware cyberware remove",
        "/hardware prototype add",
        "/hardware prototype remove",
    ),
    *("/scene", "sc.out", "lr.end", "lr.round", "hw.over", "hw.resolve"),
)


def _down(played):
    """The keys of those who could not act as the step began."""
    spent = [
        key
        for key, sheet in played.were(hardware.SHEET).items()
        if sheet.killed
        or sheet.stance.out
        or any(p.maximum > p.current == 0 for p in sheet.scores.values())
    ]
    out_cold = [key for key, sheet in played.were(lanerunner.SHEET).items() if sheet.unconscious]
    broken = [key for key, s in played.were(rundown.SHEET).items() if 0 in s.current.values()]
    out = [held.character for held in played.were(HELD).values() if held.circumstance.out]
    return {*spent, *out_cold, *broken, *out}


def _actors(played):
    """The keys of those who did something in this step."""
    step, turns = played.step, played.were(hardware.TURN)
    found = {attack.character for attack in played.made(lanerunner.ATTACK)}
    found |= {contest.active.character for contest in played.made(rundown.CONTEST)}
    for key, turn in played.are(hardware.TURN).items():
        earlier = {deed.by for deed in turns[key].declared} if key in turns else ()
        found |= {deed.by for deed in turn.declared if deed.by not in earlier}
    looting = step.name == "/shop pay" and "to" in step.typed and step.member is played.table.gm
    if step.name in DOINGS and not looting and played.before != played.after:
        named = step.typed.get("character")
        found |= {
            key
            for (kind, key), row in played.before.items()
            if kind.endswith(".sheet") and row["name"] == named
        }
        found.add(custom_ids.parse(step.custom_id, step.values).key)
    return found


def _check_hardware(played):
    before, after, step = played.were(hardware.SHEET), played.are(hardware.SHEET), played.step
    fights = played.were(hardware.FIGHT)
    if step.name == "/hardware rest" and not played.refused:
        here = fights.get(str((step.at or played.table.channel).id))
        assert not (here and here.on), (step, "rested in a fight")
    for key in before.keys() & after.keys():
        was, now = before[key], after[key]
        looted = step.name == "/shop pay" and "to" in step.typed and now.creds < was.creds
        if was.dead and not (looted or step.name.startswith(LAST_RITES)):
            assert was.with_stance(now.stance) == now, (step, "changed the dead")
        fight = fights.get(str(played.before[hardware.SHEET.name, key]["channel"]))
        assert not (step.name == "/hardware rest" and fight and fight.on and was != now), step
        if step.name == "hw.over" and fight and not played.refused:
            is_pc = played.before[hardware.SHEET.name, key]["owner"]
            assert not (is_pc and now.stance.out == "fled"), (step, "left a PC out for good")


def _check_leaving(played):
    """A player ends nothing by taking their character out."""
    step = played.step
    if step.name == "/scene remove" and step.member.id != played.table.gm.id:
        for ref, row in played.before.items():
            left = ref[0].endswith(".sheet") and row["channel"] != played.after[ref]["channel"]
            assert not left or row["body"] == played.after[ref]["body"], step


def _check_refusal(played, down):
    """Nobody is told that all whom they play are down while one of those is well."""
    if played.refused and "Everyone whom you play here is down" in played.answer:
        rows = ((ref, row) for ref, row in played.before.items() if ref[0].endswith(".sheet"))
        fallen = {kind for (kind, key), row in played.before.items() if key in down}
        own = [ref for ref, row in rows if row["owner"] == played.step.member.id]
        assert not [key for kind, key in own if kind in fallen and key not in down], played.step


async def check(played):
    if played.rewinds:
        return
    down = _down(played)
    assert not down & _actors(played), (played.step, "acted while down")
    _check_hardware(played)
    _check_leaving(played)
    _check_refusal(played, down)
