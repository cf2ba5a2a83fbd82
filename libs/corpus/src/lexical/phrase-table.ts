import { badInput } from '@macaronic/contracts';
import { readLines } from '../bytes/lines.ts';

/** Moses's tokeniser spells these characters as entities. */
const ENTITIES = new Map([
  ['&amp;', '&'],
  ['&#124;', '|'],
  ['&lt;', '<'],
  ['&gt;', '>'],
  ['&apos;', "'"],
  ['&quot;', '"'],
  ['&#91;', '['],
  ['&#93;', ']'],
]);
const ESCAPES = new Map([...ENTITIES].map(([entity, character]) => [character, entity]));
/** By the number of scores. Moses follows each probability with a lexical weight, and once added a penalty. */
const FORWARD_SCORE = new Map([
  [2, 1],
  [4, 2],
  [5, 2],
]);

export interface PhrasePair {
  /** Words joined by single spaces. */
  readonly source: string;
  readonly target: string;
  /** The probability of the target, given the source. */
  readonly forward: number;
  readonly backward: number;
  /** How often the pair was seen; 1 if the table does not say. */
  readonly count: number;
}

/** A line of Moses's table, with two scores and no inner links: `das Haus ||| the house ||| 0.5 0.25 ||| ||| 2 4 1`. */
export function formatPhrasePair({ source, target, forward, backward, count }: PhrasePair): string {
  const escape = (phrase: string): string => phrase.replace(/[&|<>'"[\]]/g, (character) => ESCAPES.get(character)!);
  const scores = `${Number(backward.toPrecision(6))} ${Number(forward.toPrecision(6))}`;
  const counts = `${Math.round(count / backward)} ${Math.round(count / forward)} ${count}`;
  return `${escape(source)} ||| ${escape(target)} ||| ${scores} ||| ||| ${counts}`;
}

export async function* readPhraseTable(bytes: AsyncIterable<Uint8Array>, name: string): AsyncIterable<PhrasePair> {
  let number = 0;
  const refuse = (problem: string): never => {
    throw badInput(`${name}, line ${number}: ${problem}`);
  };
  for await (const line of readLines(bytes, name)) {
    number++;
    if (!line.trim()) continue;
    const [source, target, scores, , counts] = line.split('|||').map((field) => field.match(/[^ \t]+/g) ?? []);
    if (!scores || source.length === 0 || target.length === 0) {
      refuse("expected `source ||| target ||| scores`. Is this a phrase table in Moses's text format?");
    }
    const place =
      FORWARD_SCORE.get(scores.length) ??
      refuse(`${scores.length} scores. Give Moses's four, or two: p(source | target) and p(target | source).`);
    const [backward, forward] = [scores[0], scores[place]].map((text) =>
      Number(text) >= 0 && Number(text) <= 1
        ? Number(text)
        : refuse(
            `the score "${text}" is not a probability. Write a number from 0 to 1 such as 0.25, not its logarithm.`,
          ),
    );
    yield { source: phraseOf(source), target: phraseOf(target), forward, backward, count: Number(counts?.[2]) || 1 };
  }
}

/** Undoes what Moses's tokeniser does to a word. */
export function unescapeMoses(text: string): string {
  return text.includes('&') ? text.replace(/&#?\w+;/g, (entity) => ENTITIES.get(entity) ?? entity) : text;
}

function phraseOf(words: readonly string[]): string {
  return unescapeMoses(words.join(' ')).normalize();
}
