// A token that the parent has keeps its row. A new one starts from the rows of its pieces, and of its translation.
import type { ArtifactStore } from '@macaronic/artifacts';
import { forwardOf, LexiconUnit, required, reverse, type Lexicons, type Model } from '@macaronic/contracts';
import { readLexicon, withoutOmissions } from '@macaronic/formats';
import { Random } from '@macaronic/random';
import { isCaseMark, loadTokenizer } from '@macaronic/subword';

/** A token with no origin starts near the mean row, with this share of the table's spread to tell it from the others. */
const NOISE = 0.3;

/** A new token is drawn to the mean row as if by this many more pieces, so that it never ties with the token it is like. */
const MEAN_WEIGHT = 0.25;

/** A token has its id in the parent or, if it is new, the ids of the tokens that it is like. */
export type Origins = readonly (number | readonly number[])[];

/** Finds the parent's ids of the best translation of each new token. */
export async function translationsOfNewTokens(
  store: ArtifactStore,
  { vocabulary, languages }: Model,
  lexicons: readonly Lexicons[],
  origins: Origins,
): Promise<Map<number, number[]>> {
  const tokenizer = await loadTokenizer(store, required(vocabulary, 'vocabulary'), languages);
  const found = new Map<number, number[]>();
  // A lexicon of words is the surer one.
  for (const { forward, backward, unit } of lexicons.toSorted((a, b) => b.unit - a.unit)) {
    const idsOf = (language: string, entry: string): number[] =>
      unit === LexiconUnit.WORD
        ? tokenizer.encodeAs(language, entry).filter((id) => !isCaseMark(tokenizer.token(id)))
        : [tokenizer.idOf(entry) ?? []].flat();
    for (const [artifact, { from, to }] of [
      [forward, forwardOf(languages)],
      [backward, reverse(forwardOf(languages))],
    ] as const) {
      for (const [source, [best]] of withoutOmissions(await readLexicon(store, required(artifact, 'lexicon')))) {
        const [id, ...more] = idsOf(from, source);
        if (more.length > 0 || typeof origins[id] !== 'object' || found.has(id)) continue;
        const translation = idsOf(to, best.target).flatMap((target) => origins[target]);
        if (translation.length > 0) found.set(id, translation);
      }
    }
  }
  return found;
}

/** table [the parent's vocabulary, width] → [the adapted vocabulary, width] */
export function inheritRows(
  table: Float32Array,
  width: number,
  origins: Origins,
  translations: ReadonlyMap<number, readonly number[]>,
): Float32Array {
  const meanOf = (ids: readonly number[]): Float32Array => {
    const mean = new Float32Array(width);
    for (const id of ids) for (let at = 0; at < width; at++) mean[at] += table[id * width + at] / ids.length;
    return mean;
  };
  const kept = origins.filter((origin) => typeof origin === 'number');
  const centre = meanOf(kept);
  const squares = kept.reduce(
    (sum, id) => centre.reduce((more, mean, at) => more + (table[id * width + at] - mean) ** 2, sum),
    0,
  );
  const spread = Math.sqrt(squares / (kept.length * width));
  const random = new Random(1);
  const rows = new Float32Array(origins.length * width);
  const newRow = (like: readonly number[]): Float32Array => {
    if (like.length === 0) return centre.map((mean) => mean + NOISE * spread * random.normal());
    const share = MEAN_WEIGHT / (MEAN_WEIGHT + like.length);
    return meanOf(like).map((value, at) => value + share * (centre[at] - value));
  };
  origins.forEach((origin, id) => {
    const own = typeof origin === 'number' ? meanOf([origin]) : newRow(origin);
    const translation = translations.has(id) ? meanOf(translations.get(id)!) : undefined;
    rows.set(translation ? own.map((value, at) => (value + translation[at]) / 2) : own, id * width);
  });
  return rows;
}
