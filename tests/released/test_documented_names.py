"""The Python names that the user docs show, besides those that the example game imports."""

import pkgutil

import pytest

DOCUMENTED = {
    "bot.access": "ANYONE PLAYER Who gm manager owner roller",
    "bot.app": "create_bot",
    "bot.config": "GAMES load_config",
    "bot.consent": "Consent",
    "bot.gateway.clock": "Clock",
    "bot.gateway.groups": "Subcommand",
    "bot.macros": "MacroSort",
    "bot.reading.terms": "Terms",
    "bot.scenes.rules": "SceneRules",
    "bot.settings": "HouseRule",
    "bot.start": "Opening",
    "bot.store.records": "erase keep share",
    "bot.table": "Table.house Table.log Table.sees",
    "bot.turns.places": "GroupRoll Place",
    "bot.ui.canvas": "Canvas",
    "bot.ui.pictures": "DiceLine Face Picture",
    "cogs": "SHARED",
    "rules.dice": "Dice",
    "rules.upgrades": "renamed",
}


@pytest.mark.parametrize("module", DOCUMENTED)
def test_it_is_where_the_docs_say(module):
    assert all(pkgutil.resolve_name(f"{module}:{name}") for name in DOCUMENTED[module].split())
