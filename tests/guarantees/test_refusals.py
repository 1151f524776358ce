"""No answer to a player, a refusal least of all, depends on what is hidden of an NPC."""

import pytest
from discord import AppCommandOptionType, app_commands

from tests.guarantees.rehearsal import rehearsal

SCORES = "AGL 11, BOD 9, CTR 12, ST 4"
# By game: a PC, an NPC, the changes that it could have had unseen, and options that suit the game.
GAMES = {
    "lanerunner": (
        "Attack Rifle (REF + Ballistics, damage 3)",
        "BOD 2",
        "BOD 5, PRE 5, Vitality 1, Willpower 1, Armour left arm 2, Medicine 9 (Surgery)",
        {"test": "REF + Ballistics", "status": "bleeding", "location": "arm"},
    ),
    "bladerunner": (
        "STR B, Attack Blaster (Firearms, damage 2)",
        "STR C",
        "STR A, Health 1, Resolve 1, Armor A",
        {"test": "Firearms"},
    ),
    "hardware": (
        f"{SCORES}, Creds 900, Pistol (d6), Rope (gear), Cyberdeck (gear)",
        SCORES,
        "AGL 2, BOD 3, CTR 1, ST 0, Armor 3, Creds 999,999,999, Rope (gear), "
        + ", ".join(f"Crate {letter} (gear)" for letter in "ABCDEFGHI"),
        {"test": "AGL", "status": "deprived", "die": "d6", "name": "Rope"},
    ),
}
# The options that can name a character.
NAMING = {"character", "name", "target", "to", "who", "opponent", "other", "helper", "driver"}


def _samples(option, suited):
    choices = [choice.value for choice in option.choices]
    if option.name in suited and (not choices or suited[option.name] in choices):
        return [suited[option.name]]
    if choices:
        return choices
    return {
        AppCommandOptionType.boolean: [True],
        AppCommandOptionType.integer: [1],
        AppCommandOptionType.string: ["1"] * option.required,
    }.get(option.type, [])


def aimed_at(bot, npc, suited):
    """Each command open to a player with the NPC in each option, and then with each other one."""
    for command in bot.tree.walk_commands():
        if isinstance(command, app_commands.Group) or command.extras["who"].rank in (
            "gm",
            "manager",
        ):
            continue
        options = {option.display_name: option for option in command.parameters}
        needed = {name: _samples(each, suited) for name, each in options.items() if each.required}
        for aimed in sorted(NAMING.intersection(options)) if all(needed.values()) else ():
            base = {name: values[0] for name, values in needed.items()} | {aimed: npc}
            base |= {"amount": 1} if "amount" in options and "amount" not in base else {}
            yield (
                command.qualified_name,
                base,
                [
                    base | {name: value}
                    for name, option in options.items()
                    if name not in base and name not in NAMING
                    for value in _samples(option, suited)
                ],
            )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
async def test_no_answer_to_a_player_depends_on_an_npcs_hidden_scores(table, sql, game):
    pc, npc, unseen, suited = GAMES[game]
    await table.ann.create("Jin", pc, game)
    await table.gm.create("Guard", npc, game, npc=True)
    await table.gm.run("scene start", game=game)
    await table.gm.run("scene add", character="Jin, Guard")

    async def answer(command, options):
        with rehearsal(table, sql):
            rolled = len(table.dice.drawn)
            card = await table.ann.run(command, **options)
            if not hasattr(card, "refusal"):
                return "a form"
            # Dice, and the harm that comes of them, are there for the table to see.
            refused = card.refusal and not card.title
            return repr(card) if refused or len(table.dice.drawn) == rolled else "a roll"

    async def answers():
        found = {}
        for command, base, varied in aimed_at(table.env.bot, "Guard", suited):
            found[f"/{command} {base}"] = said = await answer(command, base)
            for options in varied if "so that is for a GM" not in said else ():
                found[f"/{command} {options}"] = await answer(command, options)
        return found

    with rehearsal(table, sql):
        assert not (await table.gm.run("character set", name="Guard", stats=unseen)).refusal
        changed = await answers()
    await table.gm.run("note", text="The same number of steps", hidden=True)
    plain = await answers()
    assert len(plain) > 100
    assert [
        (ask, said, changed.get(ask)) for ask, said in plain.items() if said != changed.get(ask)
    ] == []
