export { learnTokenizer, MIN_VOCABULARY_SIZE } from './learn.ts';
export { FIRST_TEXT_ID, SPECIAL } from './special.ts';
export { loadTokenizer, Tokenizer, type Word } from './tokenizer.ts';
export { foldSpaces } from './words.ts';
