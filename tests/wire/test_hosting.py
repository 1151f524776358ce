import asyncio
import re
import shutil
import socket
import sqlite3
import ssl
import sys
from pathlib import Path

import discord
import pytest
import trustme

from bot.gateway.install import PERMISSIONS
from tests.wire.harness import open_wire
from tests.wire.payloads import guild_id, text_of
from tests.wire.test_faults import acknowledged, locked
from tests.wire.test_races import HIT, burst, create

RELEASED = Path(__file__).parents[1] / "released"


async def fails(wire, *arguments, **config):
    """The one line that a failed start prints."""
    process = await wire.launch(*arguments, **config)
    assert await process.ended() in (75, 78)
    (line,) = process.output.splitlines()
    return line


async def test_it_starts_invites_logs_and_finishes_its_work_on_sigterm(wire, bot):
    await bot.says("Invite it")
    permissions = discord.Permissions(int(re.search(r"permissions=(\d+)", bot.output)[1]))
    assert {name for name, granted in permissions if granted} == {
        *(
            "read_messages",
            "send_messages",
            "send_messages_in_threads",
            "embed_links",
            "attach_files",
        )
    }
    await create(wire)
    async with locked(wire.database):
        hit = asyncio.ensure_future(wire.interact(**HIT))
        await acknowledged(wire, 2)
        bot.process.terminate()
        await asyncio.sleep(0.3)
    assert await bot.ended() == 0 and bot.output.endswith("Stopped.\n")
    assert "998/999" in text_of((await hit)["message"])
    assert re.search(rf"/damage server={guild_id(0)} \d+ ms", bot.output)
    await wire.start_bot()
    assert (await wire.state())["syncs"] == 1


async def test_each_failed_start_is_one_plain_line(wire, tmp_path):
    (tmp_path / "file").write_text("not a database, and not a folder" * 9)
    assert "tablerunner demo" in await fails(wire, token="")
    assert "rejected the token" in await fails(wire, token="secret-but-wrong")
    assert "unknown key" in await fails(wire, tokn="x")
    for path in ("file", "file/x.db"):
        assert "Cannot use the database" in await fails(
            wire, database=f"sqlite:///{tmp_path}/{path}"
        )
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        closed, port = unused.getsockname()[1], wire.port
        line = await fails(wire, database=f"postgresql://me:secret-word@127.0.0.1:{closed}/x")
        assert "Cannot use the database" in line
        wire.port = closed
        line = await fails(wire)
        wire.port = port
    assert "Cannot reach Discord" in line


async def test_a_database_that_does_not_exist_is_the_hosts_to_fix(wire, request):
    if not request.config.getoption("--postgres"):
        pytest.skip("this needs --postgres")
    assert await (await wire.launch(database=f"{wire.database}_missing")).ended() == 78


@pytest.mark.long
async def test_a_blocked_gateway_ends_the_start(wire):
    await wire.block_gateway()
    bot = await wire.launch()
    assert await bot.ended() == 75 and "WebSockets" in bot.output


async def test_doctor_checks_everything_and_changes_nothing(wire):
    async def doctor(**config):
        process = await wire.launch("doctor", **config)
        return await process.ended(), process.output

    code, said = await doctor()
    assert code == 0 and "not in sync" in said and (await wire.state())["syncs"] == 0
    await wire.start_bot()
    code, said = await doctor()
    assert code == 0 and "up to date" in said and "in sync with Discord" in said
    code, said = await doctor(token="secret-but-wrong")
    assert code == 1 and "ok   database" in said and "FAIL token" in said


async def test_the_install_link_is_made_to_add_the_bot_once_and_doctor_checks_it(wire):
    async def doctor():
        process = await wire.launch("doctor")
        return await process.ended(), process.output

    assert "lacks the bot scope" in (await doctor())[1]
    assert not (await wire.state())["application_edits"]
    await (await wire.start_bot()).kill()
    application = (await wire.state())["application"]
    contexts = application["integration_types_config"]
    for link in (application["install_params"], contexts["0"]["oauth2_install_params"]):
        assert link["scopes"] == ["applications.commands", "bot"]
        assert int(link["permissions"]) == PERMISSIONS.value
    assert contexts["1"]["oauth2_install_params"]["scopes"] == ["applications.commands"]
    await wire.set_application(interactions_endpoint_url="https://bot.example/interactions")
    code, said = await doctor()
    assert code == 1 and re.search("FAIL application: .*Interactions Endpoint URL", said)
    await (await wire.start_bot()).says("Interactions Endpoint URL")
    assert (await wire.state())["application_edits"] == 1


async def test_commands_that_discord_refuses_are_no_passing_fault(wire):
    for code, status in ((50035, 78), (30034, 75)):
        await wire.fault(on="PUT /applications", status=400, code=code, message="Too\nlong")
        process = await wire.launch()
        assert await process.ended() == status and len(process.output.splitlines()) == 1
        assert ("Too long" in process.output) == (status == 78)


async def test_a_backup_taken_under_load_restores(wire, sqlite_file, bot, tmp_path):
    await create(wire)
    await wire.interact(**HIT)
    backup = await wire.launch("backup", tmp_path / "copy.db")
    for _ in range(900):
        await wire.interact(**HIT)
        if backup.process.returncode is not None:
            break
    assert await backup.ended() == 0
    assert "already exists" in await fails(wire, "backup", tmp_path / "copy.db")
    await bot.kill()
    count = "SELECT count(*) FROM journal WHERE card_kind = 'lanerunner.report'"
    (hits,) = sqlite3.connect(tmp_path / "copy.db").execute(count).fetchone()
    await wire.start_bot(database=f"sqlite:///{tmp_path}/copy.db")
    assert hits and f"{998 - hits}/999" in text_of((await wire.interact(**HIT))["message"])


async def test_a_database_from_a_newer_release_is_refused_untouched(wire, sqlite_file):
    database = sqlite3.connect(sqlite_file)
    database.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    database.close()
    before = Path(sqlite_file).read_bytes()
    assert "newer Tablerunner" in await fails(wire)
    assert Path(sqlite_file).read_bytes() == before


async def test_one_process_takes_the_shards_that_discord_recommends(tmp_path, database):
    async with open_wire(tmp_path, database, servers=2, shards=2) as wire:
        await wire.launch()
        await wire.identified(2)
        for server in (0, 1):
            assert (
                text_of((await wire.slash("roll", server=server, dice="7"))["message"])
                == "member1 · 7\n7"
            )


async def test_two_processes_share_a_new_database_by_shard(wire):
    if wire.database.startswith("sqlite"):
        pytest.skip("this needs --postgres")
    bots = [await wire.launch(shard_count=2, shard_ids=[shard]) for shard in (0, 1)]
    await wire.identified(2)
    for server in range(4):
        await create(wire, server)
    answers = await burst(wire, [HIT | {"server": n % 4} for n in range(80)])
    assert sum("979/999" in text_of(answer["message"]) for answer in answers) == 4
    assert (await wire.state())["syncs"] == 1
    for shard, bot in enumerate(bots):
        served = set(re.findall(r"server=(\d+)", bot.output))
        assert served == {str(guild_id(shard)), str(guild_id(shard + 2))}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_nothing_that_the_bot_keeps_is_open_to_other_users(wire, sqlite_file, tmp_path):
    def modes():
        return {path.name: path.stat().st_mode & 0o777 for path in home.rglob("*")}

    home, old = tmp_path / "data", RELEASED / "2" / "database.sqlite3"
    home.mkdir(0o755)
    bot = await wire.start_bot(database=None)
    await bot.says("Backed up to")
    await create(wire)
    assert {"tablerunner", "backups", "tablerunner.db-wal", "tablerunner.db.lock"} < modes().keys()
    assert set(modes().values()) == {0o700, 0o600}
    await bot.kill()

    for path in home.rglob("*"):
        path.chmod(0o755 if path.is_dir() else 0o644)
    shutil.copy(old, home / "old.db").chmod(0o644)
    await (await wire.start_bot(database=None)).kill()
    await wire.start_bot(database=f"sqlite:///{home}/old.db", backups=False)
    assert {name for name, mode in modes().items() if mode & 0o077} == {"backups"}
    assert any(name.endswith(".bak") for name in modes()) and home.stat().st_mode & 0o777 == 0o755
    doctor = await wire.launch("doctor", backups=False)
    await doctor.says("WARN backups: they are off")


@pytest.mark.skipif(sys.platform != "linux", reason="this limits a process's file size")
async def test_an_upgrade_that_runs_out_of_room_blames_the_disk_and_leaves_nothing(wire, tmp_path):
    (folder := tmp_path / "tight").mkdir()
    old = shutil.copy(RELEASED / "1" / "database.sqlite3", folder / "old.db")
    line = await fails(wire, module="tests.wire.cramped", database=f"sqlite:///{old}")
    assert "disk is full" in line and list(folder.iterdir()) == [old]


async def test_a_bad_certificate_is_named(wire):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    server = await asyncio.start_server(lambda _, w: w.close(), "127.0.0.1", ssl=context)
    async with server:
        port = server.sockets[0].getsockname()[1]
        for part in ("api", "gateway"):
            # With a count of shards, discord.py does not ask where the gateway is.
            bot = await wire.launch(part, port, module="tests.wire.impostor", shard_count=1)
            assert await bot.ended() == 78
            assert (
                "certificate was rejected (unable to get local issuer"
                in bot.output.splitlines()[-1]
            )
