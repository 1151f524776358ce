import logging
import os

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

from tests.support.sheets import GUARD, JIN, OKORO
from tests.support.table import open_table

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
    parser.addoption("--long", action="store_true", help="run the fault tests at full length")


@pytest.fixture(autouse=True)
def no_real_setup(monkeypatch, tmp_path):
    """Keeps a developer's own token and data folder out of every test."""
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
async def database(request, tmp_path):
    """The URL of an empty database."""
    server = request.config.getoption("--postgres")
    if not server:
        return f"sqlite+aiosqlite:///{tmp_path}/test.db"
    import asyncpg

    name = f"tablerunner_test_{os.environ.get('PYTEST_XDIST_WORKER', 'main')}"
    url = make_url(server)
    admin = await asyncpg.connect(url.set(drivername="postgresql").render_as_string(False))
    await admin.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
    await admin.execute(f"CREATE DATABASE {name}")
    await admin.close()
    return url.set(database=name).render_as_string(False)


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
