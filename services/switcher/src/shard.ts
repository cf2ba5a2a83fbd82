import { required, type SwitcherService } from '@macaronic/contracts';
import { putExampleShard } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { makeExamples } from './material.ts';

export const makeShard: JobFunction<typeof SwitcherService.method.makeShard> = async (request, { store }) => {
  const material = required(request.material, 'material');
  const made = await makeExamples(store, material, request.index, request.tokens);
  const examples = made.examples.map(({ example }) => example);
  const entry = await putExampleShard(store, examples, required(material.vocabulary?.tokenizer, 'tokenizer'));
  return { entry, tooLong: made.tooLong };
};
