"""No refusal discards dice that were rolled, since trying again would then be a free reroll."""


async def check(played):
    assert not (played.refused and played.drawn), (played.step, played.answer, played.drawn)
