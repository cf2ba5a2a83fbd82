import { SPECIAL } from '@macaronic/subword';

/** For each hypothesis, its `count` likeliest next tokens, best first: both [hypotheses × count]. */
export interface Continuations {
  readonly tokens: Int32Array;
  readonly logProbabilities: Float32Array;
}

export interface StepDecoder {
  start(sources: readonly ArrayLike<number>[], language: number): void;
  /** Drops every sentence but these. */
  keep(sentences: Int32Array): void;
  /**
   * Appends `ids[i]` to hypothesis `parents[i]` of the last step, or at first to that sentence's empty one.
   * Hypotheses are grouped by sentence, equally many for each.
   */
  step(ids: Int32Array, parents: Int32Array, count: number): Continuations;
}

export interface SearchSettings {
  readonly language: number;
  /** 1 is greedy search. */
  readonly beam: number;
  /** The most tokens that the model can write, its end token included. */
  readonly positions: number;
  /** The most tokens to write for a source, within `positions`. By default twice its length, and 10 more. */
  readonly maxLength?: (sourceTokens: number) => number;
}

export interface Translation {
  readonly tokens: number[];
  /** The log-probability per token. */
  readonly score: number;
}

interface Hypothesis {
  readonly token: number;
  readonly previous?: Hypothesis;
  readonly logProbability: number;
  /** The decoder's row for `previous`. */
  readonly parent: number;
}

interface Beam {
  live: Hypothesis[];
  readonly finished: Translation[];
  readonly maxLength: number;
}

/** Beam search over one batch. A sentence leaves the batch once it has `beam` finished translations. */
export function search(
  decoder: StepDecoder,
  sources: readonly ArrayLike<number>[],
  settings: SearchSettings,
): Translation[] {
  const beams = sources.map((source, parent): Beam => ({
    live: [{ token: SPECIAL.start, logProbability: 0, parent }],
    finished: [],
    maxLength: Math.min(settings.positions, settings.maxLength?.(source.length) ?? 2 * source.length + 10),
  }));
  decoder.start(sources, settings.language);
  for (let active = beams, length = 1; active.length > 0; length++) {
    // One spare continuation makes up for the end token. Greedy search needs it only where ending is not allowed.
    const count = settings.beam === 1 && length > 1 ? 1 : settings.beam + 1;
    const live = active.flatMap((beam) => beam.live);
    const [ids, parents] = [Int32Array.from(live, ({ token }) => token), Int32Array.from(live, ({ parent }) => parent)];
    const next = decoder.step(ids, parents, count);
    const rowsEach = live.length / active.length;
    active.forEach((beam, index) => {
      advance(beam, continuationsOf(beam, index * rowsEach, next, count), length, settings.beam);
    });
    const kept = Int32Array.from(active.keys()).filter((index) => active[index].live.length > 0);
    if (kept.length > 0 && kept.length < active.length) decoder.keep(kept);
    active = Array.from(kept, (index) => active[index]);
  }
  return beams.map(({ finished }) => finished.reduce((best, other) => (other.score > best.score ? other : best)));
}

function continuationsOf(beam: Beam, firstRow: number, next: Continuations, count: number): Hypothesis[] {
  const candidates: Hypothesis[] = [];
  beam.live.forEach((previous, index) => {
    const parent = firstRow + index;
    for (let at = parent * count; at < (parent + 1) * count; at++) {
      const logProbability = previous.logProbability + next.logProbabilities[at];
      candidates.push({ token: next.tokens[at], previous, logProbability, parent });
    }
  });
  return candidates.sort((a, b) => b.logProbability - a.logProbability);
}

function advance(beam: Beam, candidates: Hypothesis[], length: number, width: number): void {
  const finish = (hypothesis: Hypothesis): void => {
    beam.finished.push({ tokens: tokensOf(hypothesis), score: hypothesis.logProbability / length });
  };
  const ends = ({ token }: Hypothesis): boolean => token === SPECIAL.end;
  // Ending at once would give an empty translation.
  if (length > 1) candidates.slice(0, width).filter(ends).forEach(finish);
  beam.live = beam.finished.length >= width ? [] : candidates.filter((candidate) => !ends(candidate)).slice(0, width);
  if (length >= beam.maxLength) {
    if (beam.finished.length === 0) finish(beam.live[0]);
    beam.live = [];
  }
}

function tokensOf(last: Hypothesis): number[] {
  const tokens: number[] = [];
  for (let hypothesis = last; hypothesis.previous; hypothesis = hypothesis.previous) {
    if (hypothesis.token !== SPECIAL.end) tokens.push(hypothesis.token);
  }
  return tokens.reverse();
}
