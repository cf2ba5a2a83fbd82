import { countWords } from './cleaning.ts';

const EXAMPLES = 3;
const EXAMPLE_CHARACTERS = 120;

export interface Dropped {
  readonly part: string;
  readonly rule: string;
  sentences: number;
  words: number;
  readonly examples: string[];
}

/** Counts what each rule dropped from each part of the data, and keeps a few examples. */
export class Drops {
  private readonly drops = new Map<string, Dropped>();

  /** Counts one dropped sentence, or the two sides of one dropped pair. */
  record(part: string, rule: string, sides: readonly string[]): void {
    const key = `${part}\n${rule}`;
    const dropped = this.drops.get(key) ?? { part, rule, sentences: 0, words: 0, examples: [] };
    this.drops.set(key, dropped);
    dropped.sentences++;
    for (const side of sides) dropped.words += countWords(side);
    if (dropped.examples.length === EXAMPLES || !sides.some(Boolean)) return;
    const example = sides.map(shorten).join(' ⇒ ');
    if (!dropped.examples.includes(example)) dropped.examples.push(example);
  }

  list(part?: string): Dropped[] {
    return [...this.drops.values()].filter((dropped) => part === undefined || dropped.part === part);
  }

  /** Gives the counts of one part, such as "blank: 2, too long: 5". */
  summary(part: string): string {
    const counts = this.list(part).map(({ rule, sentences }) => `${rule}: ${sentences}`);
    return counts.join(', ') || 'no lines';
  }
}

function shorten(sentence: string): string {
  if (sentence.length <= EXAMPLE_CHARACTERS) return sentence;
  // A cut through an emoji would leave half of it, which protobuf cannot carry.
  return `${sentence.slice(0, EXAMPLE_CHARACTERS).replace(/\p{Surrogate}$/u, '')}…`;
}
