import { required, type SwitcherService } from '@macaronic/contracts';
import {
  putExampleShard,
  putManifest,
  readManifest,
  readTokenShard,
  type Example,
  type ShardEntry,
} from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { decoderSide, encoderSide } from '@macaronic/transformer';

export const makeTranslationExamples: JobFunction<typeof SwitcherService.method.makeTranslationExamples> = async (
  request,
  context,
) => {
  const { store } = context;
  const tokenizer = required(request.vocabulary?.tokenizer, 'tokenizer');
  const source = await readManifest(store, required(request.pairs?.source, 'source side'), tokenizer);
  const target = await readManifest(store, required(request.pairs?.target, 'target side'), tokenizer);
  const entries: ShardEntry[] = [];
  let tooLong = 0;
  for (const [index, entry] of source.entries.entries()) {
    context.progress({ activity: 'pairing', done: index, total: source.entries.length, unit: 'shards' });
    const targets = await readTokenShard(store, target.entries[index]);
    const examples: Example[] = [];
    (await readTokenShard(store, entry)).forEach((sentence, row) => {
      if (Math.max(sentence.length, targets[row].length) >= request.maxTokens) {
        tooLong++;
        return;
      }
      examples.push({ encoder: encoderSide(sentence), decoder: decoderSide(targets[row], 1) });
      if (request.bothDirections)
        examples.push({ encoder: encoderSide(targets[row]), decoder: decoderSide(sentence, 0) });
    });
    entries.push(await putExampleShard(store, examples, tokenizer));
  }
  return { examples: await putManifest(store, entries, tokenizer), tooLong };
};
