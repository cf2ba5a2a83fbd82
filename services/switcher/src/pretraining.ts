import { required, type SwitcherService } from '@macaronic/contracts';
import { putExampleShard } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { loadTokenizer } from '@macaronic/subword';
import { makeExamples } from './material.ts';

type Jobs = typeof SwitcherService.method;

/** Enough for a preview's examples, however long its sentences are. */
const PREVIEW_TOKENS_EACH = 256;

export const makePretrainingShard: JobFunction<Jobs['makePretrainingShard']> = async (request, { store }) => {
  const material = required(request.material, 'material');
  const made = await makeExamples(store, material, request.index, request.tokens);
  const examples = made.examples.map(({ example }) => example);
  const entry = await putExampleShard(store, examples, required(material.vocabulary?.tokenizer, 'tokenizer'));
  return { entry, tooLong: made.tooLong };
};

export const preview: JobFunction<Jobs['preview']> = async (request, { store }) => {
  const material = required(request.material, 'material');
  const tokenizer = await loadTokenizer(store, required(material.vocabulary, 'vocabulary'));
  const { examples } = await makeExamples(store, material, 0, Math.max(1, request.examples) * PREVIEW_TOKENS_EACH);
  const stride = Math.max(1, examples.length / request.examples);
  const spread = Array.from(
    { length: Math.min(request.examples, examples.length) },
    (_, n) => examples[Math.floor(n * stride)],
  );
  return {
    examples: spread.map(({ sentence, example: { encoder, decoder } }) => ({
      language: decoder.language,
      original: tokenizer.decode(sentence),
      input: Array.from(encoder.ids)
        .slice(0, -1)
        .map((id) => ({ text: tokenizer.token(id), switched: !sentence.includes(id) })),
      target: tokenizer.decode(Array.from(decoder.targets)),
    })),
  };
};
