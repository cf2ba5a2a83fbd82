import { Readable } from 'node:stream';
import type { AlignerService } from '@macaronic/contracts';
import { formatPhrasePair } from '@macaronic/corpus';
import type { JobFunction } from '@macaronic/jobs';
import { AS_TEXT, readLinkedPairs } from './bitext.ts';
import { PhraseCounts } from './phrase-counts.ts';
import { consistentPhrases } from './phrases.ts';

const CHUNK_LENGTH = 2 ** 16;

export const extractPhrases: JobFunction<typeof AlignerService.method.extractPhrases> = async (
  { alignment },
  context,
) => {
  const counts = new PhraseCounts();
  let done = 0;
  for await (const [[source, target], links] of readLinkedPairs(context.store, alignment, AS_TEXT)) {
    counts.add(source, target, consistentPhrases(links, source.length, target.length));
    context.progress({ activity: 'extracting', done: ++done, total: alignment?.links?.sentences, unit: 'pairs' });
  }

  let pairs = 0;
  function* chunks(): Iterable<Uint8Array> {
    let pending = '';
    for (const pair of counts.table()) {
      pairs++;
      pending += `${formatPhrasePair(pair)}\n`;
      if (pending.length < CHUNK_LENGTH) continue;
      yield Buffer.from(pending);
      pending = '';
    }
    yield Buffer.from(pending);
  }
  const content = await context.store.put(Readable.from(chunks()));
  return { content, pairs };
};
