import { forwardOf, badInput, required, reverse, type SwitcherService } from '@macaronic/contracts';
import {
  putExampleShard,
  putManifest,
  readManifest,
  readTokenShard,
  type Example,
  type ShardEntry,
} from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { languagesOf } from '@macaronic/subword';
import { decoderSide, encoderSide } from '@macaronic/transformer';

/** Turns each sentence pair into one example for each of the requested target languages. */
export const makeTranslationExamples: JobFunction<typeof SwitcherService.method.makeTranslationExamples> = async (
  request,
  context,
) => {
  const { store } = context;
  const tokenizer = required(request.vocabulary?.tokenizer, 'tokenizer');
  if (request.into.some((language) => language > 1)) throw badInput('A language is 0 or 1.');
  const languages = languagesOf(request.vocabulary?.preparation ?? []);
  const forward = forwardOf(languages);
  const directions = request.into.map((id) => (languages[id] === forward.to ? forward : reverse(forward)));
  const entries: ShardEntry[] = [];
  let tooLong = 0;
  for (const pairs of request.pairs) {
    const source = await readManifest(store, required(pairs.source, 'source side'), tokenizer);
    const target = await readManifest(store, required(pairs.target, 'target side'), tokenizer);
    for (const [index, entry] of source.entries.entries()) {
      context.progress({ activity: 'pairing', done: entries.length, unit: 'shards' });
      const targets = await readTokenShard(store, target.entries[index]);
      const all = (await readTokenShard(store, entry)).map(
        (sentence, row) =>
          new Map([
            [forward.from, sentence],
            [forward.to, targets[row]],
          ]),
      );
      const fitting = all.filter((pair) => [...pair.values()].every(({ length }) => length < request.maxTokens));
      tooLong += all.length - fitting.length;
      const examples = fitting.flatMap((pair) =>
        directions.map(({ from, to }): Example => ({
          encoder: encoderSide(pair.get(from)!),
          decoder: decoderSide(pair.get(to)!, languages.indexOf(to)),
        })),
      );
      entries.push(await putExampleShard(store, examples, tokenizer));
    }
  }
  return { examples: await putManifest(store, entries, tokenizer), tooLong };
};
