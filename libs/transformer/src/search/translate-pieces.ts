import { type Tokenizer } from '@macaronic/subword';
import { protect, type ProtectedText } from '@macaronic/text';
import { batchByLength } from '../batches.ts';
import { constrainedSearch, type Requirement } from './constrained-search.ts';
import type { Glossary, Term } from './glossary.ts';
import { searchAll, type SearchSettings, type StepDecoder, type Translation } from './search.ts';

/** Source tokens times the beam. */
const BATCH_TOKENS = 4096;
/** A narrower beam could not hold hypotheses at each stage of meeting a few requirements. */
const MIN_CONSTRAINED_BEAM = 8;

export interface TranslationSettings extends SearchSettings {
  readonly glossary?: Glossary;
}

/** A line, or a part of a long one, as the model reads it. */
export interface Piece {
  readonly masked: ProtectedText;
  readonly ids: readonly number[];
  readonly terms: readonly Term[];
}

export function preparePiece(
  text: string,
  tokenizer: Tokenizer,
  { language, positions, glossary }: TranslationSettings,
): Piece {
  const masked = protect(text);
  const ids = tokenizer.encodeProtected(1 - language, tokenizer.recase(1 - language, masked.text));
  const { ids: switched = ids, terms = [] } = glossary?.switch(ids) ?? {};
  return { masked, ids: switched.length < positions ? switched : ids, terms };
}

/**
 * Each piece's translations, best first. All get the plain search. Where its best translation lacks a slot or a term,
 * or is blank, a constrained search follows; if that finds nothing, the first one's results stand.
 */
export function translatePieces(
  decoder: StepDecoder,
  tokenizer: Tokenizer,
  pieces: readonly Piece[],
  settings: TranslationSettings,
): Map<Piece, Translation[]> {
  const found = new Map<Piece, Translation[]>();
  const searchFor = (some: readonly Piece[], beam: number, constrained: boolean): void => {
    for (const batch of batchByLength(some, ({ ids }) => ids.length + 1, BATCH_TOKENS / beam)) {
      const requirements = constrained && batch.map((piece) => requirementsOf(piece, tokenizer));
      const strategy = requirements ? constrainedSearch(requirements, beam, tokenizer) : undefined;
      const sources = batch.map(({ ids }) => ids);
      searchAll(decoder, sources, settings, strategy).forEach((translations, index) => {
        if (translations.length > 0) found.set(batch[index], translations);
      });
    }
  };
  const isComplete = ({ ids, terms }: Piece, { tokens }: Translation): boolean => {
    const [wanted, written] = [ids, tokens].map((sequence) => slotsOf(sequence, tokenizer).join());
    const hasSlots = wanted === '' || wanted === written;
    return hasSlots && !settings.glossary?.missed(terms, tokens).length && tokenizer.decode(tokens) !== '';
  };

  searchFor(pieces, settings.beam, false);
  const incomplete = pieces.filter((piece) => !isComplete(piece, found.get(piece)![0]));
  searchFor(incomplete, Math.max(settings.beam, MIN_CONSTRAINED_BEAM), true);
  for (const [piece, [best, ...others]] of found) {
    found.set(piece, [best, ...others.filter((other) => isComplete(piece, other))]);
  }
  return found;
}

function slotsOf(ids: readonly number[], tokenizer: Tokenizer): number[] {
  return ids
    .map((id) => tokenizer.placeholderOf(id))
    .filter((slot) => slot >= 0)
    .sort((a, b) => a - b);
}

function requirementsOf({ ids, terms }: Piece, tokenizer: Tokenizer): Requirement[] {
  const slots = slotsOf(ids, tokenizer).map((slot) => tokenizer.placeholderIds(slot).map((id) => [id]));
  return [...slots, ...terms.map(({ spellings }) => spellings)];
}
