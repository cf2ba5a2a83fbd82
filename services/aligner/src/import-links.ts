import { badInput, type AlignerService } from '@macaronic/contracts';
import { formatLinks, parseLinks } from '@macaronic/corpus';
import { putText } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { AS_TEXT, linesOf, readPairs, zip } from './bitext.ts';

export const importLinks: JobFunction<typeof AlignerService.method.importLinks> = async ({ text, links }, context) => {
  const [name, lines] = linesOf(context.store, links);
  async function* checked(): AsyncIterable<string> {
    let number = 0;
    let misfit: string | undefined;
    // What would mend every line, if anything would.
    let fitFromOne = true;
    let fitSwapped = true;
    for await (const [[source, target], line] of zip(
      ['The text', readPairs(context.store, text, AS_TEXT)],
      [name, lines],
    )) {
      const place = `${name}, line ${++number}`;
      const own = parseLinks(line, place);
      for (const [from, to] of own) {
        fitFromOne &&= from > 0 && to > 0 && from <= source.length && to <= target.length;
        fitSwapped &&= from < target.length && to < source.length;
        if (from < source.length && to < target.length) continue;
        misfit ??= `${place}: the link ${from}-${to} is outside its pair, of ${source.length} and ${target.length} words.`;
      }
      context.progress({ activity: 'checking links', done: number, unit: 'pairs' });
      yield formatLinks(own);
    }
    if (!misfit) return;
    if (fitFromOne) throw badInput(`${misfit} These links count words from 1. Count them from 0.`);
    if (fitSwapped) throw badInput(`${misfit} These links have the target word first. Put the source word first.`);
    throw badInput(`${misfit} Give the very files that were aligned, with their words split by spaces.`);
  }
  return { alignment: { text, links: await putText(context.store, checked()) } };
};
