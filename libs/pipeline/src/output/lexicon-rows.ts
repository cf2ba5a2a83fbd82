import type { ArtifactStore } from '@macaronic/artifacts';
import { forwardOf, required, reverse, type Direction, type Lexicons } from '@macaronic/contracts';
import { readLexicon, withoutOmissions, type Lexicon } from '@macaronic/formats';

/** Reads the translations of each direction between the recipe's languages, one at a time. */
export async function* readLexicons(
  store: ArtifactStore,
  { forward, backward }: Lexicons,
  languages: string[],
): AsyncIterable<{ direction: Direction; rows: Lexicon }> {
  const direction = forwardOf(languages);
  yield { direction, rows: withoutOmissions(await readLexicon(store, required(forward, 'lexicon'))) };
  yield {
    direction: reverse(direction),
    rows: withoutOmissions(await readLexicon(store, required(backward, 'lexicon'))),
  };
}
