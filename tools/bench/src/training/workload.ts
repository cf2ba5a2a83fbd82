import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { readLines, type Example } from '@macaronic/formats';
import { architectureOf } from '@macaronic/pipeline';
import { Random } from '@macaronic/random';
import { learnTokenizer, Tokenizer } from '@macaronic/subword';
import { batchByLength, decoderSide, encoderSide, exampleLength } from '@macaronic/transformer';

const BATCH_TOKENS = 2048;
const VOCABULARY = 8000;

/** What both contestants train: the same model, settings and batches. */
export interface Workload {
  readonly sizes: ReturnType<typeof architectureOf>;
  readonly vocabulary: number;
  readonly dropout: number;
  readonly labelSmoothing: number;
  readonly batches: Example[][];
}

/** A random few of the batches that fine-tuning would make of Multi30k's training pairs. */
export async function multi30kWorkload(data: string, batchCount: number): Promise<Workload> {
  const sides: string[][] = [];
  for (const name of ['train.en.gz', 'train.de.gz']) {
    const lines: string[] = [];
    for await (const line of readLines(createReadStream(join(data, 'multi30k', name)), name)) lines.push(line);
    sides.push(lines);
  }
  const tokenizer = Tokenizer.fromJson(await learnTokenizer(sides, { size: VOCABULARY, lowercase: true }));
  const examples = sides[0].map((source, line): Example => ({
    encoder: encoderSide(tokenizer.encode(source)),
    decoder: decoderSide(tokenizer.encode(sides[1][line]), 1),
  }));
  const batches = new Random(1).shuffle(batchByLength(examples, exampleLength, BATCH_TOKENS)).slice(0, batchCount);
  return { sizes: architectureOf('tiny'), vocabulary: tokenizer.size, dropout: 0.3, labelSmoothing: 0.1, batches };
}
