import gzip
import json
import tempfile
from pathlib import Path

import pytest
import simcord.interactions
from sqlalchemy import select

from bot.store import drafts
from bot.store.schema import EXPORTED, staged
from bot.store.unit import Actor
from tests.support import evening


def without_guild(rows):
    """What an export carries over: all but its own closing step, and the index of waits."""
    return [
        {k: v for k, v in row.items() if k != "guild"}
        for row in rows
        if "imported" not in row.get("summary", "") and "since" not in row
    ]


async def exported(table):
    card = await table.gm.run("data export")
    assert card.private
    return [await each.file() for each in (card, *card.also)]


async def test_a_server_moves_whole_however_the_file_was_saved(table):
    await evening.play(table)
    await evening.play_on(table)
    (data,) = await exported(table)
    resaved = json.dumps(json.loads(data), indent="\t", sort_keys=True).replace("\n", "\r\n")
    before, other = await table.dump(), await table.elsewhere()
    assert "12 characters" in await other.gm.run(
        "data import", file=("x.json", resaved.encode("utf-8-sig"))
    )
    assert without_guild(await other.dump()) == without_guild(before)
    assert await table.dump() == before


async def test_an_export_is_delivered_where_a_temporary_file_is_only_a_wrapper(crew, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", tempfile.NamedTemporaryFile)  # As on Windows.
    (data,) = await exported(crew)
    assert b"Okoro" in data


async def test_an_export_too_big_for_one_attachment_comes_in_parts(table, monkeypatch):
    await evening.play(table)
    payload = simcord.interactions.base_payload

    def with_small_files(*args, **kwargs):
        record, data = payload(*args, **kwargs)
        return record, data | {"attachment_size_limit": 4000}

    monkeypatch.setattr(simcord.interactions, "base_payload", with_small_files)
    files, other = await exported(table), await table.elsewhere()
    assert len(files) > 2 and max(map(len, files)) <= 4000
    assert json.loads(gzip.decompress(files[0]))["parts"] == len(files)
    for data in (*reversed(files[1:]), files[1]):
        assert "is in" in await other.gm.run("data import", file=("x.json", data))
        assert not await other.state()
    assert (await other.gm.run("data import", file=("x.gz", files[0][:-9]))).refuses("cut short")
    await table.restart()
    assert "Imported" in await other.gm.run("data import", file=("x.json", files[0]))
    assert without_guild(await other.dump()) == without_guild(await table.dump())


async def test_an_import_asks_before_it_replaces_and_old_buttons_work_after_it(table):
    cards = await evening.play(table)
    (data,), state = await exported(table), await table.state()
    await table.ann.run("character rename", name="Jin", new_name="Later")
    ask = await table.gm.run("data import", file=("x.json", data))
    assert await table.state() != state
    await table.gm.tap(ask, "Replace everything")
    assert await table.state() == state
    assert "4 successes" in await table.ann.tap(cards["check"], "12", [5])


async def test_an_import_never_touches_another_server(table):
    cards = await evening.play(table)
    other = await table.elsewhere()
    await other.gm.run("data import", file=("x.json", (await exported(table))[0]))
    shown, before = [card.text for card in table.messages()], await table.dump()
    await other.gm.run("damage", amount=3, character="Okoro")
    await other.gm.press(other.messages()[0], cards["check"].button("12"), [5])
    assert [card.text for card in table.messages()] == shown and await table.dump() == before


async def test_imported_text_keeps_no_control_characters(table):
    await table.ann.create("Nix", "AGL 11, BOD 9, CTR 12, ST 4", "hardware")
    await table.ann.run("hardware item add", name="Old rope")
    await table.ann.run("character set", stats="ST 3")
    sheet = await (await table.ann.run("character export")).file()
    (server,), other = await exported(table), await table.elsewhere()

    def dirty(value, key=""):
        """Spoils the text at every depth, also in the JSON that is stored as text."""
        if isinstance(value, dict):
            return {name: dirty(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [dirty(each) for each in value]
        if key in ("body", "before") and value:
            return json.dumps(dirty(json.loads(value)))
        if not isinstance(value, str):
            return value
        gap = "\t\x1b" if key == "summary" else "\r\n\x00\x1b"
        return value.replace(" ", f"{gap}\u202e").replace("Nix", "N\x07i\x9bx")

    files = [("x.json", json.dumps(dirty(json.loads(data))).encode()) for data in (server, sheet)]
    assert "Imported" in await other.gm.run("data import", file=files[0])
    assert without_guild(await other.dump()) == without_guild(await table.dump())
    assert "Old rope" in await table.ben.run("character import", file=files[1], name="Twin")
    bodies = {row["name"]: row["body"] for row in (await table.state()).values()}
    assert bodies["Twin"] == bodies["Nix"]


def twice(text, table="journal"):
    document = json.loads(text)
    return json.dumps(document | {table: document[table] * 2})


async def waiting(table):
    """The rows of an import that has been set aside."""
    queries = (select(t).where(t.c.guild == staged(table.guild.id)) for t in EXPORTED)
    return [row for query in queries for row in await table.env.bot.store.fetch(query)]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (
            lambda text: text.replace("tablerunner-server", "tablerunner-character"),
            "/character import",
        ),
        (lambda text: "name,score\nJin,3", "not JSON"),
        (
            lambda text: text.replace('"version": 3, "export"', '"version": 4, "export"'),
            "newer version",
        ),
        (
            lambda text: text.replace('"version": 1, "body"', '"version": 9, "body"'),
            "newer version",
        ),
        (lambda text: '{"a":' * 50_000, "nested"),
        (lambda text: text.replace('\\"bod\\":3', '\\"bod\\":0'), "BOD must be"),
        (lambda text: text.replace("lanerunner.sheet", "chess.sheet"), "does not load"),
        (lambda text: text.replace('"summary": "', '"summary": "\\u0000'), "summary"),
        (lambda text: text.replace('"summary": "', '"summary": "\\ud800'), "summary"),
        (lambda text: text.replace('"message": "0"', '"message": "-1"'), "message"),
        (lambda text: text.replace('"name": "Okoro"', '"name": "jin"'), "twice"),
        (twice, "twice"),
        (lambda text: twice(text, "records"), "twice"),
    ],
)
async def test_a_bad_export_is_refused_with_its_cause_and_writes_nothing(crew, spoil, words):
    other, text = await crew.elsewhere(), (await exported(crew))[0].decode()
    assert (await other.gm.run("data import", file=("x.json", spoil(text).encode()))).refuses(words)
    assert not await other.dump() and not await waiting(other)


async def test_an_import_that_is_left_waiting_goes_with_a_member_or_in_a_day(crew):
    file = ("x.json", (await exported(crew))[0])
    ask = await crew.gm.run("data import", file=file)
    assert await waiting(crew)
    await crew.ann.forget_me()
    assert not await waiting(crew)
    assert (await crew.gm.tap(ask, "Replace everything")).refuses("Attach the files again")
    await crew.gm.run("data import", file=file)
    await crew.wait(days=2)
    assert not await waiting(crew) and await crew.state()


async def test_the_first_releases_drafts_still_import(crew):
    (data,), state, bot = await exported(crew), await crew.state(), crew.env.bot
    ask = await crew.gm.run("data import", file=("x.json", data))
    await crew.ann.forget_me()
    gm, export = Actor(crew.guild.id, 0, crew.gm.id), json.loads(data)["export"]
    await drafts.save(bot.store, gm, f"import.{export}.1", data.decode())
    await crew.gm.tap(ask, "Replace everything")
    assert await crew.state() == state


async def test_an_oversized_file_is_refused_unread(table, monkeypatch):
    store = simcord.interactions.store_interaction_attachment

    def huge(backend, channel, name, data, resolved):
        id = store(backend, channel, name, data, resolved)
        resolved["attachments"][id]["size"] = 2**26
        return id

    monkeypatch.setattr(simcord.interactions, "store_interaction_attachment", huge)
    assert (await table.gm.run("data import", file=("x.json", b"{}"))).refuses("limit")


async def test_a_gm_without_manage_server_cannot_reach_the_data(crew):
    role = crew.guild.create_role("Teller")
    await crew.gm.run("settings", gm_role=role)
    teller = crew.seat("Teller", role)
    for command, options in (("export", {}), ("delete", {}), ("import", {"file": ("x", b"{}")})):
        assert (await teller.run(f"data {command}", **options)).refuses("Manage Server")


def on_disk(table):
    path = Path(table.env.bot.store.url.database)
    return b"".join(
        file.read_bytes() for file in path.parent.glob(f"{path.name}*") if file.is_file()
    )


async def test_delete_asks_first_and_then_really_deletes(table):
    cards, other = await evening.play(table), await table.elsewhere()
    await other.ann.create("Stays", "BOD 3")
    await table.gm.tap(await table.gm.run("data delete"), "Cancel")
    assert await table.dump()
    await table.gm.tap(await table.gm.run("data delete"), "Delete everything")
    assert not await table.dump() and b"Okoro" not in on_disk(table)
    assert (await table.ann.tap(cards["check"], "12")).refuses("deleted")
    assert (await other.ann.sheet()).title == "Stays"


async def test_forget_me_erases_a_member_and_leaves_the_rest_playing(table):
    cards = await evening.play(table)
    await table.gm.run("chase set", character="Kade", bank=2)
    await table.gm.run("undo")
    await table.ann.forget_me()
    left = str(await table.dump())
    for trace in ("Jin", "Kade", "Nix", "Player 1", str(table.ann.id)):
        assert trace not in left and trace.encode() not in on_disk(table)
    assert (await table.ben.sheet()).title == "Okoro"
    assert "17" in await table.ben.tap(cards["hidden"], "Open")
    after = await table.gm.tap(cards["chase"], "Resolve", [6] * 4)
    assert "Round 3" in after.title and "Player 2" in after
    assert "Someone" in await table.ben.run("chase log")


async def test_forgetting_one_member_leaves_anothers_later_undo(crew):
    await crew.ben.tap(await crew.ann.run("damage", amount=1, character="Okoro"), "Accept")
    await crew.ben.tap(await crew.ben.run("character delete"), "Delete")
    await crew.ann.forget_me()
    await crew.ben.run("undo")
    assert "Vitality 2/3" in await crew.ben.sheet()


async def test_forgetting_a_stranger_changes_nothing(crew):
    before = await crew.dump()
    await crew.cam.forget_me()
    assert await crew.dump() == before


async def test_buttons_from_before_a_deletion_do_not_reach_what_follows(table):
    boards = []
    for _ in range(2):
        await table.gm.tap(await table.gm.run("data delete"), "Delete everything")
        boards.append(await table.gm.run("scene start"))
    assert (await table.gm.tap(boards[0], "End scene")).refuses("earlier")
    assert boards[1].title == "Round 1"


async def leave(table, **flags):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), **flags})
    await table.env.settle()


async def test_data_goes_thirty_days_after_the_bot_is_removed(crew):
    await leave(crew)
    await crew.wait(days=29)
    assert await crew.state()
    await crew.wait(days=2)
    assert not await crew.dump()


async def test_a_server_that_plays_without_the_bot_as_a_member_keeps_its_data(crew):
    await leave(crew)
    await crew.wait(days=29)
    await crew.ann.run("damage", amount=1, character="Jin")
    await crew.wait(days=29)
    assert await crew.state()


async def test_an_outage_deletes_nothing(crew):
    await leave(crew, unavailable=True)
    await crew.wait(days=40)
    assert await crew.state()


async def test_coming_back_in_time_keeps_everything(crew):
    await leave(crew)
    await crew.wait(days=20)
    await crew.restart()
    await crew.wait(days=20)
    assert (await crew.ann.sheet()).title == "Jin"
