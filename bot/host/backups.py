"""Makes backups on their schedule, and deletes old copies."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor

from bot.errors import SetupError
from bot.store import metrics
from bot.store.maintenance.backup import Backups

log = logging.getLogger(__name__)

# How often the files are looked at, which is also how soon a failure is tried again.
LOOK_EVERY = 15 * 60


async def keep_backups(backups: Backups) -> None:
    """Backs up on schedule, which it reads from the files, so a restart does not shift it."""
    thread, loop = ThreadPoolExecutor(1, "backup"), asyncio.get_running_loop()
    due = min(backups.latest(), time.time()) + backups.seconds
    while True:
        try:
            if backups.scheduled and time.time() >= due:
                log.info("Backed up to %s", await loop.run_in_executor(thread, backups.make))
                due = time.time() + backups.seconds
            await loop.run_in_executor(thread, backups.expire_upgrade_copies)
        except (SetupError, OSError) as error:
            metrics.counts["error.backup"] += 1
            log.error("The scheduled backup failed, and older ones are kept. %s", error)
        left = due - time.time()
        await asyncio.sleep(min(LOOK_EVERY, left if left > 0 else backups.seconds))
