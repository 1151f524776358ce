"""`launch` for a bot that prints its counters on SIGUSR1, without a monitor's memory."""

import json
import runpy
import signal

from bot.store import metrics

if __name__ == "__main__":
    signal.signal(
        signal.SIGUSR1, lambda *_: print(f"counts {json.dumps(metrics.counts)}", flush=True)
    )
    runpy.run_module("tests.wire.launch", run_name="__main__")
