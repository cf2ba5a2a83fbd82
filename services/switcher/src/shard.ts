import { required, type SwitcherService } from '@macaronic/contracts';
import { putExampleShard } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { makeExamples } from './examples.ts';

/** Makes and stores one shard of an objective's examples. */
export const makeShard: JobFunction<typeof SwitcherService.method.makeShard> = async (request, { store }) => {
  const inputs = required(request.material, 'material');
  const shard = await makeExamples(store, inputs, request.index, request.tokens);
  const examples = shard.examples.map(({ example }) => example);
  const entry = await putExampleShard(store, examples, required(inputs.vocabulary?.tokenizer, 'tokenizer'));
  return { entry, tooLong: shard.tooLong };
};
