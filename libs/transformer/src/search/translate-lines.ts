import { foldSpaces, type Tokenizer } from '@macaronic/subword';
import { checkSpans, MAX_PLACEHOLDERS, placePlaceholders, restoreSpans, splitLine } from '@macaronic/text';
import type { StepDecoder, Translation } from './search.ts';
import { preparePiece, translatePieces, type Piece, type TranslationSettings } from './translate-pieces.ts';

export interface Scored {
  readonly text: string;
  /** The log-probability per token; 0 where the model was not asked. */
  readonly score: number;
}

export interface LineTranslation extends Scored {
  /** Distinct translations, best first. The first is `text`. */
  readonly nBest: Scored[];
  /** It was too long for the model, and was translated in pieces. */
  readonly split: boolean;
  /** How many the source has. */
  readonly placeholders: number;
  readonly intact: number;
  /** The translation's placeholders are not exactly those of the source. */
  readonly damaged: boolean;
  /** How many of the glossary's terms the source has. */
  readonly terms: number;
  readonly missedTerms: string[];
}

export interface TranslatedLines {
  readonly lines: string[];
  readonly details: LineTranslation[];
}

/** One output line for each input line; a blank line stays empty. */
export function translateLines(
  decoder: StepDecoder,
  tokenizer: Tokenizer,
  lines: readonly string[],
  settings: TranslationSettings & { readonly nBest?: number },
): TranslatedLines {
  const { language, positions, glossary, nBest = 1 } = settings;
  // Half the position table leaves room for a translation that is longer than its source.
  const maxTokens = Math.min(Math.floor(positions / 2), MAX_PLACEHOLDERS);
  const countTokens = (text: string): number => {
    const { ids, masked } = preparePiece(text, tokenizer, { ...settings, glossary: undefined });
    return ids.length + Math.max(0, masked.spans.length - tokenizer.placeholders);
  };
  const piecesByLine = lines.map((line) =>
    splitLine(line, maxTokens, countTokens).map((text) => preparePiece(text, tokenizer, settings)),
  );
  const found = translatePieces(decoder, tokenizer, piecesByLine.flat().filter(needsModel), settings);

  const write = ({ masked }: Piece, translation?: Translation): string => {
    if (!translation) return restoreSpans(foldSpaces(masked.text), masked);
    return restoreSpans(
      tokenizer.join(language, placePlaceholders(tokenizer.decodeProtected(translation.tokens), masked)),
      masked,
    );
  };
  const details = piecesByLine.map((pieces, line): LineTranslation => {
    const ranked = pieces.map((piece) => found.get(piece) ?? []);
    // A split line's second translation is made of its pieces' second ones, and so on.
    const ranks = nBest === 1 ? 1 : ranked.reduce((most, { length }) => Math.max(most, length), 1);
    const candidates = Array.from({ length: ranks }, (_, rank) => {
      const chosen = ranked.map((translations) => translations.at(rank) ?? translations.at(-1));
      const texts = pieces.map((piece, index) => write(piece, chosen[index]));
      return { text: joinPieces(texts, tokenizer, language), score: meanScore(chosen) };
    });
    const distinct = candidates.filter(({ text }, rank) => candidates.findIndex((c) => c.text === text) === rank);
    const missed = pieces.flatMap(({ terms }, index) => glossary?.missed(terms, ranked[index][0]?.tokens ?? []) ?? []);
    return {
      ...distinct[0],
      nBest: distinct.slice(0, nBest),
      split: pieces.length > 1,
      ...checkSpans(lines[line], distinct[0].text),
      terms: pieces.reduce((sum, { terms }) => sum + terms.length, 0),
      missedTerms: missed.map(({ source }) => source),
    };
  });
  return { lines: details.map(({ text }) => text), details };
}

/** Placeholders with no word between them, such as `%1: %2`, stay as they are. */
function needsModel({ masked, ids }: Piece): boolean {
  return ids.length > 0 && (masked.spans.length === 0 || /\p{L}/u.test(masked.text));
}

function joinPieces(texts: string[], tokenizer: Tokenizer, language: number): string {
  const written = texts.filter(Boolean);
  const spaced = written.map((text, index) => {
    const seam = index === 0 ? '' : `${[...written[index - 1]].at(-1)} ${[...text][0]}`;
    return tokenizer.join(language, seam).includes(' ') ? ` ${text}` : text;
  });
  return spaced.join('');
}

function meanScore(translations: (Translation | undefined)[]): number {
  let sum = 0;
  let count = 0;
  for (const { tokens, score } of translations.filter((translation) => translation !== undefined)) {
    sum += score * (tokens.length + 1);
    count += tokens.length + 1;
  }
  return count === 0 ? 0 : sum / count;
}
