import asyncio
import sys

import pytest

from bot.store.jobs import slices


async def test_threads_switch_more_often_only_while_a_job_is_working():
    usual = sys.getswitchinterval()
    during = await asyncio.gather(*(slices.in_thread(sys.getswitchinterval) for _ in range(5)))
    assert during == [pytest.approx(slices.SWITCH_INTERVAL, rel=0.01)] * 5
    assert sys.getswitchinterval() == pytest.approx(usual, rel=0.01)
