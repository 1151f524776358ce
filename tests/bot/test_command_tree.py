import pytest
from discord import app_commands

from tests.support.limits import check_request


def leaves(bot):
    return [c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command)]


async def test_the_whole_tree_is_within_discords_limits(table):
    bot = table.env.bot
    payload = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    check_request("/commands", payload)
    places = {c["name"]: (c["contexts"], c["integration_types"]) for c in payload}
    anywhere = {name for name, place in places.items() if place == ([0, 1, 2], [0, 1])}
    assert anywhere >= {"roll", "check", "br", "save", "odds", "rules", "character", "macro"}
    assert all(places[name] == ([0], [0]) for name in places.keys() - anywhere)
    assert not anywhere & {"scene", "chase", "campaign", "attack", "call"}


@pytest.mark.long
async def test_every_autocomplete_answers_whatever_is_typed(crew):
    asked = 0
    for command in leaves(crew.env.bot):
        for option in (p.display_name for p in command.parameters if p.autocomplete):
            for typed in ("", "j", "(*" * 50):
                assert len(await crew.gm.suggest(command.qualified_name, option, typed)) <= 25
                asked += 1
    assert asked > 100


async def test_commands_are_synced_only_when_they_have_changed(table):
    def syncs():
        return sum(request.method == "PUT" for request in table.env.http_requests)

    await table.restart()
    assert syncs() == 1
    await table.restart(games=["hardware"])
    assert syncs() == 2
