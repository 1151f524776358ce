"""`launch` for a bot whose jobs leave the interpreter's switch interval as it is."""

import runpy
import sys

from bot.store.jobs import slices

if __name__ == "__main__":
    slices.SWITCH_INTERVAL = sys.getswitchinterval()
    runpy.run_module("tests.wire.launch", run_name="__main__")
