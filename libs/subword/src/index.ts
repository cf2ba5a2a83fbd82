export { isChinese, joinChinese } from './chinese.ts';
export { learnTokenizer, MIN_VOCABULARY_SIZE } from './learn.ts';
export { ENCLOSED_MARK, MARK, mask, MAX_MARKS, numberOf, type Masked } from './marks.ts';
export { findPlaceholders, orderedKind, replacePlaceholders } from './placeholders.ts';
export { replacementTable, type Preparation } from './preparation.ts';
export { FIRST_TEXT_ID, SPECIAL } from './special.ts';
export { loadTokenizer, Tokenizer, type Word } from './tokenizer.ts';
export { capitalise, foldSpaces } from './words.ts';
