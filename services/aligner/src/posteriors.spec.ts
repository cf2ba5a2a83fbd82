import { Random } from '@macaronic/random';
import { expect, test } from 'vitest';
import { hmmPosteriors } from './posteriors.ts';

const REACH = 1;
const EMPTY = 0.2;
const JUMPS = Float64Array.of(0.2, 0.15, 0.6, 0.05);

/** The definition: every sequence of states, weighed one by one. */
function byEnumeration(states, steps, emissions) {
  const kind = (from, to) => (Math.abs(to - from) > REACH ? JUMPS.length - 1 : to - from + REACH);
  const move = (from, to) => {
    const all = Array.from({ length: states }, (_, at) => JUMPS[kind(from, at + 1)]);
    return ((1 - EMPTY) * all[to - 1]) / all.reduce((sum, weight) => sum + weight);
  };
  const [posteriors, taken] = [new Float64Array(states * steps), new Float64Array(JUMPS.length)];
  let total = 0;
  for (let code = 0; code < states ** (steps - 1); code++) {
    const path = Array.from({ length: steps - 1 }, (_, at) => Math.floor(code / states ** at) % states);
    let [weight, place] = [1, 0];
    const kinds = [];
    path.forEach((state, at) => {
      weight *= emissions[(at + 1) * states + state] * (state ? move(place, state) : EMPTY);
      if (state) kinds.push(kind(place, state));
      place = state || place;
    });
    total += weight *= move(place, states);
    path.forEach((state, at) => (posteriors[(at + 1) * states + state] += weight));
    for (const jump of kinds) taken[jump] += weight;
  }
  return { posteriors: posteriors.map((sum) => sum / total), taken: taken.map((sum) => sum / total) };
}

test.each([
  [2, 2],
  [2, 5],
  [6, 2],
  [6, 5],
])('forward-backward equals the sum over all paths: %i states, %i steps', (states, steps) => {
  const random = new Random(states, steps);
  const emissions = new Float64Array(states * steps).map(() => random.uniform() ** 3);
  const expected = byEnumeration(states, steps, emissions);
  // Leftovers of a longer sentence must not matter.
  const used = (length) => new Float64Array(length).fill(7);
  const [values, taken, offered] = [emissions.slice(), new Float64Array(4), new Float64Array(4)];
  const rows = Array.from({ length: 6 }, () => used(20));
  hmmPosteriors({ states, steps, values, jumps: JUMPS, taken, offered, empty: EMPTY, masses: used(99), rows });
  for (let at = states; at < values.length; at++) expect(values[at]).toBeCloseTo(expected.posteriors[at], 12);
  taken.forEach((count, jump) => expect(count).toBeCloseTo(expected.taken[jump], 2));
  expect(offered.reduce((sum, chances, jump) => sum + chances * JUMPS[jump], 0)).toBeCloseTo(
    taken.reduce((sum, count) => sum + count),
    12,
  );
});
