"""Where one feature meets another."""


async def test_a_counter_that_was_given_away_outlives_its_maker(crew):
    await crew.ann.run("counter set", name="Ammo", value=3, character="Jin")
    await crew.ann.run("character give", name="Jin", member=crew.ben.actor)
    await crew.ann.forget_me()
    assert "Ammo 3 · Jin" in await crew.ben.run("counter list")
