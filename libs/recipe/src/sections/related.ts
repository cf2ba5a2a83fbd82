// The key `data.related` names the text of other languages, which helps the model and is not scored.
import { forwardOf, type Direction } from '@macaronic/contracts';
import { checkData, hasPairs, type Data } from './data.ts';
import { checkLanguages, directionsOf } from './languages.ts';

/** A set's share grows with this root of its size, so that a large set does not drown the others. */
const TEMPERATURE = 3;
/** The main pair weighs as much as this many more pairs, so that a few pairs are not outweighed. */
const MAIN_PAIRS = 80_000;
/** A set that only helps may take half of a batch if it has this many pairs. A smaller one is soon learned by heart. */
const HALF_BATCH_PAIRS = 165_000;
/** A monolingual sentence counts as this share of a pair. */
const SENTENCE_WORTH = 0.05;

export type RelatedSet = NonNullable<Data['related']>[number];

export interface Amount {
  readonly pairs: number;
  /** This counts the monolingual sentences beyond the pairs. */
  readonly sentences: number;
}

/** Lists a model's languages: the main pair, and then the others as they come. */
export function allLanguagesOf({ languages, data }: { languages: string[]; data: Data }): string[] {
  return [...new Set([...languages, ...(data.related ?? []).flatMap((set) => set.languages)])];
}

/** Gives each set its share of a batch by temperature. Sets that state their share leave the rest to the others. */
export function withShares(sets: readonly RelatedSet[], amounts: readonly Amount[], mainPairs: number): RelatedSet[] {
  const sizes = amounts.map(sizeOf);
  const weights = sizes.map((size, at) => (sets[at].share === undefined ? size ** (1 / TEMPERATURE) : 0));
  const total = weights.reduce((sum, weight) => sum + weight, (mainPairs + MAIN_PAIRS) ** (1 / TEMPERATURE));
  const left = 1 - statedShare(sets);
  return sets.map((set, at) => {
    const byTemperature = Math.floor((1000 * left * weights[at]) / total) / 1000;
    const most = set.serve ? 1 : Math.ceil((100 * sizes[at]) / (sizes[at] + HALF_BATCH_PAIRS)) / 100;
    return { ...set, share: set.share ?? Math.min(byTemperature, most) };
  });
}

/** Says how much of a batch's text is paired, of what a set gives. */
export function pairedShare(amount: Amount): number {
  return amount.pairs / sizeOf(amount);
}

function sizeOf({ pairs, sentences }: Amount): number {
  return pairs + SENTENCE_WORTH * sentences;
}

function statedShare(sets: readonly RelatedSet[]): number {
  return sets.reduce((sum, { share = 0 }) => sum + share, 0);
}

/**
 * Lists the directions in which a set's pairs are learned. A direction helps if it writes the main pair's target, or
 * reads its source. A set that is served, or that shares neither, is learned both ways.
 */
export function relatedDirections({ languages, serve }: RelatedSet, main: Direction): Direction[] {
  const both = directionsOf({ languages, directions: 'both' });
  const helping = both.filter(({ from, to }) => from === main.from || to === main.to);
  return serve || helping.length === 0 ? both : helping;
}

/** Lists the directions that a model offers beside those of its main pair. */
export function servedDirections({ data }: { data: Data }): Direction[] {
  return (data.related ?? []).flatMap(({ languages, serve }) =>
    serve ? directionsOf({ languages, directions: 'both' }) : [],
  );
}

/** Says whether a set's pairs have their sources switched to the main source's words, which needs pairs of both. */
export function isBorrowed(set: RelatedSet, { languages, data }: { languages: string[]; data: Data }): boolean {
  const writesTarget = set.languages.includes(forwardOf(languages).to);
  return writesTarget && hasPairs(set) && hasPairs(data) && !set.serve && set.switch !== false;
}

/** Lists the languages that a model hardly reads, since all their text is switched to the main source's words. */
export function switchedLanguagesOf(recipe: { languages: string[]; data: Data }): string[] {
  const { languages, data } = recipe;
  const read = data.related?.filter((set) => !isBorrowed(set, recipe) || set.monolingual);
  const readLanguages = allLanguagesOf({ languages, data: { related: read } });
  return allLanguagesOf(recipe).filter((language) => !readLanguages.includes(language));
}

export function checkRelated({
  languages,
  data: { related = [] },
}: {
  languages: string[];
  data: Data;
}): string | undefined {
  const nameOf = (pair: string[]): string => pair.toSorted().join(' and ');
  const names = [languages, ...related.map((set) => set.languages)].map(nameOf);
  const twice = names.find((name, at) => names.indexOf(name) !== at);
  if (twice) return `in data.related, the pair of ${twice} is given again. List all its files in one place.`;
  if (statedShare(related) >= 1) return 'the shares of data.related leave nothing for the main pair.';
  const problems = related.map((set, at) => {
    const key = `data.related.${at}`;
    const problem = checkLanguages(set);
    if (problem) return `in ${key}, ${problem}`;
    if (!hasPairs(set) && set.serve) return `${key}.serve needs pairs.`;
    if (!hasPairs(set) && Object.values(set.monolingual ?? {}).flat().length === 0) return `${key} names no text.`;
    return checkData({ languages: set.languages, data: set }, key);
  });
  return problems.find(Boolean);
}
