"""Who is in a chase, who rolls in it, whom it waits for, and when it is over."""

from dataclasses import replace

from bot.turns import waits
from cogs.rundown.records import CHASE, SHEET
from rules.rundown.ladder import Side
from rules.text import fold
from tests.guarantees.invariants import as_gm

TEMPLATE = "bladerunner.template"


async def check(played):
    were = played.were(CHASE)
    for key, chase in played.are(CHASE).items():
        row = played.after[CHASE.name, key]
        assert chase.phase != "round" or 0 < chase.lead < 8, (played.step, chase.lead)
        if chase.phase == "round":
            await _check_waits(played, row, chase)
        if played.rewinds or played.before.get((CHASE.name, key)) == row:
            continue
        same = key in were and played.before[CHASE.name, key]["action"] == row["action"]
        _check_newcomers(played, row["campaign"], were[key].participants if same else (), chase)
        if same:
            _check_the_broken(played, were[key], chase)


def _at_zero(sheets, who):
    return who.character in sheets and 0 in sheets[who.character].current.values()


def _dice_shown(turn):
    return [sum(len(die.trail) for die in r.dice) if r else 0 for r in (turn.toll, turn.roll)]


def _check_the_broken(played, was, now):
    """They throw no die. Someone whom a push Breaks throws that one, and none after it."""
    before, after = played.were(SHEET), played.are(SHEET)
    for who in (p for p in was.participants if _at_zero(after, p)):
        old, new = was.turn(who.id), now.turn(who.id)
        assert old.role or not new.role, (played.step, who)
        if _at_zero(before, who):
            thrown = zip(_dice_shown(old), _dice_shown(new), strict=True)
            assert all(then >= since for then, since in thrown), (played.step, who)
        if now.log[len(was.log) :] and not old.role:
            did = str(dict(now.log[-1].roles).get(who.id, ""))
            assert not any(map(str.isdigit, did)), (played.step, who, did)
            assert old.toll or did != "failed Toll", (played.step, who)


def _check_newcomers(played, campaign, known, chase):
    """Each is the member's own, or was named. One named for a template has its dice."""
    typed, member = played.step.typed, played.step.member
    named = fold(typed.get("npc_name") or typed.get("character") or "")
    for who in (p for p in chase.participants if p.id not in [each.id for each in known]):
        if sheet := played.after.get((SHEET.name, who.character or who.copy_of)):
            joins = played.step.name != "/chase start" and not typed.get("character")
            theirs = sheet["owner"] == member.id or member is played.table.gm
            assert (joins and theirs) or fold(sheet["name"]) == named or "@" in named, who
        elif member is played.table.gm and not (typed.get("npc_dice") or typed.get("dice")):
            for row in (r for r in played.after.values() if r["kind"] == TEMPLATE):
                if (fold(row["name"]), row["campaign"]) == (named, campaign):
                    assert who.dice == SHEET.load(row["body"]).pair(chase.layer(who.side).skill)


def _has_a_push(chase, who, sheets):
    turn = chase.turn(who.id)
    failed = turn.toll if turn.toll and not (turn.toll.successes or turn.covered) else None
    roll = turn.roll if turn.role else failed
    if not roll or who.npc or turn.kept or turn.spent or turn.corrected is not None:
        return False
    chasers = [chase.turn(p.id) for p in chase.present(Side.PURSUERS)]
    late = who.side is Side.PREY and any(each.role or each.toll for each in chasers)
    out = _at_zero(sheets, who) or who.out_in_round == chase.round
    return not (late or out) and roll.pushes <= who.replicant and bool(roll.ways_to_push)


async def _check_waits(played, row, chase):
    """Whoever can push or spend is awaited, nobody Broken owes a role, and play can go on."""
    sheets = played.are(SHEET)
    async with as_gm(played.table, row) as table:
        _, owed = await waits.of(table, (CHASE.name, row["key"]))
        here = {p.character: await table.get(SHEET, p.character) for p in chase.participants}
    # The stored chase learns of a sheet's new name, nature or absence only with its next change.
    present = [p for p in chase.present() if here[p.character] or not p.character or p.copy_of]
    if {p.side for p in present} != set(Side):
        return
    assert any(wait.otherwise for wait in owed), (played.step, owed)
    for who in present:
        if sheet := here[who.character]:
            nature = {"npc": not sheet.owner, "replicant": sheet.value.replicant}
            who = replace(who, name=sheet.name, **nature)
        theirs = " ".join(str(wait.what) for wait in owed if wait.who == who.name)
        assert "push" in theirs or not _has_a_push(chase, who, sheets), (played.step, who, owed)
        # Until the last rung shows, there is always something to buy.
        spends = chase.turn(who.id).unspent and chase.revealed < 6
        assert "spend" in theirs or not spends, (played.step, who, owed)
        assert "role" not in theirs or not _at_zero(sheets, who), (played.step, who, owed)
