"""Old data opens: a stored type cannot change without an upgrade, which then runs everywhere."""

from dataclasses import dataclass, field, make_dataclass
from functools import cached_property
from typing import Literal

import pytest

from bot.store.records import Kind, erase, stored
from rules.lanerunner.sheet import Sheet
from rules.upgrades import renamed
from tests.released import schemas


def kind(*fields, upgrades=()):
    """A kind that holds a type with these fields two levels down."""
    inner = make_dataclass("Inner", fields, frozen=True, namespace={"upgrades": upgrades})

    @dataclass(frozen=True)
    class Outer:
        by_name: dict[str, tuple[inner | None, ...]]

    return stored("outer", Outer, forget=erase)


SIZE, SORT = ("size", int), ("sort", Literal["a", "b"])
BULK = renamed("size", "bulk")


@pytest.mark.parametrize(
    ("now", "said"),
    [
        (kind(SIZE, SORT, ("extra", int, field(default=0))), ""),
        (kind(SIZE, ("sort", Literal["a", "b", "c"])), ""),
        (kind(("size", float | None), ("sort", str)), ""),
        (kind(("bulk", int), SORT, upgrades=(BULK,)), ""),
        (kind(("bulk", int), SORT), "size is gone"),
        (kind(("bulk", int), upgrades=(BULK,)), "sort is gone"),
        (kind(SIZE, SORT, ("extra", int)), "extra needs a default"),
        (kind(SIZE, ("sort", Literal["a"])), "sort no longer takes b"),
        (kind(("size", str), SORT), "size has changed type"),
        (None, "is gone"),
    ],
)
def test_a_nested_type_may_grow_but_changes_only_with_an_upgrade(now, said):
    breaks = list(schemas.kind_breaks("outer", schemas.snapshot(kind(SIZE, SORT)), now))
    assert said in " ".join(breaks) and bool(said) == bool(breaks)
    if not said:
        assert now.load('{"by_name": {"x": [{"size": 1, "sort": "b"}, null]}}')


@pytest.fixture
def as_if_renamed(table, sql, monkeypatch):
    """Makes all that is stored look as if `Sheet.aptitudes` had once been called `skills`."""

    def rewrite():
        upgrades = (*getattr(Sheet, "upgrades", ()), renamed("skills", "aptitudes"))
        monkeypatch.setattr(Sheet, "upgrades", upgrades, raising=False)
        forget_upgrades()
        with sql:
            sql.execute(
                """UPDATE records SET body = replace(plain_body(body), '"aptitudes"', '"skills"')"""
            )
            sql.execute(
                "UPDATE journal SET before = replace(plain_before(before), 'aptitudes', 'skills')"
            )
        table.drop_cache()

    def forget_upgrades():
        cached = [name for name, value in vars(Kind).items() if isinstance(value, cached_property)]
        for each in table.env.bot.registry.kinds.values():
            for name in cached:
                vars(each).pop(name, None)

    yield rewrite
    forget_upgrades()


async def test_a_renamed_field_opens_wherever_its_type_is_nested(crew, sql, as_if_renamed):
    gm, ann, ben = crew.gm, crew.ann, crew.ben
    await ben.run("character set", stats="Medicine 3")
    file = await (await ben.run("character export")).file()
    roll = await ann.run("status add", status="stunned", level=1, rolls=[9, 9, 9])
    as_if_renamed()
    nested = sql.execute("SELECT DISTINCT kind FROM records WHERE body LIKE '%\"skills\"%'")
    assert {"lanerunner.sheet", "lanerunner.roll"} <= {name for (name,) in nested}

    await gm.tap(await gm.tap(roll, "Adjust"), "Grant a reroll")
    assert "Stunned" not in await ann.sheet() and "Computing 3" in await ann.sheet()
    await ben.run("undo", action="Medicine 3")
    assert "Medicine 9" in await ben.sheet()
    old_file = ("okoro.json", file.replace(b"aptitudes", b"skills"))
    assert "Medicine 3" in await ben.run("character import", file=old_file, name="Twin")
    other = await crew.elsewhere()
    await other.gm.run("data import", file=("x.json", await (await gm.run("data export")).file()))
    assert "Infiltration 6" in await other.gm.sheet("Guard")
    assert "erased" in await ann.forget_me()
