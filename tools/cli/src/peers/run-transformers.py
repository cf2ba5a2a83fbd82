"""Loads an exported folder as a user of transformers would, and answers a list of raw lines, both as JSON."""

import json
import sys

from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

BATCH = 100

folder, beam = sys.argv[1], int(sys.argv[2])
lines = json.load(sys.stdin)
tokenizer = AutoTokenizer.from_pretrained(folder)
model, loading = AutoModelForSeq2SeqLM.from_pretrained(folder, output_loading_info=True)
outputs = []
for start in range(0, len(lines), BATCH):
    batch = tokenizer(lines[start : start + BATCH], padding=True, return_tensors="pt")
    outputs += model.generate(**batch, num_beams=beam).tolist()


def within_limit(line, output):
    """Cuts a translation where macaronic's search stops: at twice the source's tokens plus ten."""
    start_tokens = 1 if model.generation_config.forced_bos_token_id is None else 2
    limit = 2 * len(tokenizer.tokenize(line)) + 10
    return tokenizer.decode(output[: start_tokens + limit], skip_special_tokens=True)


json.dump(
    {
        "model": type(model).__name__,
        "unmatchedWeights": [name for names in loading.values() for name in names],
        "ids": tokenizer(lines)["input_ids"],
        "translations": list(map(within_limit, lines, outputs)),
    },
    sys.stdout,
)
