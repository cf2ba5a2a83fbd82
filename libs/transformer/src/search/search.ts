import { SPECIAL } from '@macaronic/subword';
import { finish, type Steps } from '@macaronic/text';

/** These are the `count` likeliest next tokens of each hypothesis, best first. Both are [hypotheses × count]. */
export interface Continuations {
  readonly tokens: Int32Array;
  readonly logProbabilities: Float32Array;
}

/** This says how large a search can become. */
export interface SearchExtent {
  /** The longest source has this many tokens. */
  readonly longest: number;
  /** No hypothesis gets more tokens than this. */
  readonly maxLength: number;
  /** No sentence has more hypotheses than this. */
  readonly width: number;
}

/** A search needs only this of a model. */
export interface StepDecoder<Source = ArrayLike<number>> {
  /** Says how many sentences it can decode at once. By default there is no limit. */
  capacity?(extent: SearchExtent): number;
  /** Encodes a batch of sources. `language` is the id of the language to write. */
  start(sources: readonly Source[], language: number, extent: SearchExtent): void;
  /** Hears that every sentence but these has ended. */
  keep?(sentences: Int32Array): void;
  /**
   * Appends `ids[i]` to hypothesis `parents[i]` of the last step, or at first to that sentence's empty one.
   * Hypotheses are grouped by sentence, equally many for each.
   */
  step(ids: Int32Array, parents: Int32Array, count: number): Continuations;
}

export interface SearchSettings {
  /** This is the id of the language to write. */
  readonly language: number;
  /** 1 is greedy search. */
  readonly beam: number;
  /** The model can write at most this many tokens, its end token included. */
  readonly positions: number;
  /** Gives the most tokens to write for a source, within `positions`. The default is twice its length, and 10 more. */
  readonly maxLength?: (sourceTokens: number) => number;
}

export interface Translation {
  readonly tokens: number[];
  /** The score is the log-probability per token. */
  readonly score: number;
}

export interface Hypothesis {
  readonly token: number;
  readonly previous?: Hypothesis;
  readonly logProbability: number;
  /** This is the decoder's row for `previous`. */
  readonly parent: number;
}

export interface Beam {
  /** This is the sentence's index among the sources. */
  readonly sentence: number;
  /** Once empty, the sentence leaves the batch. Until then, all sentences have equally many. */
  live: Hypothesis[];
  readonly finished: Translation[];
  readonly maxLength: number;
}

/** A strategy says how a search goes on from hypotheses of `length` − 1 tokens. */
export interface Strategy {
  /** It keeps at most this many hypotheses of a sentence. */
  readonly width: number;
  /** Says how many continuations of each hypothesis it needs. */
  count(length: number): number;
  /** `continuations` holds those of each live hypothesis, best first. */
  advance(beam: Beam, continuations: Hypothesis[][], length: number): void;
}

/** Gives the best translation of each source in a batch. */
export function search(
  decoder: StepDecoder,
  sources: readonly ArrayLike<number>[],
  settings: SearchSettings,
): Translation[] {
  return finish(searchAll(decoder, sources, settings)).map(([best]) => best);
}

/** Gives the finished translations of each source in a batch, best first. */
export function* searchAll(
  decoder: StepDecoder,
  sources: readonly ArrayLike<number>[],
  settings: SearchSettings,
  strategy: Strategy = beamSearch(settings.beam),
): Steps<Translation[][]> {
  const beams = sources.map((source, sentence): Beam => ({
    sentence,
    live: [],
    finished: [],
    maxLength: Math.min(settings.positions, settings.maxLength?.(source.length) ?? 2 * source.length + 10),
  }));
  const extent = {
    longest: sources.reduce((most, { length }) => Math.max(most, length), 0),
    maxLength: beams.reduce((most, { maxLength }) => Math.max(most, maxLength), 0),
    width: strategy.width,
  };
  const capacity = decoder.capacity?.(extent) ?? Infinity;
  for (let first = 0; first < beams.length; first += capacity) {
    decoder.start(sources.slice(first, first + capacity), settings.language, extent);
    yield* finishBeams(decoder, beams.slice(first, first + capacity), strategy);
  }
  return beams.map(({ finished }) => finished.sort((a, b) => b.score - a.score));
}

/** Searches until all are finished. The decoder has started on the beams' sources. */
function* finishBeams(decoder: StepDecoder, beams: Beam[], strategy: Strategy): Steps<void> {
  beams.forEach((beam, parent) => (beam.live = [{ token: SPECIAL.start, logProbability: 0, parent }]));
  for (let active = beams, length = 1; active.length > 0; length++) {
    yield;
    const count = strategy.count(length);
    const live = active.flatMap((beam) => beam.live);
    const ids = Int32Array.from(live, ({ token }) => token);
    const parents = Int32Array.from(live, ({ parent }) => parent);
    const next = decoder.step(ids, parents, count);
    let row = 0;
    for (const beam of active) {
      const continuations = beam.live.map((previous) => continuationsOf(previous, row++, next, count));
      strategy.advance(beam, continuations, length);
    }
    const kept = Int32Array.from(active.keys()).filter((index) => active[index].live.length > 0);
    if (kept.length > 0 && kept.length < active.length) decoder.keep?.(kept);
    active = Array.from(kept, (index) => active[index]);
  }
}

function continuationsOf(previous: Hypothesis, parent: number, next: Continuations, count: number): Hypothesis[] {
  const continuations: Hypothesis[] = [];
  for (let at = parent * count; at < (parent + 1) * count; at++) {
    const logProbability = previous.logProbability + next.logProbabilities[at];
    continuations.push({ token: next.tokens[at], previous, logProbability, parent });
  }
  return continuations;
}

/**
 * A sentence is done once it has `width` finished translations, and no `live` hypothesis of `length` tokens is doing
 * better than all of them. A sure model fills the rest of its beam with poor hypotheses, which end before its best.
 */
export function isDone({ finished }: Beam, live: readonly Hypothesis[], width: number, length: number): boolean {
  if (finished.length < width) return false;
  const best = Math.max(...finished.map(({ score }) => score));
  return live.every(({ logProbability }) => logProbability / length <= best);
}

function beamSearch(width: number): Strategy {
  const ends = ({ token }: Hypothesis): boolean => token === SPECIAL.end;
  return {
    width,
    // One spare continuation makes up for the end token. Greedy search needs it only where ending is not allowed.
    count: (length) => (width === 1 && length > 1 ? 1 : width + 1),
    advance(beam, continuations, length) {
      const candidates = continuations.length === 1 ? continuations[0] : continuations.flat().sort(likeliestFirst);
      // Ending at once would give an empty translation.
      if (length > 1) beam.finished.push(...candidates.slice(0, width).filter(ends).map(translationOf));
      const live = candidates.filter((next) => !ends(next)).slice(0, width);
      beam.live = isDone(beam, live, width, length) ? [] : live;
      if (length >= beam.maxLength) {
        if (beam.finished.length === 0) beam.finished.push(...beam.live.map(translationOf));
        beam.live = [];
      }
    },
  };
}

export function likeliestFirst(a: Hypothesis, b: Hypothesis): number {
  return b.logProbability - a.logProbability;
}

export function translationOf(last: Hypothesis): Translation {
  const tokens: number[] = [];
  for (let hypothesis = last; hypothesis.previous; hypothesis = hypothesis.previous) tokens.push(hypothesis.token);
  const score = last.logProbability / tokens.length;
  return { tokens: tokens.slice(last.token === SPECIAL.end ? 1 : 0).reverse(), score };
}
