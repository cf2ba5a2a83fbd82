"""A worker: JoeyNMT learns from raw text until it has a BLEU or is out of time. Its validations are not timed."""

import json
import os
import sys
import time
from pathlib import Path

start = time.process_time()
import sentencepiece
from joeynmt import training
from joeynmt.config import load_config

SUBWORDS = 4000
config = load_config(Path(__file__).resolve().with_name("joeynmt.yaml"))
os.chdir(sys.argv[1])
wanted = json.loads(input())
untimed = 0
validate = training.TrainManager._validate


def validate_and_stop(trainer, valid_data):
    global untimed
    before = time.process_time()
    seconds = before - start - untimed
    validate(trainer, valid_data)
    untimed += time.process_time() - before
    bleu = trainer.stats.best_ckpt_score
    print(f"JoeyNMT has {bleu:.1f} BLEU after {trainer.stats.steps} steps and {seconds:.0f} s.", file=sys.stderr)
    if bleu >= wanted["bleu"] or seconds >= wanted["seconds"]:
        print(seconds, flush=True)
        sys.exit()


sentencepiece.SentencePieceTrainer.train(
    input="train.hsb,train.de", model_prefix="subwords", model_type="bpe", vocab_size=SUBWORDS, minloglevel=2
)
pieces = sentencepiece.SentencePieceProcessor("subwords.model").id_to_piece(list(range(SUBWORDS)))
Path("subwords.txt").write_text("\n".join(pieces), encoding="utf-8")
Path(config["model_dir"]).mkdir()
training.TrainManager._validate = validate_and_stop
training.train(rank=0, world_size=1, cfg=config, skip_test=True)
