export { readBilingual } from './bilingual.ts';
export { gunzip } from './gunzip.ts';
export { readLines } from './lines.ts';
export type { Pair } from './pair.ts';
export { decodeText, encodeText, putText, readText, type Lines } from './text-artifact.ts';
