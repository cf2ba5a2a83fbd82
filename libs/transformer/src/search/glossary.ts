import { foldWord, type DictionaryEntry } from '@macaronic/corpus';
import { capitalise, joinChinese, type Tokenizer, type Word } from '@macaronic/subword';
import { findSpans } from '@macaronic/text';
import type { Requirement } from './constrained-search.ts';

export interface Term {
  /** This is the term as the glossary first spells it. */
  readonly source: string;
  /** Its translations' tokens; the first is the one to switch to. */
  readonly spellings: Requirement;
  readonly keys: ReadonlySet<string>;
}

/** These are the user's translations of terms into one language. They match whole words, whatever the case. */
export class Glossary {
  private readonly terms = new Map<string, { source: string; spellings: number[][]; keys: Set<string> }>();
  /** This is the length of the longest key on either side. */
  private longest = 0;

  constructor(
    entries: readonly DictionaryEntry[],
    private readonly tokenizer: Tokenizer,
    to: number,
  ) {
    const keyOfIds = (ids: number[]): string => keyOf(tokenizer.words(ids));
    for (const { source, target } of entries.toSorted((a, b) => b.weight - a.weight)) {
      // A placeholder is carried over already, and its slot differs from line to line.
      if ([source, target].some((text) => findSpans(text).length > 0)) continue;
      const spellings = [target, capitalise(target)].map((text) => tokenizer.encodeAs(to, text));
      const [key, targetKey] = [tokenizer.encodeAs(1 - to, source), spellings[0]].map(keyOfIds);
      if (!key || !targetKey) continue;
      const term = this.terms.get(key) ?? { source, spellings: [], keys: new Set() };
      term.spellings.push(...spellings);
      term.keys.add(targetKey);
      this.terms.set(key, term);
      this.longest = Math.max(this.longest, key.length, targetKey.length);
    }
  }

  /** Puts its translation in the place of each term, taking the longest where terms overlap. */
  switch(ids: readonly number[]): { ids: number[]; terms: Term[] } {
    const words = this.tokenizer.words(ids);
    const switched: number[] = [];
    const terms = new Set<Term>();
    for (let first = 0; first < words.length;) {
      const keys = this.keysFrom(words, first);
      const last = keys.findLastIndex((key) => this.terms.has(key));
      const term = this.terms.get(keys[last]);
      if (term) terms.add(term);
      switched.push(...(term?.spellings[0] ?? ids.slice(words[first].start, words[first].end)));
      first += Math.max(last, 0) + 1;
    }
    return { ids: switched, terms: [...terms] };
  }

  missed(terms: readonly Term[], translation: readonly number[]): Term[] {
    const words = terms.length > 0 ? this.tokenizer.words(translation) : [];
    const written = new Set(words.flatMap((_, first) => this.keysFrom(words, first)));
    return terms.filter(({ keys }) => ![...keys].some((key) => written.has(key)));
  }

  /** Gives the keys of the phrases of one, two, three... words from `first` on. */
  private keysFrom(words: readonly Word[], first: number): string[] {
    const keys: string[] = [];
    for (let end = first + 1; end <= words.length && (keys.at(-1)?.length ?? 0) < this.longest; end++) {
      keys.push(keyOf(words.slice(first, end)));
    }
    return keys;
  }
}

/** Chinese is joined, since a term may be cut otherwise in a sentence than alone. */
function keyOf(words: readonly Word[]): string {
  return foldWord(joinChinese(words.map(({ text }) => text).join(' '))).replaceAll('’', "'");
}
