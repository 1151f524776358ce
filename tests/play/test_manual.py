import random
import re
from dataclasses import replace

from bot.guides import Guide, Topic
from bot.host.demo import open_demo
from tests.support.dice import Script
from tests.support.table import Card, demo_table

# Examples in options' descriptions: the command, the option, and what else it needs.
OPTION_EXAMPLES = [
    ("roll", "dice", ["2d6 + 1", "4d6kh3", "2d20kl1"], {}),
    ("check", "test", ["Intellect + Medicine (First Aid) −2 [2]", "4d12 tn 7"], {}),
    ("collective", "test", ["Cooperation (Leadership) −2 [4 collective]"], {}),
    ("character set", "stats", ["BOD 4", "Vitality 3/5"], {}),
    ("br", "dice", ["B+C", "d10+d8"], {"skill": "force"}),
]


async def test_rules_has_every_topic_and_marks_the_rulings(table):
    for guide in table.env.bot.registry.guides.values():
        assert len({topic.name for topic in guide.topics}) == len(guide.topics)
        for topic in (topic for topic in guide.topics if not topic.catalogue):
            card = await table.gm.run("rules", topic=f"{topic.name} ({guide.title})")
            assert str(topic.book) in card and ("The bot's ruling" in card) == bool(topic.ruling)
    assert "First Aid) −X [1]" in await table.ann.run("rules", topic="bleeding")
    assert "LEAD 3–4" in await table.ann.run("rules", topic="lost, but")
    assert (await table.ann.run("rules", topic="Gambti")).refuses("Gambit")
    assert "Gambit (Rundown)" in await table.ann.suggest("rules", "topic", "Gambti")


async def test_rules_ranks_whole_words_first(table):
    for typed, word in (("cover", "cover"), ("rest", "rest"), ("hard save", "hard")):
        card = await table.ann.run("rules", topic=typed)
        assert re.search(rf"\b{word}\b", card.text, re.I) and card.title != "Restrained"
        assert (await table.ann.suggest("rules", "topic", typed))[0].startswith(card.title)
    for typed, title in (
        ("hard save", "Saves"),
        ("restr", "Restrained"),
        ("how do I bleed?", "Bleeding"),
        ("lanerunner stun", "Stunned"),
    ):
        assert (await table.ann.run("rules", topic=typed)).title == title
    card = await table.ann.run("rules", topic="saves")
    assert (await table.ann.pick(card, "Morale (Hardware)")).title == "Morale"


async def test_a_word_that_two_games_use_means_the_members_own_game(table):
    await table.ann.create("Nix", "AGL 9, BOD 9, CTR 9, ST 3", "hardware")
    await table.ben.create("Jin", "BOD 3")
    guides = table.env.bot.registry.of(Guide)
    for title in ("Hardware", "LaneRunner"):
        guides[title] = replace(guides[title], topics=[Topic("Falling", title)])
    assert "Hardware" in await table.ann.run("rules", topic="falling")
    assert "LaneRunner" in await table.ben.run("rules", topic="falling")


async def test_a_catalogue_ranks_below_the_rules_and_a_gms_topic_is_theirs_alone(table):
    guides = table.env.bot.registry.of(Guide)
    topics = [Topic(f"Zither {n}", "An item.", catalogue=True) for n in range(200)]
    topics += [
        Topic("Zither tuning", "A rule."),
        Topic("Zither Golem", "ST 13.", aliases=("Strummer",), gm_only=True),
    ]
    guides["Hardware"] = replace(guides["Hardware"], topics=topics)
    card = await table.ann.run("rules", topic="zither")
    assert card.title == "Zither tuning" and len(card.options) == 25
    assert (await table.ann.run("rules", topic="zither 13")).title == "Zither 13"
    assert "ST 13" in await table.gm.run("rules", topic="strummer")
    for command in ("rules", "help"):
        for typed in ("strummer", "zither gole"):
            card = await table.ann.run(command, topic=typed)
            assert card.refusal and "Golem" not in card
            assert "Golem" not in str(await table.ann.suggest(command, "topic", typed))


async def test_help_finds_a_page_for_whatever_a_player_would_try(table):
    pages = {
        "hack": "/hardware hack",
        "morale": "/hardware morale",
        "chase start": "/chase start",
        "/status": "/status",
        "how do I roll?": "/roll",
        "dice": "/roll",
        "sheet": "/character",
        "initiative": "/scene",
        "gm": "/settings",
        "bleeding": "Bleeding",
        "hardware": "Hardware",
        "blade runner": "Rundown",
        "getting started": "Tablerunner",
    }
    assert {word: (await table.ann.run("help", topic=word)).title for word in pages} == pages
    assert (await table.ann.run("help", topic="chek")).refuses("/check")
    card = await table.ann.run("help", topic="export")
    assert "For a member with Manage Server" in await table.ann.pick(card, "/data export")
    card = await table.ann.run("help")
    assert "/check test:4d12 tn 7" in card and "/chase start" in card and len(card.text) < 700
    assert "30 days" in await table.ann.tap(card, "Privacy")
    await table.ann.tap(card, "Commands")
    assert "Page 2" in await table.ann.tap(card, "Next")


async def failures_of_the_examples(table, player, gm):
    """Types each example as /help prints it, in order, in the one channel."""
    table.dice.random, failures = random.Random(0), []

    async def attempt(member, command, options):
        answer = await member.run(command, **options)
        if not isinstance(answer, Card):
            answer = await member.submit(answer)
        if answer.refusal:
            failures.append(f"/{command} {options}: {answer.text}")

    for title in table.env.bot.registry.guides:
        page, last = await player.run("help", topic=title), None
        for typed, does in re.findall(r"^`/(.+)`\n(.+)", page.markdown, re.M):
            command, *parts = re.split(r" (\w+):", typed)
            values = (int(value) if value.isdigit() else value for value in parts[1::2])
            if command == last and command.endswith(" start"):  # Another way to do the same.
                await gm.run("undo")
            last, member = command, gm if re.match("As (the )?(GM|Admin)", does) else player
            await attempt(member, command, dict(zip(parts[::2], values, strict=True)))
    for command, option, examples, rest in OPTION_EXAMPLES:
        page = await player.run("help", topic=command)
        for example in examples:
            assert example in page
            await attempt(player, command, {option: example, **rest})
    return failures


async def test_every_example_runs_as_printed(table):
    assert not await failures_of_the_examples(table, table.ann, table.gm)


async def test_every_example_runs_as_printed_in_the_demo():
    dice = Script(seed=0)
    async with open_demo(dice=dice) as demo:
        table = demo_table(demo, dice)
        assert not await failures_of_the_examples(table, table.ann, table.gm)
