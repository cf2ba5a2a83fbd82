import { countWords } from './cleaning.ts';

const EXAMPLES = 3;
const EXAMPLE_CHARACTERS = 120;

export interface Loss {
  readonly part: string;
  readonly rule: string;
  sentences: number;
  words: number;
  readonly examples: string[];
}

/** What each rule removed from each part of the data. */
export class Losses {
  private readonly losses = new Map<string, Loss>();

  /** @param sides A sentence, or the two sides of a pair. */
  record(part: string, rule: string, sides: readonly string[]): void {
    const key = `${part}\n${rule}`;
    const loss = this.losses.get(key) ?? { part, rule, sentences: 0, words: 0, examples: [] };
    this.losses.set(key, loss);
    loss.sentences++;
    for (const side of sides) loss.words += countWords(side);
    if (loss.examples.length === EXAMPLES || !sides.some(Boolean)) return;
    const example = sides.map(shorten).join(' ⇒ ');
    if (!loss.examples.includes(example)) loss.examples.push(example);
  }

  list(part?: string): Loss[] {
    return [...this.losses.values()].filter((loss) => part === undefined || loss.part === part);
  }

  /** Such as "blank: 2, too long: 5". */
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
