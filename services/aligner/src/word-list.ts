import { foldWord } from '@macaronic/corpus';
import type { WordIds } from './word-ids.ts';
import { isFixed } from './word-splitter.ts';

const LETTER = /[\p{L}\p{N}]/u;

/** This holds what counting needs to know of a word. A fixed word has −1 for its ids. */
export interface Word {
  readonly id: number;
  readonly foldedId: number;
  readonly hasLetter: boolean;
  /** All spellings of the word in its language share this. */
  readonly frequency: { count: number };
}

/** Holds the words of one language, and works out what is needed of each only once. */
export class WordList {
  /** The keys are in lower case. */
  readonly frequencies = new Map<string, Word['frequency']>();
  private readonly spellings = new Map<string, Word>();

  constructor(readonly ids: WordIds) {}

  readonly read = (text: string): Word => this.spellings.get(text) ?? this.meet(text);

  private meet(text: string): Word {
    const [id, foldedId] = [text, foldWord(text)].map((form) => this.ids.idOf(form));
    const folded = this.ids.words[foldedId];
    const frequency = this.frequencies.get(folded) ?? { count: 0 };
    this.frequencies.set(folded, frequency);
    const fixed = isFixed(text);
    const word = { id: fixed ? -1 : id, foldedId: fixed ? -1 : foldedId, hasLetter: LETTER.test(text), frequency };
    this.spellings.set(this.ids.words[id], word);
    return word;
  }
}
