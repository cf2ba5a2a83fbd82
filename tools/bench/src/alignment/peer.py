"""A worker: eflomal aligns two files in both directions, with the settings that it is given."""

import json
import sys
import time

import eflomal

source, target, forward, reverse = sys.argv[1:]

for request in sys.stdin:
    start = time.perf_counter()
    with open(source, encoding="utf-8") as sources, open(target, encoding="utf-8") as targets:
        eflomal.Aligner(**json.loads(request)).align(sources, targets, forward, reverse)
    print(time.perf_counter() - start, flush=True)
