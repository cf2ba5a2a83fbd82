// Opens the lexicons that a request names. A request holds them as forward and backward, and the rest of the switcher
// asks for them by direction.
import type { ArtifactStore } from '@macaronic/artifacts';
import { forwardOf, LexiconUnit, required, type Direction, type Lexicons } from '@macaronic/contracts';
import { readLexicon, type Lexicon } from '@macaronic/formats';
import { tokenMatcher, wordMatcher, type Matcher } from '@macaronic/objectives';
import type { Tokenizer } from '@macaronic/subword';

/** Reads the one of `lexicons` that translates in `direction`. */
export function loadLexicon(
  store: ArtifactStore,
  lexicons: Lexicons,
  direction: Direction,
  { languages }: Tokenizer,
): Promise<Lexicon> {
  const isForward = direction.from === forwardOf(languages).from;
  return readLexicon(store, required(isForward ? lexicons.forward : lexicons.backward, 'lexicon'));
}

/** Gives a matcher of words or of tokens, whichever the lexicons hold. */
export async function loadMatcher(
  store: ArtifactStore,
  lexicons: Lexicons,
  direction: Direction,
  tokenizer: Tokenizer,
): Promise<Matcher> {
  const lexicon = await loadLexicon(store, lexicons, direction, tokenizer);
  return lexicons.unit === LexiconUnit.WORD
    ? wordMatcher(lexicon, direction, tokenizer)
    : tokenMatcher(lexicon, tokenizer);
}
