// The random choices that several objectives share.
import type { Random } from '@macaronic/random';

/** Chooses half the sentence. As in MASS, the fragment opens it 20% of the time, and closes it 20% of the time. */
export function chooseFragment(length: number, random: Random): [u: number, v: number] {
  const size = Math.ceil(length / 2);
  const lastStart = length - size;
  const draw = random.uniform();
  const u = draw < 0.2 ? 0 : draw < 0.4 ? lastStart : random.below(lastStart + 1);
  return [u, u + size];
}

/** Shuffles the items so that none moves as far as `places`. */
export function shuffleLocally<Item>(items: readonly Item[], places: number, random: Random): Item[] {
  return items
    .map((item, position) => ({ item, rank: position + places * random.uniform() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
