import type { ArtifactStore } from '@macaronic/artifacts';
import { required, type Vocabulary } from '@macaronic/contracts';
import { recaser } from './casing.ts';
import { isChinese, joinChinese } from './chinese.ts';
import {
  dropPlaceholders,
  MAX_PLACEHOLDERS,
  PLACEHOLDER,
  placeholderNumber,
  placeholderOf,
  protect,
  wellFormed,
} from '@macaronic/text';
import { preparer, type Preparation } from './preparation.ts';
import { FIRST_TEXT_ID, isSlotToken, RESERVED_TOKENS } from './special.ts';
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
  /** How many of a line's placeholders get a token. `encodeAs` leaves the rest out. */
  readonly slots: number;
  private readonly data: TokenizerData;
  /** By language. */
  private readonly preparation: readonly Preparation[];
  private readonly firstSlotId: number;
  private readonly preparers: ((text: string) => string)[];
  private readonly recasers: ((line: string) => string)[];
  private readonly ids: Map<string, number>;
  /** By left id, then right id: the merged token's id. Ids follow the order of the merges, so the lowest goes first. */
  private readonly merged: (Map<number, number> | undefined)[];
  private readonly cache = new Map<string, number[]>();

  private constructor(data: TokenizerData, preparation: readonly Preparation[]) {
    this.data = data;
    this.size = data.tokens.length;
    this.firstSlotId = data.tokens.findLastIndex((token) => !isSlotToken(token)) + 1;
    this.slots = (this.size - this.firstSlotId) / 2;
    this.preparation = preparation;
    this.preparers = preparation.map((language) => preparer(language, data.lowercase));
    this.recasers = data.casing?.map(recaser) ?? [];
    this.ids = new Map(data.tokens.map((token, id) => [token, id]));
    this.merged = Array.from(data.tokens, () => undefined);
    for (const [left, right] of data.merges) {
      (this.merged[this.ids.get(left)!] ??= new Map()).set(this.ids.get(right)!, this.ids.get(left + right)!);
    }
  }

  static fromJson(json: string, preparation: readonly Preparation[] = []): Tokenizer {
    return new Tokenizer(readTokenizerFile(json), preparation);
  }

  /** As Hugging Face does with tokenizer.json: no preparation, no slots, and no start or end token. */
  encode(text: string): number[] {
    return this.encodePrepared(wellFormed(text));
  }

  /** Drops special tokens and slots. The result is one line, whatever bytes a model chose. */
  decode(ids: Iterable<number>): string {
    return this.decodeProtected(Array.from(ids).filter((id) => !this.isFixed(id)));
  }

  /** `encode`, after the preparation of the model's first (0) or second (1) language, with slots for placeholders. */
  encodeAs(language: number, text: string): number[] {
    return this.encodeProtected(language, protect(text).text);
  }

  /** The reverse of `encodeAs`. A slot does not know its placeholder's text, and gives `{0}`, `{1}` and so on. */
  decodeAs(language: number, ids: Iterable<number>): string {
    return this.join(language, this.decodeProtected(ids)).replace(
      PLACEHOLDER,
      (mark) => `{${placeholderNumber(mark)}}`,
    );
  }

  /** `encodeAs` for a text that `protect` gave. */
  encodeProtected(language: number, text: string): number[] {
    const kept = dropPlaceholders(text, this.slots);
    return this.encodePrepared(this.preparers.at(language)?.(kept) ?? kept);
  }

  /** Puts a line in capitals into the case that is usual in the language, if the vocabulary keeps case. */
  recase(language: number, line: string): string {
    return this.recasers.at(language)?.(line) ?? line;
  }

  /** With marks for slots, and Chinese still cut. */
  decodeProtected(ids: Iterable<number>): string {
    let text = '';
    for (const [piece] of this.pieces(Array.from(ids).filter((id) => id >= FIRST_TEXT_ID))) text += piece;
    return foldSpaces(text);
  }

  /** Takes out the spaces that the language's preparation puts in. */
  join(language: number, text: string): string {
    return isChinese(this.preparation.at(language)?.language ?? '') ? joinChinese(text) : text;
  }

  /** Whether the token must reach the translation as it is, so that it is never switched, nor drawn at random. */
  isFixed(id: number): boolean {
    return id < FIRST_TEXT_ID || id >= this.firstSlotId;
  }

  /** The number of the slot that the token stands for, or -1. */
  slotOf(id: number): number {
    return id < this.firstSlotId ? -1 : (id - this.firstSlotId) >> 1;
  }

  slotIds(slot: number): [unspaced: number, spaced: number] {
    return [this.firstSlotId + 2 * slot, this.firstSlotId + 2 * slot + 1];
  }

  /** The words and punctuation marks of an encoded sentence. A fixed token is a word, with its name for text. */
  words(ids: ArrayLike<number>): Word[] {
    const tokensBefore = new Map<number, number>();
    let text = '';
    for (const [piece, end] of this.pieces(ids)) tokensBefore.set((text += piece).length, end);
    const words: Word[] = [];
    let [start, from] = [0, 0];
    for (const { 0: word, index } of matchWords(text)) {
      const end = tokensBefore.get(index + word.length);
      // A model can write tokens in an order that puts a word's end inside one.
      if (end === undefined) continue;
      const spelled = this.isFixed(ids[end - 1]) ? this.token(ids[end - 1]) : text.slice(from, index + word.length);
      words.push({ text: spelled.replace(/^ +/, ''), start, end });
      [start, from] = [end, index + word.length];
    }
    return words;
  }

  token(id: number): string {
    if (!(id in this.data.tokens)) throw new RangeError(`No token has the id ${id}, in a vocabulary of ${this.size}.`);
    return this.data.tokens[id];
  }

  idOf(token: string): number | undefined {
    return this.ids.get(token);
  }

  /** The text of each token or run of bytes, and the index that follows it. A fixed token gives a mark. */
  *pieces(ids: ArrayLike<number>): Iterable<[text: string, end: number]> {
    const isByte = (id: number): boolean => id >= FIRST_TEXT_ID && id < RESERVED_TOKENS.length;
    const continuesCharacter = (id: number): boolean => isByte(id) && (id - FIRST_TEXT_ID) >> 6 === 0b10;
    for (let end = 0; end < ids.length;) {
      const id = ids[end++];
      if (isByte(id)) {
        const bytes = [id - FIRST_TEXT_ID];
        while (continuesCharacter(ids[end])) bytes.push(ids[end++] - FIRST_TEXT_ID);
        yield [Buffer.from(bytes).toString(), end];
      } else if (id < FIRST_TEXT_ID) yield [placeholderOf(MAX_PLACEHOLDERS), end];
      else if (id < this.firstSlotId) yield [this.token(id), end];
      else yield [this.token(id).replace(/\S+/, placeholderOf(this.slotOf(id))), end];
    }
  }

  private encodePrepared(text: string): number[] {
    const ids: number[] = [];
    for (const word of splitWords(text, this.data.lowercase)) {
      for (const id of this.cache.get(word) ?? this.encodeWord(word)) ids.push(id);
    }
    return ids;
  }

  private encodeWord(word: string): number[] {
    const slot = placeholderNumber(word);
    if (slot >= 0) return [this.slotIds(slot)[word.startsWith(' ') ? 1 : 0]];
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

export async function loadTokenizer(
  store: ArtifactStore,
  { tokenizer, preparation }: Partial<Pick<Vocabulary, 'tokenizer' | 'preparation'>>,
): Promise<Tokenizer> {
  const bytes = await store.read(required(tokenizer, 'tokenizer'));
  return Tokenizer.fromJson(new TextDecoder().decode(bytes), preparation);
}
