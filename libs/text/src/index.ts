export { cached } from './cached.ts';
export { withoutAccelerators } from './accelerators.ts';
export { calibrate, type JudgedTranslation } from './calibrate.ts';
export { confidenceOf, type Calibration, type Evidence } from './confidence.ts';
export { FLAGS, type Flag } from './flags.ts';
export { Glossary, type GlossaryEntry } from './glossary.ts';
export { findChoices } from './icu.ts';
export { INVISIBLE, removeInvisible } from './invisible.ts';
export { capitalise, hasDottedI, isInCapitals, lowerCase, upperCase } from './letter-case.ts';
export { memoryKey, TranslationMemory } from './memory.ts';
export type { ConstrainedSource, Scored, SentenceModel } from './model.ts';
export {
  dropPlaceholders,
  MAX_PLACEHOLDERS,
  PLACEHOLDER,
  placeholderNumber,
  placeholderOf,
  protect,
  wellFormed,
} from './placeholders.ts';
export { findSpans, hideSpans, TEXT_VERSION } from './protected-spans.ts';
export {
  countCharacters,
  cutWords,
  findWords,
  hasUnspaced,
  JOINING,
  replaceRanges,
  UNSPACED,
  WIDE,
} from './scripts.ts';
export { splitSentences } from './sentences.ts';
export { translateInSteps, translateTexts, type TextTranslation } from './translate-texts.ts';
export { finish, type Steps } from './steps.ts';
