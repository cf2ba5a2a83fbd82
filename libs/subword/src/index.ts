export { CAPITALISED, casePieces, IN_CAPITALS, isCaseMark } from './case-marks.ts';
export { isChinese } from './chinese.ts';
export { learnTokenizer, MIN_VOCABULARY_SIZE, TAUGHT_PLACEHOLDERS } from './learn.ts';
export { cuttingOf, languagesOf, replacementTable, type Preparation } from './preparation.ts';
export { FIRST_TEXT_ID, SPECIAL } from './special.ts';
export { loadTokenizer, Tokenizer, type Word } from './tokenizer.ts';
export { foldSpaces, LETTER } from './words.ts';
