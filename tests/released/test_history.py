"""Each release's history reads as it did, and can be undone and forgotten."""

import json
import re
import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing

import pytest
from sqlalchemy import select

from bot.store import snapshots, summaries
from bot.store.compression import BEFORE, BODY
from bot.store.jobs import runner
from bot.store.privacy.forget import forget_member
from bot.store.schema import EXPORTED, FENCE, journal
from bot.store.store import Store
from bot.store.unit import Actor, Unit
from tests.released import moments
from tests.released.logs import as_released, log_of
from tests.released.test_released import RELEASES, surface
from tests.support.dice import Script
from tests.support.table import open_table

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
SAMPLED = re.compile(r"macros|story|lanerunner.(checks|contests)|rundown.lining_up|hardware.saves")
SENTENCE = re.compile(r'"@(say|many)\\*":\\*"[^"]*')


async def rows_of(store, guild):
    found = [await store.fetch(select(t).where(t.c.guild == guild)) for t in EXPORTED]
    stored = (str(dict(row)) for rows in found for row in rows)
    # The tours' GM is called GM, which is also a word in the bot's own sentences.
    return [SENTENCE.sub(lambda said: said[0].replace("GM", ""), row) for row in stored]


async def forget(store, kinds, guild, member):
    actor = Actor(guild, 1, member)
    await store.run(actor, Unit, lambda unit: forget_member(store, unit, kinds, []))


def traces(sql, guild, played):
    """By member: their id, their names and their characters', their macros and their notes."""
    found, owners, names = defaultdict(set), {}, defaultdict(set)
    steps = (
        "SELECT member, member_name, before FROM journal WHERE guild = ? AND member ORDER BY seq"
    )
    rows = []
    for member, name, before in sql.execute(steps, (guild,)):
        found[member] |= {str(member), name}
        rows += (
            (r.kind, r.key, r.name, r.owner, r.body)
            for r in snapshots.unpack(BEFORE.unpack(before))
        )
    rows += sql.execute(
        "SELECT kind, key, name, owner, body FROM records WHERE guild = ?", (guild,)
    )
    for kind, key, name, owner, body in rows:
        if kind.endswith(".sheet") and name:
            owners[key] = owner
            names[key].add(name)
        elif kind == "macros" and body:
            names[key].update(macro["name"] for macro in json.loads(BODY.unpack(body))["macros"])
    for key, theirs in names.items():
        found[owners.get(key) if key in owners else int(key)] |= theirs
    for moment in played:
        said = moment["typed"].get("text" if moment["command"] == "note" else "note")
        found[moment["member"]] |= {said} if said else set()
    return {
        m: each.difference(*(found[o] for o in found if o != m))
        for m, each in found.items()
        if m and each
    }


@each_release
async def test_every_tours_log_reads_as_it_did_and_forget_me_clears_it(
    release, table, tmp_path, long
):
    path, contract = tmp_path / "bot.db", release.with_name(f"{release.name}-contract")
    played = moments.read(contract)
    last = {m["tour"]: m for m in played if long or SAMPLED.match(m["tour"])}
    moments.unpack(contract, path, last.values())
    ends = {tour: moment["server"] for tour, moment in last.items()}
    with closing(sqlite3.connect(path)) as sql:
        query = "SELECT seq, summary FROM journal WHERE guild = ?"
        logs = {g: as_released(contract, g, dict(sql.execute(query, (g,)))) for g in ends.values()}
        left = {g: traces(sql, g, [m for m in played if m["tour"] == t]) for t, g in ends.items()}
    store, kinds, faults = Store(f"sqlite:///{path}"), table.env.bot.registry.kinds, []
    await store.open()
    try:
        for tour, guild in ends.items():
            assert await log_of(store, guild) == logs[guild]
            for member, words in left[guild].items():
                await forget(store, kinds, guild, member)
                trace = re.compile(rf"\b({'|'.join(map(re.escape, words))})\b")
                kept = filter(None, map(trace.search, await rows_of(store, guild)))
                faults += [f"{tour} keeps {each[0]} in {each.string:.900}" for each in kept]
    finally:
        await store.close()
    assert sum(map(len, logs.values())) > 30 and not faults, "\n".join(faults)


@pytest.fixture(params=["database", "export"])
async def upgraded(request, release, tmp_path, database):
    """A table with a release's data, from its database or from its export."""
    from_file = request.param == "export"
    shutil.copy(release / "database.sqlite3", tmp_path / "bot.db")
    url, guild = (
        (database, None)
        if from_file
        else (f"sqlite:///{tmp_path}/bot.db", surface(release)["guild"])
    )
    async with open_table(url, Script(seed=1), guild, later=True) as table:
        if from_file:
            await table.gm.run(
                "data import", file=("x.json", (release / "server.json").read_bytes())
            )
        yield table


@each_release
async def test_its_actions_can_be_undone_and_forgetting_leaves_the_others(upgraded, release):
    table, store = upgraded, upgraded.env.bot.store
    steps = json.loads((release / "server.json").read_text("utf-8"))["journal"]
    log = await log_of(store, table.guild.id)
    stored = {step["seq"]: step["summary"] for step in steps}
    assert as_released(release, surface(release)["guild"], stored).items() <= log.items()

    stage = moments.Stage(table, None)
    channel = stage.channel(int(steps[0]["channel"]))
    await table.env.settle()
    undone = await table.gm.undo(action="#14", at=channel)
    assert "Vitality 5/5" in await table.gm.sheet("Jin")
    await table.gm.tap(next(c for c in (undone, *undone.also) if "Redo" in c.buttons), "Redo")
    assert "Vitality 4/5" in await table.gm.sheet("Jin")

    await forget(store, table.env.bot.registry.kinds, table.guild.id, int(steps[0]["member"]))
    left = str(await rows_of(store, table.guild.id))
    assert not re.search(r"\b(Jin|Kade|Nix|Sol|Player 1|The door was open)\b", left)
    log = await log_of(store, table.guild.id)
    assert log[24] == "The chase begins\nPrey: The prey\nPursuers: Someone and Player 2"
    assert log[12] == "Player 2: 1d20 → 17\n1d20: 17\nÜnï 🎲"


async def test_a_job_that_the_upgrade_interrupted_ends_with_the_history_marked(tmp_path):
    release, path = RELEASES[1], tmp_path / "bot.db"
    shutil.copy(release / "database.sqlite3", path)
    guild, late = surface(release)["guild"], [{"seq": 22, "summary": "#1 Kade was late"}]
    with closing(sqlite3.connect(path)) as sql, sql:
        fence = "UPDATE journal SET seq = ?, action = 77, summary = '' WHERE seq = 54"
        sql.execute(fence, (FENCE,))
        sql.execute(
            "INSERT INTO chores VALUES (?, 77, 0, ?)", (guild, json.dumps(["rewrite_steps", late]))
        )
    store = Store(f"sqlite:///{path}")
    await store.open()
    assert await runner.resume(store, guild)
    (step,) = await store.fetch(select(journal.c.summary).where(journal.c.seq == 22))
    await store.close()
    (line,) = summaries.unpack(step["summary"])
    assert str(line) == "#1 Kade was late" and line.parts[1].whose


async def test_names_and_notes_that_only_its_prose_holds_are_forgotten(table):
    export = json.loads((RELEASES[1] / "server.json").read_text("utf-8"))
    steps, touches, rows = export["journal"], export["touches"], export["records"]
    sheet = next(row for row in rows if row["name"] == "Jin")
    roll = next(row for row in rows if row["kind"] == "roll")
    leaver, other, theirs = "41", "42", ("member", "41", False)
    sheet["name"], jin = "Jin: two", (sheet["kind"], sheet["key"])

    def step(member, summary, *touched, **columns):
        seq = steps[-1]["seq"] + 1
        mine = {"seq": seq, "action": seq, "member": member, "owner": member, "member_name": "X"}
        mine |= {"interaction": None, "summary": summary, "before": "[]", "status": "stands"}
        steps.append(steps[0] | mine | columns)
        touches.extend({"kind": k, "key": key, "seq": seq, "wrote": w} for k, key, w in touched)

    def rolled(member, key, *touched):
        body = json.dumps(json.loads(roll["body"]) | {"who": "X", "note": "Trace"})
        rows.append(roll | {"key": key, "owner": member, "body": body})
        step(member, "X: 1d6 → 3\nTrace", ("roll", key, True), *touched)

    # Names that they never acted under.
    step(other, "Kade now belongs to Trace1", theirs)
    step(other, "Trace2 is now a GM of Neon", theirs)
    step(leaver, "Note on Jin: two: Trace3", (*jin, False))
    # An earlier forget-me erased the undo of the first, and the roll that the last repeats.
    step(leaver, "Jin: two: 1d6 → 3\nTrace4", status="undone", card_key="lost")
    rolled(leaver, "first")
    rolled(other, "third", ("roll", "second", False))
    # As in a campaign's file, which had no snapshots.
    step(other, "Trace5 is now Trace6", (jin[0], "gone", True), theirs)
    step(other, "Trace6: deleted", (jin[0], "gone", True), theirs)

    file = ("x.json", json.dumps(export).encode())
    assert "Imported" in await table.gm.run("data import", file=file)
    store = table.env.bot.store
    await forget(store, table.env.bot.registry.kinds, table.guild.id, int(leaver))
    left = str(await rows_of(store, table.guild.id))
    assert not re.findall(r"Trace\d?", left) and "Jin: two" in left


async def test_a_push_in_a_running_chase_reads_as_it_did(table):
    export = json.loads((RELEASES[1] / "server.json").read_text("utf-8"))
    row = next(row for row in export["records"] if row["kind"] == "rundown.chase")
    chase = json.loads(row["body"])
    costs = ["The push costs 1: Health 7/8.", "1 die shows 1 on Driving: the GM decides."]
    turns = {chase["participants"][1]["id"]: {"skipped": True, "costs": costs}}
    row["body"] = json.dumps(chase | {"turns": turns})
    await table.gm.run("data import", file=("x.json", json.dumps(export).encode()))

    channel = moments.Stage(table, None).channel(int(row["channel"]))
    await table.env.settle()
    tracker = await table.gm.run("chase show", at=channel)
    assert "The push costs 1: Health 7/8 · 1 die shows 1 on Driving: the GM decides" in tracker
