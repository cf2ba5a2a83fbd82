import { foldWord, type Link } from '@macaronic/corpus';
import { OMISSION, type Lexicon } from '@macaronic/formats';
import { PhraseCounts } from './phrase-counts.ts';
import { extentsOf, MAX_PHRASE_WORDS, type SpanPair } from './phrases.ts';

/** A word that has a counterpart of its own less often, such as "the" beside Chinese, gets no translation. */
const MIN_LINKED_SHARE = 0.2;
/** A word that has a counterpart less often than this may be omitted, and the more often the rarer the counterpart. */
const NEVER_OMITTED_SHARE = 0.5;
/** A rarer word may lack its counterpart by chance. */
const MIN_OMITTED_COUNT = 10;
/** A translation needs this share of the count of the word's best one. Rarer ones are mostly faults of alignment. */
const MIN_RELATIVE_COUNT = 0.2;
const LETTER = /[\p{L}\p{N}]/u;

/** Counts what each word of one language stands for: the words that are linked to it and to nothing else. */
export class WordTranslations {
  private readonly counts = new PhraseCounts();
  private readonly occurrences = new Map<string, number>();

  add(source: readonly string[], target: readonly string[], links: readonly Link[]): void {
    const from = extentsOf(links, 0, source.length);
    const to = extentsOf(links, 1, target.length);
    const words = source.map(foldWord);
    const spans = words.flatMap((word, at): SpanPair[] => {
      const seen = this.occurrences.get(word);
      this.occurrences.set(seen ? word : structuredClone(word), (seen ?? 0) + 1);
      const start = from.first[at];
      const end = from.last[at] + 1;
      if (end === 0 || end - start > MAX_PHRASE_WORDS) return [];
      const own = target
        .slice(start, end)
        .every((_, offset) => to.first[start + offset] >= at && to.last[start + offset] <= at);
      const alike =
        LETTER.test(word) === LETTER.test(target[start]) && LETTER.test(word) === LETTER.test(target[end - 1]);
      return own && alike ? [[at, at + 1, start, end]] : [];
    });
    this.counts.add(words, target, spans);
  }

  /** Keys are in lower case, most frequent first. A translation has its most frequent spelling. */
  lexicon(top: number, omissions: boolean): Lexicon {
    const rows = new Map<string, Map<string, { target: string; count: number }>>();
    for (const { source, target, count } of [...this.counts.table()].sort((a, b) => b.count - a.count)) {
      const row = rows.get(source) ?? rows.set(source, new Map()).get(source)!;
      const known = row.get(foldWord(target));
      if (known) known.count += count;
      else row.set(foldWord(target), { target, count });
    }

    const lexicon: Lexicon = new Map();
    for (const [word, occurrences] of [...this.occurrences].sort((a, b) => b[1] - a[1])) {
      const all = [...(rows.get(word)?.values() ?? [])].sort((a, b) => b.count - a.count);
      const mayOmit = omissions && occurrences >= MIN_OMITTED_COUNT;
      if (sum(all) < MIN_LINKED_SHARE * occurrences) {
        if (mayOmit) lexicon.set(word, [{ target: OMISSION, probability: 1 }]);
        continue;
      }
      const omitted = mayOmit ? Math.max(0, 1 - sum(all) / occurrences / NEVER_OMITTED_SHARE) : 0;
      // One sighting is evidence only where there is no better.
      const least = Math.max(MIN_RELATIVE_COUNT * all[0].count, Math.min(2, all[0].count));
      const kept = all.slice(0, top).filter(({ count }) => count >= least);
      const row = kept.map(({ target, count }) => ({ target, probability: ((1 - omitted) * count) / sum(kept) }));
      lexicon.set(word, omitted > 0 ? [...row, { target: OMISSION, probability: omitted }] : row);
    }
    return lexicon;
  }
}

function sum(translations: readonly { count: number }[]): number {
  return translations.reduce((total, { count }) => total + count, 0);
}
