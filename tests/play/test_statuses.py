"""Each status: gaining it, what it does, and each way that it ends."""

import pytest

BODY, MIND = "BOD + Space Operations", "INT + Space Operations"


async def give(crew, status, **options):
    return await crew.gm.run("status add", status=status, **{"character": "Jin"} | options)


async def has(crew, words):
    return words in await crew.ann.sheet()


async def target(crew, test, **options):
    card = await crew.ann.run("check", test=test, rolls=[11] * 3, **options)
    return int(card.text.split("TN ")[1].split(":")[0])


async def recover(crew, status, way, rolls):
    """Okoro attempts one of Jin's recoveries, with three dice of Intellect."""
    offer = await crew.ben.run("status recover", status=status, character="Jin")
    card = await crew.ben.pick(offer, way)
    await crew.ben.tap(card, "INT", rolls)
    if "Close" in card.buttons:
        await crew.ann.tap(card, "Close")
    return card


CURES = [
    ("Impaired BOD 2", "impaired", ["Medicine (First Aid) −2 [2]"], None),
    ("Injured DEX", "injured", ["Medicine (Surgery) −6 [6]"], None),
    ("Bleeding 3", "bleeding", ["Medicine (First Aid) −3 [1]"], None),
    ("Stunned 2", "stunned", ["Medicine (First Aid) −2 [1]"], "Stunned 1"),
    ("Fear 1", "fear", ["Medicine (Therapy) −2 [2]", "Cooperation (Leadership) −2 [2]"], None),
    ("Fear 2", "fear", ["Medicine (Therapy) −4 [2]"], "Fear 1"),
    ("Fear 3", "fear", ["Medicine (Therapy) −6 [2]"], "Fear 1"),
    *(
        (
            name,
            name.lower(),
            [
                f"{way} −2 [4 collective]"
                for way in ("Medicine (Therapy)", "Cooperation (Leadership)")
            ],
            None,
        )
        for name in ("Panicked", "Enraged")
    ),
    (
        "Distracted 2",
        "distracted",
        ["Physical Mastery (Resilience) −2 [2]", "Cooperation (Leadership) −2 [2]"],
        None,
    ),
]


@pytest.mark.parametrize(("label", "status", "ways", "left"), CURES, ids=[c[0] for c in CURES])
async def test_recovery_offers_the_books_checks_and_applies_them(crew, label, status, ways, left):
    for way in ways:
        await crew.ann.run("character set", stats=label)
        offer = await crew.ann.run("status recover", status=status)
        assert [button for button in offer.buttons if "[" in button] == ways
        await recover(crew, status, way, [11, 11, 11])
        assert await has(crew, label)
        await recover(crew, status, way, [1, 1, 1])
        assert await has(crew, left) if left else not await has(crew, status.title())


async def test_the_scenes_end_ends_just_what_the_book_says(crew):
    lasting = [
        "Injured DEX",
        "Bleeding 1",
        "Restrained 1",
        "Suffocation 1",
        "Exhaustion 1",
        "Stunned 1",
    ]
    passing = ["Impaired BOD 1", "Fear 1", "Panicked", "Distracted 1", "Inspired 1"]
    await crew.ann.run("character set", stats=", ".join(lasting + passing))
    await crew.ben.run("character set", stats="Enraged, Fear 2")
    await give(crew, "afflicted", level=1)
    await crew.ben.run("scene add")
    await crew.gm.run("scene end")
    jin, okoro = await crew.ann.sheet(), await crew.ben.sheet()
    assert [label for label in lasting + passing if label in jin] == lasting and "Afflicted" in jin
    assert "Fear 2" in okoro and "Enraged" not in okoro


@pytest.mark.parametrize("status", ["impaired", "injured"])
async def test_impaired_and_injured_cut_the_pool_but_not_its_cyberware(crew, status):
    await crew.ann.run("character set", stats="Cyberware BOD 1")
    await crew.gm.tap(await give(crew, status), "BOD")
    card = await crew.ann.run("check", test=BODY, rolls=[2, 2])
    assert f"{status.title()} BOD" in card and "2 dice" in card
    assert await has(crew, "Vitality 5/5")
    await crew.ann.run("status remove", status=status)
    assert "4 dice" in await crew.ann.run("check", test=BODY, rolls=[2] * 4)


async def test_impairments_given_by_hand_mark_the_track_and_first_aid_clears_a_mark(crew):
    await give(crew, "impaired", attribute="bod")
    await give(crew, "impaired", attribute="per")
    assert await has(crew, "track 2/3")
    await recover(crew, "impaired", "Impaired PER 1", [1, 11, 11])
    assert await has(crew, "track 1/3") and await has(crew, "Impaired BOD 1")


async def test_bleeding_asks_for_its_level_adds_up_and_ignores_armour(crew):
    await crew.gm.tap(await give(crew, "bleeding"), "1")
    second = await give(crew, "bleeding", level=2)
    assert second.title == "Bleeding 3" and "costs 3 Vitality" in second
    assert "Vitality 2/5" in await crew.gm.run("scene round")


async def test_afflicted_meets_armour_and_is_separate_by_type_and_location(crew):
    await give(crew, "afflicted", level=3, type="thermal")
    await crew.gm.tap(await give(crew, "afflicted", type="stress", location="head"), "2")
    report = await crew.gm.run("scene round")
    assert "Vitality 4/5" in report and "Willpower 3/5" in report
    way = "Afflicted 3 thermal torso: Survival (Self-Sufficiency) −6 [6]"
    await recover(crew, "afflicted", way, [1, 1, 1])
    assert not await has(crew, "thermal") and await has(crew, "Afflicted 2 stress head")


async def test_restrained_hinders_physical_checks_until_free(crew):
    await give(crew, "restrained", level=2)
    await give(crew, "restrained", level=1)
    assert (await target(crew, BODY), await target(crew, MIND)) == (5, 7)
    await crew.ann.tap(await crew.ann.run("status recover"), "Got free")
    assert await target(crew, BODY) == 7


async def test_distracted_hinders_mental_checks_and_penalties_add(crew):
    await give(crew, "distracted", level=2)
    assert (await target(crew, BODY), await target(crew, MIND)) == (7, 5)
    await give(crew, "stunned", level=1, rolls=[9, 9, 9])
    assert (await target(crew, BODY), await target(crew, MIND)) == (6, 4)


async def test_suffocation_counts_up_to_body_and_down_again(crew):
    await give(crew, "suffocation")
    for level in (1, 2, 3):
        report = await crew.gm.run("scene round")
        assert f"Suffocation {level}" in report and ("unconscious" in report) == (level == 3)
    await crew.gm.run("scene end")
    assert await has(crew, "Unconscious")
    await crew.ben.tap(await crew.ben.run("status recover", character="Jin"), "Can breathe")
    assert "awake" in await crew.gm.run("scene round")
    await crew.gm.run("scene round")
    assert "Suffocation 1 ends" in await crew.gm.run("scene round")


async def test_example_2(crew):
    await give(crew, "exhaustion", level=1)
    test, rolls = "Dexterity + Infiltration (Stealth)", [1, 4, 9, 12, 2, 3]
    card = await crew.ann.run("opposed", test=test, against="2d12 tn 5", rolls=rolls)
    mine = card.also[0]
    assert "Exhaustion 1 forced 4 → 12" in mine
    await crew.ann.tap(mine, "12", [8])
    assert "4 → 12 → 8" in mine and card.title == "No progress · 2 against 2"


async def test_exhaustion_falls_by_whole_eights_of_rest(crew):
    await give(crew, "exhaustion", level=2)
    await give(crew, "exhaustion", level=2)
    assert "Nothing changes" in await crew.gm.run("scene rest", hours=7)
    assert "falls to 2" in await crew.gm.run("scene rest", hours=23)
    await crew.ann.tap(await crew.ann.run("status recover"), "Rested 8 hours")
    assert "Exhaustion 1 ends" in await crew.ann.run("scene rest", hours=8, character="Jin")


async def test_stunned_is_a_real_check_that_applies_when_final(crew):
    await crew.ann.run("character set", stats="Physical Mastery 6 (Resilience)")
    card = await give(crew, "stunned", level=2, rolls=[5, 6, 7])
    assert "TN 4" in card and not await has(crew, "Stunned")
    await crew.ann.tap(card, "5", [4])
    assert "Shakes off" in card and not await has(crew, "Stunned")
    card = await give(crew, "stunned", level=2, duration="2 rounds", rolls=[5, 6, 7])
    await crew.ann.tap(card, "Keep")
    levels = []
    for _ in range(4):
        await crew.gm.run("scene round")
        levels.append(7 - await target(crew, MIND))
    assert levels == [2, 1, 1, 0]


async def test_a_duration_in_words_is_counted_down_by_hand(crew):
    await crew.gm.tap(await give(crew, "stunned", duration="an hour: or so"), "1", [9, 9, 9])
    await crew.gm.run("scene round")
    assert await has(crew, "Stunned 1 (an hour: or so)")
    await crew.gm.tap(await crew.gm.run("status recover", character="Jin"), "Duration passed")
    assert not await has(crew, "Stunned")


async def test_fear_impairs_without_marking_the_track_and_brings_one_panic_check(crew):
    await give(crew, "inspired", level=2)
    card = await give(crew, "fear", level=1)
    assert "Inspired 2 ends" in card and not card.also
    assert "Fear 1 cuts it to 1" in await crew.ann.run("check", test="PRE + Reason", rolls=[5])
    (panic,) = (await give(crew, "fear", level=2, rolls=[5, 5, 5])).also
    assert "Panic Check" in panic and await has(crew, "Panicked") and not await has(crew, "track")
    assert "1 die" in await crew.ann.run("check", test="REF + Reason", rolls=[5])
    assert not (await give(crew, "fear", level=2)).also


@pytest.mark.parametrize(
    ("rule", "choice", "offered"),
    [
        ("enraged-or-panicked", "Enraged", 2),
        ("enraged-or-panicked", "Panicked", 2),
        ("may-stay-calm", "Stay calm", 3),
    ],
)
async def test_a_passed_panic_check_offers_the_choice(crew, rule, choice, offered):
    await crew.gm.run("settings", rule="panic-success", value=rule)
    await crew.ann.run("character set", stats="Physical Mastery 7")
    await crew.ann.run("scene add")
    before = await crew.state()
    (panic,) = (await give(crew, "fear", level=3, rolls=[3, 4, 5])).also
    assert "TN 3" in panic and panic.buttons[:-1] == ["Enraged", "Panicked", "Stay calm"][:offered]
    await crew.ann.tap(panic, choice)
    assert [name for name in ("Enraged", "Panicked") if await has(crew, name)] == [choice][
        : 3 - offered
    ]
    await crew.gm.run("undo")
    assert await crew.state() == before


@pytest.mark.parametrize(
    ("status", "spared", "other"),
    [("panicked", "escape", "attack"), ("enraged", "attack", "escape")],
)
async def test_panicked_and_enraged_spare_one_sort_of_roll(crew, status, spared, other):
    await give(crew, "enraged" if status == "panicked" else "panicked")
    assert "ends" in await give(crew, status)
    assert [await target(crew, BODY, intent=i) for i in (spared, other)] == [7, 5]
    card = await crew.ann.run("check", test=BODY, rolls=[6, 7, 8])
    await crew.ann.tap(card, f"It's the {spared}")
    assert card.title == "Success · 2 successes"


async def test_inspiration_rerolls_dice_or_restores_willpower(crew):
    await crew.ben.run("status add", status="inspired", level=3, character="Jin")
    card = await crew.ann.run("check", test="PRE + Reason", rerolls=1, rolls=[5, 6])
    await crew.ann.tap(card, "5", [7])
    assert await has(crew, "3 tokens")
    await crew.ann.tap(card, "6", [8])
    assert "stays as it is" in await give(crew, "inspired", level=3)
    assert (await crew.ann.tap(await crew.ann.sheet(), "Token")).refuses("already full")
    await crew.ann.run("damage", amount=1, type="stress")
    sheet = await crew.ann.sheet()
    await crew.ann.tap(sheet, "Token")
    assert "Willpower 5/5" in sheet and "1 token" in sheet
    await crew.ann.tap(card, "7", [1])
    assert "Again" in card.buttons and not await has(crew, "Inspired")
    await give(crew, "inspired", level=1)
    assert (await give(crew, "inspired", level=2)).title == "Inspired 2 (2 tokens)"
    assert "Inspired 2 ends" in await give(crew, "panicked")


async def test_statuses_reach_every_kind_of_check(crew):
    await crew.ann.run("character set", stats="Distracted 2, Bleeding 1")
    cards = [
        await crew.ann.tap(await crew.gm.run("call", test=MIND), "Roll", [9] * 3),
        await crew.ann.tap(await crew.gm.run("collective", test=MIND), "Roll", [9] * 3),
        (await crew.ann.run("opposed", test=MIND, rolls=[9] * 3)).also[0],
    ]
    attempt = await crew.ann.tap(
        await crew.ann.run("status recover", status="bleeding"), "Medicine"
    )
    cards.append(await crew.ann.tap(attempt, "INT", [9] * 3))
    assert all("Distracted 2 −2" in card for card in cards)


async def test_a_gm_waives_a_status_before_or_after_the_roll(crew):
    await crew.ann.run("character set", stats="Impaired BOD 1, Exhaustion 1")
    card = await crew.gm.run("check", test=BODY, character="Jin", waive="impaired", rolls=[9] * 3)
    assert "Impaired BOD 1 is waived" in card
    card = await crew.ann.run("check", test=BODY, rolls=[2, 9])
    await crew.gm.pick(await crew.gm.tap(card, "Adjust"), "Exhaustion")
    await crew.gm.pick(await crew.gm.tap(card, "Adjust"), "Impaired", [3, 4])
    assert card.title == "Success · 3 successes"


async def test_adjust_takes_back_what_hung_on_a_roll_unless_something_stands_in_the_way(crew):
    await give(crew, "bleeding", level=2)
    card = await recover(crew, "bleeding", "Medicine", [7, 9, 9])
    assert not await has(crew, "Bleeding")
    await crew.gm.pick(await crew.gm.tap(card, "Adjust"), "TN 5")
    assert "Failure" in card and await has(crew, "Bleeding 2")
    await crew.gm.pick(await crew.gm.tap(card, "Adjust"), "TN 8")
    await crew.gm.run("damage", amount=3, character="Jin")
    refused = await crew.gm.pick(await crew.gm.tap(card, "Adjust"), "TN 5")
    assert refused.refuses("3 physical damage") and not await has(crew, "Bleeding")


async def test_adjust_reopens_a_collective_recovery(crew):
    await give(crew, "enraged")
    card = await recover(crew, "enraged", "Medicine (Therapy) −2 [4 collective]", [1, 7, 7])
    await crew.gm.pick(await crew.gm.tap(crew.latest("Okoro · Intellect"), "Adjust"), "TN 6")
    assert await has(crew, "Enraged") and "Close" in card.buttons


async def test_status_refusals(crew):
    assert (await give(crew, "fear", level=4)).refuses("1 to 3")
    assert (await give(crew, "bleeding", level=1000)).refuses("1 to 99")
    assert (await give(crew, "panicked", level=2)).refuses("no level")
    assert (await give(crew, "bleeding", level=1, attribute="bod")).refuses("no Attribute")
    assert (await give(crew, "bleeding", level=1, duration="2")).refuses("no duration")
    assert (await crew.ann.run("status recover", status="fear")).refuses("no status")
    await give(crew, "bleeding", level=1)
    assert (await crew.ben.run("status remove", status="bleeding", character="Jin")).refuses(
        "not yours"
    )
    assert "costs 1 Vitality" in await crew.ben.run("status list", character="Jin")


async def test_any_recovery_can_be_collective(crew):
    await give(crew, "injured", attribute="bod")
    offer = await crew.ben.run("status recover", status="injured", character="Jin")
    card = await crew.ben.pick(offer, "Together: Medicine (Surgery)")
    await crew.ben.tap(card, "INT", [1, 1, 9])
    await crew.ann.tap(card, "INT", [1, 9, 9])
    assert card.title == "Success · 6/6 successes" and not await has(crew, "Injured")


async def test_a_recovery_does_not_cure_what_has_since_grown_worse(crew):
    await give(crew, "bleeding", level=1)
    card = await crew.ben.tap(await crew.ben.run("status recover", character="Jin"), "Medicine")
    await crew.ben.tap(card, "INT", [9, 9, 9])
    await give(crew, "bleeding", level=5)
    await crew.gm.pick(await crew.gm.tap(card, "Adjust"), "TN 9")
    assert "Bleeding 6 by now" in card and await has(crew, "Bleeding 6")


@pytest.mark.parametrize(
    ("stats", "way", "who", "allowed"),
    [
        ("Restrained 1", "Got free", "ben", True),
        ("Suffocation 1", "Can breathe", "ben", True),
        ("Suffocation 1, Breathing", "Cannot breathe", "ben", False),
        ("Exhaustion 1", "Rested", "ben", False),
        ("Exhaustion 1", "Rested", "ann", True),
        ("Stunned 1", "Duration passed", "ben", False),
    ],
)
async def test_who_may_take_a_way_out_that_needs_no_check(crew, stats, way, who, allowed):
    for name in ("Jin", "Guard"):
        await crew.gm.run("character set", name=name, stats=stats)
        offer = await crew.gm.run("status recover", character=name)
        answer = await getattr(crew, who).tap(offer, way)
        assert answer.private != (allowed and name == "Jin")


async def test_a_kept_roll_can_no_longer_be_marked(crew):
    await give(crew, "enraged")
    card = await crew.ann.run("check", test=BODY, rerolls=1, rolls=[7, 9, 9])
    mark = card.button("It's the attack")
    await crew.ann.tap(card, "Keep")
    await crew.ann.press(card, mark)
    assert card.title == "Failure · 0 successes" and card.buttons == ["Again", "Adjust"]


@pytest.mark.parametrize("way", ["mark", "TN 7", "Enraged"])
async def test_exhaustion_reaches_dice_that_succeed_once_the_tn_rises(crew, way):
    await crew.ann.run("character set", stats="Enraged, Exhaustion 2")
    card = await crew.ann.run("check", test=BODY, rolls=[6, 2, 7, 3])
    if way == "mark":
        await crew.ann.tap(card, "It's the attack", [10])
    else:
        await crew.gm.pick(await crew.gm.tap(card, "Adjust"), way, [10])
    assert "forced 6 → 10, 2 → 3" in card and card.title == "Success · 2 successes"


async def test_the_choice_after_a_panic_check_lapses_with_the_scene(crew):
    card = (await give(crew, "fear", level=2, rolls=[1, 9, 9])).also[0]
    enraged = card.button("Enraged")
    await crew.gm.run("scene end")
    await crew.gm.run("scene start")
    await crew.ann.press(card, enraged)
    assert "scene has ended" in card and not await has(crew, "Enraged")


async def test_fear_3_brings_a_second_panic_check(crew):
    await give(crew, "fear", level=2, rolls=[9, 9, 9])
    assert "(Resilience) −4" in (await give(crew, "fear", level=3, rolls=[9, 9, 9])).also[0]


@pytest.mark.parametrize(("stats", "rounds"), [("Impaired BOD 1", 1), ("Cyberware BOD 1", 4)])
async def test_suffocation_is_measured_against_the_body_dice(crew, stats, rounds):
    await crew.ann.run("character set", stats=stats)
    await give(crew, "suffocation")
    ticks = ["unconscious" in await crew.gm.run("scene round") for _ in range(rounds)]
    assert ticks == [False] * (rounds - 1) + [True]


async def test_a_round_ticks_in_order(crew):
    await crew.ann.run("character set", stats="Stunned 1, Suffocation 1")
    await give(crew, "afflicted", level=3)
    await give(crew, "bleeding", level=1)
    text = (await crew.gm.run("scene round")).text
    places = [text.index(name) for name in ("Bleeding", "Afflicted", "Suffocation", "Stunned")]
    assert places == sorted(places)


async def test_a_recovery_that_could_still_be_rerolled_says_that_it_has_not_applied(crew):
    await crew.ben.run("character set", stats="Medicine (First Aid)")
    await give(crew, "bleeding", level=1)
    card = await recover(crew, "bleeding", "Medicine", [1, 9, 9])
    assert "Nothing applies until" in card and await has(crew, "Bleeding")
    assert "Bleeding 1 ends" in await crew.ben.tap(card, "Keep") and "Nothing applies" not in card


async def test_what_is_left_open_in_one_scene_does_not_apply_in_the_next(crew):
    await crew.ann.run("character set", stats="Physical Mastery (Resilience), Bleeding 1")
    stun = await give(crew, "stunned", level=1, rolls=[9, 9, 9])
    (panic,) = (await give(crew, "fear", level=2, rolls=[9, 9, 9])).also
    group = await crew.ben.pick(await crew.ann.run("status recover", status="bleeding"), "Together")
    keeps = [(card, card.button("Keep")) for card in (stun, panic)]
    await crew.gm.run("scene end")
    await crew.gm.run("scene start")
    before = (await crew.ann.sheet()).text
    assert (await crew.ben.tap(group, "INT")).refuses("closed") and group.title == "No result"
    assert not (stun.buttons or panic.buttons or group.buttons)
    for card, keep in keeps:
        await crew.ann.press(card, keep)
    assert all("scene has ended" in card for card in (stun, panic, group))
    assert (await crew.ann.sheet()).text == before
    assert (await crew.gm.pick(await crew.gm.tap(stun, "Adjust"), "TN 9")).refuses("has ended")


async def test_the_choice_after_a_panic_check_goes_with_the_fear(crew):
    (card,) = (await give(crew, "fear", level=2, rolls=[1, 9, 9])).also
    await crew.ann.run("status remove", status="fear")
    assert "Fear has eased" in await crew.ann.tap(card, "Enraged")
    assert not await has(crew, "Enraged")


async def test_a_double_press_on_a_question_or_a_recovery_acts_once(crew):
    for status, answer in (("bleeding", "2"), ("impaired", "DEX")):
        question = await give(crew, status)
        button = question.button(answer)
        await crew.gm.press(question, button)
        assert (await crew.gm.press(question, button)).refuses()
    assert await has(crew, "Bleeding 2, Impaired DEX 1")
    offer = await crew.ann.run("status recover", status="bleeding")
    assert not (await crew.ben.tap(offer, "Medicine")).private
    assert (await crew.ben.tap(offer, "Medicine")).refuses()
    assert not (await crew.ann.tap(offer, "Medicine")).private
