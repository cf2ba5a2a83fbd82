export { endingOf, hasBilingualEnding, readBilingual } from './bilingual.ts';
export { gunzip } from './gunzip.ts';
export { languageNamed, languagesNamed } from './language-labels.ts';
export { allLines, readLines } from './lines.ts';
export type { Languages, Pair } from './pair.ts';
export { isSgml, readAligned, readSentences, unequalFiles, type NamedBytes } from './sentences.ts';
export { findSides, roleOf } from './sides.ts';
export { holdsPairs, labelOfSentences, labelsOfPairs } from './survey.ts';
export { decodeText, encodeText, putText, readText, type Lines } from './text-artifact.ts';
