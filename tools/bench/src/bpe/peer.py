"""A worker: it learns a vocabulary, or encodes with the last one, on all cores."""

import io
import os
import sys
import time

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

text, size = sys.argv[1:]
with open(text, encoding="utf-8") as file:
    lines = [line.rstrip("\n") for line in file]
threads = len(os.sched_getaffinity(0))
SETTINGS = dict(model_type="bpe", vocab_size=int(size), byte_fallback=True, num_threads=threads, minloglevel=2)

for request in sys.stdin:
    start = time.perf_counter()
    if request == "learn\n":
        model = io.BytesIO()
        SentencePieceTrainer.train(input=text, model_writer=model, **SETTINGS)
        processor = SentencePieceProcessor(model_proto=model.getvalue())
    else:
        processor.encode(lines, num_threads=threads)
    print(time.perf_counter() - start, flush=True)
