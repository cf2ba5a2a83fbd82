"""A worker: it translates a file in batches of like length, and stops at our limit on a translation's length."""

import sys
import time

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, logging

logging.set_verbosity_error()
logging.disable_progress_bar()
folder, text = sys.argv[1:]
with open(text, encoding="utf-8") as file:
    lines = [line.rstrip("\n") for line in file]
tokenizer = AutoTokenizer.from_pretrained(folder)
models = {name: AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=name) for name in ("float32", "bfloat16")}

for request in sys.stdin:
    beam, name, size = request.split()
    start = time.perf_counter()
    sources = sorted(tokenizer(lines)["input_ids"], key=len)
    for first in range(0, len(sources), int(size)):
        batch = tokenizer.pad({"input_ids": sources[first : first + int(size)]}, return_tensors="pt")
        with torch.inference_mode():
            limit = 2 * batch["input_ids"].shape[1] + 8
            written = models[name].generate(**batch, num_beams=int(beam), max_new_tokens=limit)
        tokenizer.batch_decode(written, skip_special_tokens=True)
    print(time.perf_counter() - start, flush=True)
