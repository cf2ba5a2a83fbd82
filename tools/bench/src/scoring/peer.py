"""A worker: sacreBLEU's paired bootstrap."""

import json
import sys
import time

from sacrebleu.metrics import BLEU
from sacrebleu.significance import PairedTest

with open(sys.argv[1], encoding="utf-8") as file:
    texts = json.load(file)
systems = [(name, texts[name]) for name in ("baseline", "hypotheses")]

for _ in sys.stdin:
    start = time.perf_counter()
    metric = BLEU(references=texts["references"])
    PairedTest(systems, {"BLEU": metric}, references=None, test_type="bs", n_samples=1000)()
    seconds = time.perf_counter() - start
    # It remembers tokenised lines, which a single run would gain nothing from.
    metric.tokenizer.__call__.cache_clear()
    metric.tokenizer._post_tokenizer.__call__.cache_clear()
    print(seconds, flush=True)
