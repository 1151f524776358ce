"""Forget-me takes one member out of what several did, and leaves the others' part."""

import random
import re

import pytest

NIX = "AGL 11, BOD 9, CTR 12, ST 4"


async def forget(table, member, *traces):
    """Also holds that no row has them, and that every other member's step is still there."""

    def others(rows):
        steps = (row for row in rows if "summary" in row and row["member"] not in (0, member.id))
        return [(s["seq"], s["member_name"], s["dice"], s["summary"].count("\n")) for s in steps]

    before = await table.dump()
    await member.forget_me()
    after = await table.dump()
    for trace in (str(member.id), member.actor.name, *traces):
        assert not [row for row in after if trace in str(row)]
    assert others(after) == others(before)


async def log(member, **options):
    """The recap, without its escapes and its links to cards."""
    recap = await (await member.run("log export", **options)).file()
    return re.sub(r"\\| \[card\]\S+", "", recap.decode())


async def test_a_round_keeps_what_it_did_to_the_others(crew):
    await crew.cam.create("Jin Two", "BOD 3")
    board = await crew.gm.run("scene start")
    for name in ("Jin", "Okoro", "Jin Two"):
        await crew.gm.run("status add", status="bleeding", level=1, character=name)
    await crew.gm.tap(board, "End round")
    await crew.ann.run("character rename", name="Jin", new_name="Jolene")
    await crew.ann.tap(await crew.ann.run("character delete"), "Delete")
    before = await log(crew.ben, character="Okoro")
    await forget(crew, crew.ann, "Jin:", "Jolene")
    assert "Jin:" in before and "Jin Two:" in before
    assert await log(crew.ben, character="Okoro") == before.replace("Jin:", "Someone:")
    assert (await crew.gm.run("undo")).refuses("cannot be undone")


async def test_a_former_name_is_still_found_after_someone_else_has_been_forgotten(crew):
    board = await crew.gm.run("scene start")
    await crew.gm.run("status add", status="bleeding", level=1, character="Okoro")
    await crew.ben.run("character rename", name="Okoro", new_name="Obi")
    await crew.gm.run("status add", status="bleeding", level=1, character="Jin")
    await crew.gm.tap(board, "End round")
    await forget(crew, crew.ann, "Jin")
    await forget(crew, crew.ben, "Okoro", "Obi")


async def test_a_chase_keeps_its_rounds_without_a_name_that_was_typed_to_join(table):
    await table.gm.run("chase start", ladder="blank")
    await table.ann.run("chase join", dice="A+A", name="Speedy")
    await table.ben.run("chase join", dice="B+C")
    await table.gm.run("chase next")
    await table.gm.run("chase next", rolls=[6] * 6)
    rounds = (await log(table.ben)).partition("The chase begins")[2]
    await forget(table, table.ann, "Speedy")
    assert "Speedy" in rounds and rounds.replace("Speedy", "Someone") in await log(table.ben)


async def test_the_rounds_of_a_chase_outlive_whoever_ran_it(table):
    await table.cam.run("chase start", ladder="blank")
    await table.ben.run("chase join", dice="B+C")
    await table.cam.run("chase next")
    await table.cam.run("chase next", rolls=[6] * 4)
    rounds = (await log(table.ben)).partition("The chase begins")[2]
    await forget(table, table.cam)
    assert "LEAD" in rounds and rounds.replace("Player 3", "Someone") in await log(table.ben)


async def test_a_groups_result_stands_without_the_member_who_opened_it(crew):
    card = await crew.ann.run("collective", test="PRE + Reason [2]", note="for my late aunt")
    await crew.ann.tap(card, "Roll", [1, 5])
    await crew.ben.tap(card, "Roll", [1, 5])
    await forget(crew, crew.ann, "Jin", "aunt")
    await crew.gm.tap(card, "Close")
    assert card.title == "Success · 4/2 successes"
    assert "Someone: 2 successes" in card and "Okoro: 2 successes" in card


async def test_an_undo_stays_without_the_names_that_it_quoted(table):
    await table.ann.create("Nix", NIX, "hardware")
    await table.ann.run("roll", dice="d20 + 4321", note="my birthday", rolls=[3])
    await table.gm.run("undo")
    await table.ann.run("hardware item add", name="Silver locket")
    await table.gm.run("hardware item remove", name="Silver locket", character="Nix")
    await table.gm.run("undo")
    await forget(table, table.ann, "Nix", "birthday")
    left = await log(table.gm)
    assert "Undid #2 Someone: 1d20+4321" in left and "Undid #5 Someone" in left


async def test_an_action_that_they_began_keeps_the_steps_of_those_who_went_on(crew):
    await crew.ben.tap(await crew.ann.run("damage", amount=1, character="Okoro"), "Accept")
    panel = await crew.gm.tap(
        await crew.ann.run("check", test="PER + Reason", rolls=[9] * 4), "Adjust"
    )
    await crew.gm.tap(panel, "Grant a reroll")
    await forget(crew, crew.ann, "Jin")
    left = await log(crew.ben)
    assert "proposed (Someone)" in left and "Accepted." in left and "Vitality 2/3" in left
    assert "Erased (Someone)" in left and "Reason" not in left
    await forget(crew, crew.ben, "Okoro")
    await crew.gm.forget_me()
    assert "Erased" not in await log(crew.gm)


async def test_a_deleted_character_is_forgotten_after_their_history_is_pruned(crew):
    await crew.gm.run("call", test="PER + Reason", who="Jin, Okoro")
    await crew.ann.tap(await crew.ann.run("character delete"), "Delete")
    await crew.gm.tap(await crew.gm.run("data prune", days=0), "Drop old history")
    assert "Jin" in str(await crew.state())
    await forget(crew, crew.ann, "Jin")


async def test_a_character_called_the_leaves_every_other_word_in_the_log(table):
    await table.ann.create("The", "STR B", "bladerunner")
    await table.gm.run("chase start", ladder="blank")
    await table.ann.run("chase join")
    await table.gm.run("note", text="The end is near", character="The")
    await table.gm.run("chase next")
    await table.ann.forget_me()
    left = await log(table.gm)
    for line in ("Note on Someone: The end is near", "The chase begins", "Pursuers: Someone"):
        assert line in left


async def test_a_gm_who_leaves_takes_nothing_from_the_players_histories(crew):
    await crew.gm.run("damage", amount=1, character="Okoro")
    await crew.ann.run("character give", name="Jin", member=crew.cam.actor)
    await forget(crew, crew.ann)
    await crew.gm.forget_me()
    assert str(crew.gm.id) not in str(await crew.dump())
    assert "Vitality 2/3 (Someone)" in await log(crew.ben, character="Okoro")
    assert (await crew.cam.sheet()).title == "Jin"


async def test_a_name_that_is_also_a_word_of_the_rules_spoils_no_record(table):
    await table.ann.create("collective", "BOD 3")
    await table.ben.create("Okoro", "BOD 3")
    card = await table.gm.run("collective", test="PRE + Reason [2]")
    for member in (table.ann, table.ben):
        await member.tap(card, "Roll", [1, 1])
    await forget(table, table.ann)
    await table.gm.tap(card, "Close")
    assert "Success" in card.title


async def test_a_called_save_outlives_its_admin_without_their_note(table):
    await table.ann.create("Nix", NIX, "hardware")
    call = await table.gm.run("call", test="AGL", who="Nix", note="Black ice")
    await forget(table, table.gm, "Black ice")
    await table.ann.tap(call, "Save AGL", [11])
    assert "Nix: Success · 11 against AGL 11" in call and call.buttons == ["Adjust"]


async def test_a_blade_runner_attack_lands_after_its_attacker_is_forgotten(table):
    await table.ann.create("Kade", "Attack Old Faithful (Firearms, damage 2)", "bladerunner")
    await table.ben.create("Vey", "STR B, AGI B", "bladerunner")
    card = await table.ann.run("attack", target="Vey", rolls=[6, 2])
    await table.ann.tap(card, "Keep")
    await forget(table, table.ann, "Kade")
    await table.ben.tap(card, "Defend")
    assert card.title == "Hit · 1 success" and "Health 3/5" in card and "Someone" in card


async def test_a_hardware_attack_keeps_its_result_after_its_attacker_is_forgotten(table):
    await table.ann.create("Nix", f"{NIX}, Old Faithful (d6)", "hardware")
    await table.ben.create("Rook", NIX, "hardware")
    card = await table.ann.run("attack", target="Rook")
    await table.ben.tap(card, "Defend", [6, 20])
    await forget(table, table.ann, "Nix")
    await table.ben.tap(card, "Roll location", [1])
    assert card.title == "Rook: Serious Wound" and "Roll location" not in card.buttons


@pytest.mark.parametrize("name", ["Stealth", "K", "Hit", "Night"])
async def test_no_name_changes_what_is_someone_elses(table, name):
    gm, ann, ben = table.gm, table.ann, table.ben
    knife = "Attack K-Bar (DEX + Infiltration (Stealth), damage 1)"
    await ann.create("Jin", f"DEX 2, Infiltration 5 (Stealth), {knife}")
    await ben.create(name, "BOD 3")
    await gm.create("Guard", "BOD 3", npc=True)
    await gm.run("scene start", title=f"{name} at the docks")
    await gm.run("counter set", name=f"{name} alarm")
    await gm.run("scene add", character="Guard")
    await gm.run("damage", amount=1, character="Jin")
    await ben.run("heal", amount=1, character="Jin")
    attack = await ann.run("attack", target=f"{name}, Guard", rolls=[2, 3, 9, 9])
    await ann.tap(attack, "Keep")
    await gm.tap(attack, "Defend", [9, 9])
    await gm.run("ladder save", name="Docks", rungs=f"{name} market; B; C; D; E; F")
    thread = await table.thread()
    await gm.run("chase start", ladder="Docks", npc_name=f"{name} Courier", at=thread)
    await ben.run("chase join", dice="B+C", name=name, at=thread)
    before = await table.state()
    await ben.forget_me()
    after = await table.state()
    for ref, row in before.items():
        if row["owner"] != ben.id and (row["name"] or ref[0].endswith((".scene", ".roll"))):
            assert after[ref] == row
    (made,) = (row["body"] for (kind, _), row in after.items() if kind == "lanerunner.attack")
    assert "K-Bar" in made and "Stealth" in made and f'"name":"{name}"' not in made
    chase = after["rundown.chase", str(thread.id)]["body"]
    assert f"{name} market" in chase and f"{name} Courier" in chase
    left = await log(ann, character="Jin")
    for line in ("K-Bar at Someone and Guard", "(Stealth)", "Someone: Hit", "Guard: Hit"):
        assert line in left


async def test_a_gm_who_leaves_takes_nothing_from_the_table(table):
    gm = table.gm
    await gm.run("counter set", name="Heat", value=2)
    await gm.run("shop stock", item="Lucky coin", price=5, about="From the old country")
    await gm.run("ladder save", name="Docks", rungs="GM's office; B; C; D; E; F")
    await gm.run("pace", deadline=2)
    await gm.run("scene start", title="The docks", game="hardware")
    await gm.run("campaign create", name="GM", at=table.guild.create_text_channel("annex"))
    before = await table.state()
    await gm.forget_me()
    after = await table.state()
    for ref in (ref for ref in before if ref[0] not in ("notice", "campaigns")):
        assert after[ref] == before[ref]
    assert '"title":"GM"' in after["campaigns", "server"]["body"]


async def test_a_note_goes_from_every_again_on_again(crew):
    card = await crew.ann.run("roll", dice="7", note="my birthday")
    for member in (crew.ben, crew.cam, crew.gm, crew.ben, crew.cam):
        card = await member.tap(card, "Again")
    options = {"test": "1d12 tn 6", "note": "my address", "rolls": [9]}
    card = await crew.ann.run("check", **options)
    hidden = (await crew.ann.run("check", **options, visibility="gm")).also[0]
    for _ in range(3):
        card = await crew.gm.tap(card, "Again", [9])
        hidden = (await crew.gm.press(hidden, hidden.button("Again"), [9])).also[0]
    await crew.ben.run("roll", dice="8", note="my birthday too")
    await crew.ann.forget_me()
    left = str(await crew.dump()).replace("my birthday too", "his own")
    assert "his own" in left and "birthday" not in left and "address" not in left


@pytest.mark.parametrize("visibility", ["public", "blind"])
async def test_a_macros_name_goes_when_a_gm_rolled_it(crew, visibility):
    crew.dice.random = random.Random(1)
    await crew.ann.create("Nix", NIX, "hardware")
    await crew.ann.create("Kade", "STR B", "bladerunner")
    for who, roll in (
        ("Jin", "d8 # for mum"),
        ("Jin", "PER + Reason"),
        ("Nix", "AGL"),
        ("Kade", "Force"),
    ):
        await crew.ann.run("macro save", name="Venom", roll=roll, character=who)
        card = await crew.gm.run("macro roll", name="Venom", character=who, visibility=visibility)
        for again in (each for each in (card, *card.also) if "Again" in each.buttons):
            await crew.gm.tap(again, "Again")
    await forget(crew, crew.ann, "Venom", "for mum")


async def test_each_erasure_says_how_long_backups_hold_it(table):
    if not table.env.bot.store.backups:
        assert "ask them how long" in await table.ann.run("data forget-me")
        return
    for days, config in ((7, {}), (1, {"backup_hours": 6, "backup_keep": 3})):
        await table.restart(**config)
        for command in ("data forget-me", "data delete"):
            assert f"for up to {days} day" in await table.gm.run(command)


async def test_a_deleted_character_is_forgotten_where_a_campaigns_file_was_imported(table):
    await table.gm.run("campaign create", name="Neon")
    await table.ann.create("Jin", "BOD 3")
    await table.gm.run("damage", amount=1, character="Jin")
    await table.ann.tap(await table.ann.run("character delete"), "Delete")
    file = await (await table.gm.run("campaign export")).file()
    await table.gm.tap(await table.gm.run("data delete"), "Delete everything")
    assert "Imported" in await table.gm.run("data import", file=("neon.json", file))
    assert "Jin: deleted" in await log(table.gm)
    await forget(table, table.ann, "Jin")
