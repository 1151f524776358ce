import pytest

from tests.support.sqlite import beside
from tests.tours import TOURS

SAMPLED = ("characters", "playing", "scenes", "table")


@pytest.fixture
def database(tmp_path):
    """Always SQLite, whose file a rehearsal can put back as it was."""
    return f"sqlite+aiosqlite:///{tmp_path}/test.db"


@pytest.fixture
async def sql(table):
    async with beside(table) as sql:
        yield sql


@pytest.fixture(
    params=[
        pytest.param(module, marks=() if module in SAMPLED else pytest.mark.long)
        for module in sorted({name.partition(".")[0] for name in TOURS})
    ]
)
def tours(request):
    """The tours of one module, which share a bot."""
    return {name: tour for name, tour in TOURS.items() if name.startswith(f"{request.param}.")}
