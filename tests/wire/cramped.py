"""`launch`, on a disk that takes only small files."""

import resource
import runpy

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, resource.RLIM_INFINITY))
    runpy.run_module("tests.wire.launch", run_name="__main__")
