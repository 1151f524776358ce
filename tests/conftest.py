import gc
import logging
import os
from pathlib import Path

import pytest
from discord.app_commands import CommandTree
from hypothesis import HealthCheck, settings

from bot.gateway import rate_limit
from tests.support.postgres import empty_database
from tests.support.sheets import GUARD, JIN, OKORO
from tests.support.table import SCHEMAS, open_table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", metavar="URL", help="run on this PostgreSQL server, not SQLite")
    parser.addoption("--long", action="store_true", help="run in full what is otherwise sampled")
    parser.addoption(
        "--discord-schema",
        metavar="FILE",
        type=Path,
        help="hold every request to this copy of Discord's openapi.json",
    )


def pytest_configure(config):
    if path := config.getoption("--discord-schema"):
        from tests.support.openapi import Schema

        SCHEMAS.append(Schema(path))


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test often waits for the disk or for another process."""
    return os.cpu_count() + 1


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


def pytest_collection_finish():
    """Spares each bot that a test starts the collector's passes over all that is imported."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 5, 10)


@pytest.fixture(autouse=True)
def no_real_setup(monkeypatch, tmp_path):
    """Keeps a developer's own token and data folder out of every test."""
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture(autouse=True)
def no_flood(monkeypatch):
    """The simulator's clock stands still, so any long test would be slowed as a flood."""
    monkeypatch.setattr(rate_limit, "BURST", 10**6)


@pytest.fixture(autouse=True)
def english_commands(monkeypatch, request):
    """Translating the commands slows each start, and gives every bot the same payload."""
    if not request.node.get_closest_marker("translated_commands"):
        monkeypatch.setattr(CommandTree, "translator", None)


@pytest.fixture
def long(request):
    return request.config.getoption("--long")


@pytest.fixture
async def database(request, tmp_path):
    """The URL of an empty database."""
    server = request.config.getoption("--postgres")
    if not server:
        return f"sqlite+aiosqlite:///{tmp_path}/test.db"
    worker = os.environ.get("PYTEST_XDIST_WORKER", "main")
    return await empty_database(server, f"tablerunner_test_{worker}")


@pytest.fixture
async def table(database, caplog):
    async with open_table(database) as table:
        yield table
    logged = caplog.get_records("setup") + caplog.get_records("call")
    crashes = [r for r in logged if r.levelno >= logging.ERROR and r.exc_info]
    assert not crashes, logging.Formatter().formatException(crashes[0].exc_info)


@pytest.fixture
async def crew(table):
    """A LaneRunner table: Jin is the first player's, Okoro the second's, and Guard an NPC."""
    await table.ann.create("Jin", JIN)
    await table.ben.create("Okoro", OKORO)
    await table.gm.create("Guard", GUARD, npc=True)
    return table
