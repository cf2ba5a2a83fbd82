import { confidenceOf, evidenceOf, type Evidence } from './confidence.ts';
import { FLAGS, type Flag } from './flags.ts';
import { withoutChoiceSyntax } from './icu.ts';
import type { Scored } from './model.ts';
import { Outline } from './outline.ts';
import type { Phrase, TextContext } from './phrase.ts';
import { checkSpans } from './restore-placeholders.ts';
import { finish, type Steps } from './steps.ts';

export interface TextTranslation extends Scored {
  /** These are distinct translations, best first. The first is `text`. */
  readonly nBest: Scored[];
  /** These name the checks that `text` failed. With none, every check passed. */
  readonly flags: Flag[];
  /** A sentence was too long for the model, and was translated in pieces. */
  readonly split: boolean;
  /** This counts the source's protected spans, and `intact` counts those that the translation holds. */
  readonly placeholders: number;
  readonly intact: number;
  /** This counts the glossary's terms that the source has. */
  readonly terms: number;
  readonly missedTerms: string[];
  /** It is from the memory if that had all of the text. */
  readonly origin: 'model' | 'memory';
  /** This runs from 0 to 1. It is 1 for a text that passed every check and did not need the model. */
  readonly confidence: number;
  /** The confidence follows from this. It is empty where that is 1. */
  readonly evidence: Evidence;
}

/** Each phrase that needs the model has its repaired translations here, best first. */
type Translations = ReadonlyMap<Phrase, Scored[]>;

/** Translates each text a sentence at a time, keeps what must not change, and checks the result. */
export function translateTexts(texts: readonly string[], context: TextContext, nBest = 1): TextTranslation[] {
  return finish(translateInSteps(texts, context, nBest));
}

/** Does the same, and pauses after each text that it reads and each token that the model writes. */
export function* translateInSteps(texts: readonly string[], context: TextContext, nBest = 1): Steps<TextTranslation[]> {
  const outlines: Outline[] = [];
  for (const text of texts) {
    outlines.push(new Outline(text, context));
    yield;
  }
  const phrases = outlines.flatMap(({ sentences }) => sentences.flatMap((sentence) => sentence.phrases));
  const translations = yield* translatePhrases(
    phrases.filter(({ needsModel }) => needsModel),
    context,
    nBest,
  );
  return outlines.map((outline, index) => {
    const ranked = rank(outline, translations, nBest);
    const checked = { ...ranked[0], nBest: ranked, ...check(outline, translations, texts[index], ranked[0].text) };
    const askedModel = outline.sentences.length > 0;
    const origin = outline.recalled && !askedModel && !outline.unreadable ? 'memory' : 'model';
    if (!askedModel && checked.flags.length === 0) return { ...checked, origin, confidence: 1, evidence: {} };
    const evidence = evidenceOf(texts[index], checked, context.model);
    return { ...checked, origin, confidence: confidenceOf(evidence, context.calibration), evidence };
  });
}

/**
 * Every phrase gets the plain search. Where its best translation lacks something, a constrained search follows. If that
 * finds nothing either, the first one's result is repaired as far as it can be.
 */
function* translatePhrases(phrases: readonly Phrase[], { model }: TextContext, nBest: number): Steps<Translations> {
  const plain = yield* model.search(phrases.map(({ input }) => input));
  const found = new Map(phrases.map((phrase, index) => [phrase, plain[index]]));
  const lacking = phrases.filter((phrase, index) => !phrase.accepts(plain[index][0].text));
  const repaired = yield* model.searchConstrained(lacking.map(({ constraints }) => constraints));
  repaired.forEach((constrained, index) => {
    if (constrained.length > 0) found.set(lacking[index], constrained);
  });
  for (const [phrase, [best, ...others]] of found) {
    const kept = nBest > 1 ? [best, ...others.filter(({ text }) => phrase.accepts(text))] : [best];
    found.set(
      phrase,
      kept.map(({ text, score }) => ({ text: phrase.repair(text), score })),
    );
  }
  return found;
}

/** A text's second translation is made of its sentences' second ones, and so on. */
function rank(outline: Outline, translations: Translations, nBest: number): Scored[] {
  const wholes = outline.sentences
    .flatMap(({ phrases }) => [translations.get(phrases[0]) ?? []])
    .filter(({ length }) => length > 0);
  const ranks = wholes.reduce((most, { length }) => Math.max(most, length), 1);
  const distinct = new Map<string, Scored>();
  for (let rank = 0; rank < ranks && distinct.size < nBest; rank++) {
    const choose = (ranked: Scored[] = []): Scored | undefined => ranked.at(rank) ?? ranked.at(-1);
    const text = outline.write((sentence) =>
      sentence.write((phrase) => choose(translations.get(phrase))?.text ?? phrase.text),
    );
    if (!distinct.has(text)) distinct.set(text, { text, score: meanScore(wholes.map((ranked) => choose(ranked)!)) });
  }
  return [...distinct.values()];
}

function check(
  { sentences, split, unreadable }: Outline,
  translations: Translations,
  source: string,
  translation: string,
): Omit<TextTranslation, keyof Scored | 'nBest' | 'origin' | 'confidence' | 'evidence'> {
  const { placeholders, intact, damaged } = checkSpans(withoutChoiceSyntax(source), withoutChoiceSyntax(translation));
  const checks = sentences.map((sentence) =>
    sentence.check((phrase) => translations.get(phrase)?.[0].text ?? phrase.text),
  );
  const failed = new Set(checks.flatMap(({ flags }) => flags));
  if (damaged) failed.add('placeholder');
  if (unreadable) failed.add('unreadable');
  return {
    flags: (Object.keys(FLAGS) as Flag[]).filter((flag) => failed.has(flag)),
    split,
    placeholders,
    intact,
    terms: checks.reduce((sum, { terms }) => sum + terms.length, 0),
    missedTerms: checks.flatMap(({ missedTerms }) => missedTerms),
  };
}

/** A longer sentence weighs more. */
function meanScore(translations: readonly Scored[]): number {
  if (translations.length <= 1) return translations.at(0)?.score ?? 0;
  const length = translations.reduce((sum, { text }) => sum + text.length + 1, 0);
  return translations.reduce((sum, { text, score }) => sum + score * (text.length + 1), 0) / length;
}
