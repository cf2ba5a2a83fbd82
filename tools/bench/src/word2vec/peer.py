"""A worker: skip-gram from a file, which is gensim's fastest mode, with the defaults of `macaronic embed`."""

import json
import os
import sys
import time

from gensim.models import Word2Vec

SETTINGS = dict(sg=1, vector_size=128, window=5, negative=10, sample=1e-4, min_count=5, epochs=10)

for request in sys.stdin:
    text, vectors = json.loads(request)
    start = time.perf_counter()
    Word2Vec(corpus_file=text, workers=len(os.sched_getaffinity(0)), **SETTINGS).wv.save_word2vec_format(vectors)
    print(time.perf_counter() - start, flush=True)
