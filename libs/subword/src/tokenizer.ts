import type { ArtifactStore } from '@macaronic/artifacts';
import { required, type Vocabulary } from '@macaronic/contracts';
import { FIRST_TEXT_ID, RESERVED_TOKENS } from './special.ts';
import { readTokenizerFile, type TokenizerData } from './tokenizer-file.ts';
import { foldSpaces, matchWords, splitWords } from './words.ts';

const CACHED_WORDS = 2 ** 17;

/** Tokens `start` up to but not including `end` of a sentence spell `text`. */
export interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** Character BPE with byte fallback. A token that begins a word begins with a space. */
export class Tokenizer {
  readonly size: number;
  private readonly data: TokenizerData;
  private readonly ids: Map<string, number>;
  /** By left id, then right id: the merged token's id. Ids follow the order of the merges, so the lowest goes first. */
  private readonly merged: (Map<number, number> | undefined)[];
  private readonly cache = new Map<string, number[]>();

  private constructor(data: TokenizerData) {
    this.data = data;
    this.size = data.tokens.length;
    this.ids = new Map(data.tokens.map((token, id) => [token, id]));
    this.merged = Array.from(data.tokens, () => undefined);
    for (const [left, right] of data.merges) {
      (this.merged[this.ids.get(left)!] ??= new Map()).set(this.ids.get(right)!, this.ids.get(left + right)!);
    }
  }

  static fromJson(json: string): Tokenizer {
    return new Tokenizer(readTokenizerFile(json));
  }

  /** Normalises raw text, and lower-cases it if the vocabulary does. Adds no start or end token. */
  encode(text: string): number[] {
    const ids: number[] = [];
    for (const word of splitWords(text, this.data.lowercase)) {
      for (const id of this.cache.get(word) ?? this.encodeWord(word)) ids.push(id);
    }
    return ids;
  }

  /** Drops special tokens. The result is one line, whatever bytes a model chose. */
  decode(ids: Iterable<number>): string {
    const pieces: Buffer[] = [];
    for (const id of ids) {
      if (id >= RESERVED_TOKENS.length) pieces.push(Buffer.from(this.token(id)));
      else if (id >= FIRST_TEXT_ID) pieces.push(Buffer.of(id - FIRST_TEXT_ID));
    }
    return foldSpaces(Buffer.concat(pieces).toString());
  }

  /** `encode`, after the preparation of the model's first (0) or second (1) language. */
  encodeAs(_language: number, text: string): number[] {
    return this.encode(text);
  }

  /** The reverse of `encodeAs`. */
  decodeAs(_language: number, ids: Iterable<number>): string {
    return this.decode(ids);
  }

  /** Whether the token must reach the translation as it is, so that it is never switched, nor drawn at random. */
  isFixed(id: number): boolean {
    return id < FIRST_TEXT_ID;
  }

  /** The words and punctuation marks of an encoded sentence. */
  words(ids: ArrayLike<number>): Word[] {
    const tokenAt: number[] = [];
    const bytes = new TextDecoder('utf-8', { ignoreBOM: true });
    let text = '';
    for (let index = 0, start = 0; index < ids.length; index++) {
      const id = ids[index];
      const isByte = id >= FIRST_TEXT_ID && id < RESERVED_TOKENS.length;
      const piece = isByte ? bytes.decode(Uint8Array.of(id - FIRST_TEXT_ID), { stream: true }) : this.token(id);
      if (piece === '') continue;
      tokenAt[text.length] = start;
      text += piece;
      start = index + 1;
    }
    tokenAt[text.length] = ids.length;
    return Array.from(matchWords(text), ({ 0: word, index }) => ({
      text: word.startsWith(' ') ? word.slice(1) : word,
      start: tokenAt[index],
      end: tokenAt[index + word.length],
    }));
  }

  token(id: number): string {
    if (!(id in this.data.tokens)) throw new RangeError(`No token has the id ${id}, in a vocabulary of ${this.size}.`);
    return this.data.tokens[id];
  }

  idOf(token: string): number | undefined {
    return this.ids.get(token);
  }

  private encodeWord(word: string): number[] {
    const ids: number[] = [];
    for (const character of word) {
      const id = this.ids.get(character);
      if (id !== undefined) ids.push(id);
      else for (const byte of Buffer.from(character)) ids.push(FIRST_TEXT_ID + byte);
    }
    for (;;) {
      let [first, place] = [this.size, -1];
      for (let index = 0; index + 1 < ids.length; index++) {
        const merged = this.merged[ids[index]]?.get(ids[index + 1]);
        if (merged !== undefined && merged < first) [first, place] = [merged, index];
      }
      if (place < 0) break;
      ids.splice(place, 2, first);
    }
    // Frequent words are back within a few sentences, so starting afresh does as well as tracking their use.
    if (this.cache.size === CACHED_WORDS) this.cache.clear();
    this.cache.set(word, ids);
    return ids;
  }
}

export async function loadTokenizer(store: ArtifactStore, vocabulary: Vocabulary): Promise<Tokenizer> {
  const bytes = await store.read(required(vocabulary.tokenizer, 'tokenizer'));
  return Tokenizer.fromJson(new TextDecoder().decode(bytes));
}
