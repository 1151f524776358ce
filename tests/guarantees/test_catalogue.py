"""All that a person reads comes from the catalogue, or from a user."""

import inspect

import pytest

from tests.guarantees import prose
from tests.guarantees.proofreader import Proofreader
from tests.support import catalogue
from tests.support.pseudo import Pseudo
from tests.support.table import open_table
from tests.support.touring import take_tour


def test_the_source_has_no_english_outside_the_catalogue():
    faults = list(prose.faults())
    assert not faults, "\n".join(faults)


@pytest.mark.long
async def test_every_word_of_every_tour_is_marked_or_a_users_or_notation(database, tours):
    language, faults = Pseudo(catalogue.from_source()), []
    async with open_table(database, language=language) as table:
        language.catalogue.update(catalogue.from_commands(table.env.bot.tree))
        for name, tour in tours.items():
            for box in table.env.backend.messages.values():
                box.clear()
            fresh = await table.elsewhere()
            reader = Proofreader(fresh, inspect.getmodule(tour).__name__.rpartition(".")[2])
            toured = await take_tour(tour, fresh, reader)
            # What was stored must be messages too.
            await toured.gm.run("log recap")
            page = await toured.gm.run("log show")
            while "Older" in page.buttons:
                await toured.gm.tap(page, "Older")
            faults += [f"{name}: {fault}" for fault in reader.faults.values()]
    assert not faults, "\n".join(faults)
