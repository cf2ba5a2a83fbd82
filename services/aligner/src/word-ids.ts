import { badInput } from '@macaronic/contracts';

const MAX_DISTINCT_WORDS = 16_000_000;

/** Numbers words from 1, as they come. */
export class WordIds {
  readonly words: string[] = [''];
  private readonly ids = new Map<string, number>();

  idOf(word: string): number {
    const known = this.ids.get(word);
    if (known !== undefined) return known;
    if (this.ids.size === MAX_DISTINCT_WORDS) {
      throw badInput(`The text has more than the limit of ${this.ids.size} distinct words. Is it split into words?`);
    }
    // A copy, since a substring would keep the whole text around it in memory.
    const copy = structuredClone(word);
    this.ids.set(copy, this.words.length);
    return this.words.push(copy) - 1;
  }
}
