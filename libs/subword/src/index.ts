export { isChinese, joinChinese } from './chinese.ts';
export { learnTokenizer, MIN_VOCABULARY_SIZE } from './learn.ts';
export { languagesOf, replacementTable, type Preparation } from './preparation.ts';
export { FIRST_TEXT_ID, SPECIAL } from './special.ts';
export { loadTokenizer, Tokenizer, type Word } from './tokenizer.ts';
export { capitalise, foldSpaces } from './words.ts';
