// A beam search whose translations must hold given phrases, after Post and Vilar (2018): the beam is shared among
// hypotheses that have met different numbers of them, so that those which have paid for a phrase are not crowded out.
import { SPECIAL, type Tokenizer } from '@macaronic/subword';
import { likeliestFirst, translationOf, type Hypothesis, type Strategy } from './search.ts';

/** The decoder gives only its likeliest tokens. A required one that is not among them counts as the least of them. */
const CONTINUATIONS = 64;

/** These are the ways to spell something that a translation must hold; any one will do. */
export type Requirement = readonly (readonly number[])[];

interface Spelling {
  readonly requirement: Requirement;
  readonly tokens: readonly number[];
  /** This says how many of them the hypothesis ends with. */
  readonly written: number;
}

interface Progress {
  /** These spellings belong to the requirements that are not met yet. */
  readonly open: readonly Spelling[];
  readonly met: number;
  /** The last token completed a term, so the next may not add letters to it. */
  readonly endsTerm: boolean;
  readonly hasText: boolean;
}

interface Candidate extends Hypothesis {
  readonly progress: Progress;
}

/** Writes a slot only where `requirements`, which are by source, ask for it. A source may get no translation. */
export function constrainedSearch(
  requirements: readonly (readonly Requirement[])[],
  width: number,
  tokenizer: Tokenizer,
): Strategy {
  const atStart = requirements.map((all): Progress => ({
    open: all.flatMap((requirement) => requirement.map((tokens) => ({ requirement, tokens, written: 0 }))),
    met: 0,
    endsTerm: false,
    hasText: false,
  }));
  return {
    count: () => Math.min(tokenizer.size, Math.max(CONTINUATIONS, 2 * width)),
    advance(beam, continuations, length) {
      const candidates = continuations.flatMap((row, index) => {
        const { progress = atStart[beam.sentence] } = beam.live[index] as Partial<Candidate>;
        return extend(row, progress, width, tokenizer);
      });
      const live: Candidate[] = [];
      for (const candidate of takeTurns(candidates)) {
        if (candidate.token === SPECIAL.end) beam.finished.push(translationOf(candidate));
        else live.push(candidate);
        if (live.length === width) break;
      }
      beam.live = live.length < width || beam.finished.length >= width || length >= beam.maxLength ? [] : live;
    },
  };
}

/** Gives one hypothesis's likeliest allowed continuations, and each that brings it nearer to a requirement. */
function extend(row: Hypothesis[], progress: Progress, width: number, tokenizer: Tokenizer): Candidate[] {
  const wanted = new Set(progress.open.map(({ tokens, written }) => tokens[written]));
  const isAllowed = ({ token }: Hypothesis): boolean => {
    if (wanted.has(token)) return false;
    if (token === SPECIAL.end) return progress.open.length === 0 && progress.hasText;
    return !tokenizer.isFixed(token) && !(progress.endsTerm && /^[\p{L}\p{M}\p{N}]/u.test(tokenizer.token(token)));
  };
  const required = [...wanted].map((token) => row.find((next) => next.token === token) ?? { ...row.at(-1)!, token });
  return [...row.filter(isAllowed).slice(0, width + 1), ...required].map((next) => ({
    ...next,
    progress: after(progress, next.token, tokenizer),
  }));
}

function after({ open, met, hasText }: Progress, token: number, tokenizer: Tokenizer): Progress {
  const advanced = open.map(({ requirement, tokens, written }) => ({
    requirement,
    tokens,
    written: tokens[written] === token ? written + 1 : Number(tokens[0] === token),
  }));
  const done = new Set(advanced.filter((next) => next.written === next.tokens.length).map((next) => next.requirement));
  return {
    open: advanced.filter(({ requirement }) => !done.has(requirement)),
    met: met + done.size,
    endsTerm: done.size > 0 && !tokenizer.isFixed(token),
    hasText: hasText || (!tokenizer.isFixed(token) && tokenizer.token(token) !== ' '),
  };
}

/**
 * Gives the likeliest of all; then the likeliest at each stage of progress, furthest first; then the second
 * likeliest...
 */
function takeTurns(candidates: Candidate[]): Candidate[] {
  const taken = new Map<number, number>();
  const ranked = candidates.sort(likeliestFirst).map((candidate, index) => {
    const { met, open } = candidate.progress;
    const stage = met + Math.max(0, ...open.map(({ tokens, written }) => written / tokens.length));
    const turn = taken.get(stage) ?? 0;
    taken.set(stage, turn + 1);
    return { candidate, stage, turn: index === 0 ? -1 : turn };
  });
  return ranked.sort((a, b) => a.turn - b.turn || b.stage - a.stage).map(({ candidate }) => candidate);
}
