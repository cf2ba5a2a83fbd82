import { badInput, LexiconUnit, required, type AlignerService } from '@macaronic/contracts';
import { putLexicon, type Lexicon } from '@macaronic/formats';
import { readPhraseTable, type PhrasePair } from '@macaronic/corpus';
import type { JobFunction } from '@macaronic/jobs';
import { MAX_PHRASE_PAIRS, rankOf, survivors } from './phrase-counts.ts';
import { MAX_PHRASE_WORDS } from './phrases.ts';

export const indexPhrases: JobFunction<typeof AlignerService.method.indexPhrases> = async ({ table, top }, context) => {
  if (top < 1) throw badInput('The request has no top.');
  const { name, content } = required(table, 'table');
  let pairs: PhrasePair[] = [];
  let done = 0;
  for await (const pair of readPhraseTable(context.store.open(required(content, 'content')), name)) {
    if (++done % 4096 === 0) context.progress({ activity: 'reading', done, unit: 'phrase pairs' });
    if (Math.max(countWords(pair.source), countWords(pair.target)) > MAX_PHRASE_WORDS) continue;
    if (pairs.length === MAX_PHRASE_PAIRS) {
      const ranks = Float64Array.from(pairs, ({ count, source, target }) =>
        rankOf(count, countWords(source) + countWords(target)),
      );
      pairs = survivors(ranks).map((at) => pairs[at]);
    }
    pairs.push(pair);
  }
  if (pairs.length === 0) throw badInput(`${name} has no pair of phrases of at most ${MAX_PHRASE_WORDS} words.`);
  return {
    forward: await putLexicon(context.store, index(pairs, 'forward', top)),
    backward: await putLexicon(context.store, index(pairs, 'backward', top)),
    unit: LexiconUnit.WORD,
  };
};

/** The probabilities stay the table's, so a row that was cut sums to less than 1. */
function index(pairs: readonly PhrasePair[], direction: 'forward' | 'backward', top: number): Lexicon {
  const [from, to] = direction === 'forward' ? (['source', 'target'] as const) : (['target', 'source'] as const);
  const lexicon: Lexicon = new Map();
  for (const pair of pairs) {
    const translation = { target: pair[to], probability: pair[direction] };
    if (!lexicon.get(pair[from])?.push(translation)) lexicon.set(pair[from], [translation]);
  }
  // Of equally probable counterparts, the longer are those that took in free words.
  for (const row of lexicon.values()) {
    row.sort((a, b) => b.probability - a.probability || countWords(a.target) - countWords(b.target)).splice(top);
  }
  return lexicon;
}

function countWords(phrase: string): number {
  let words = 1;
  for (let at = phrase.indexOf(' '); at >= 0; at = phrase.indexOf(' ', at + 1)) words++;
  return words;
}
