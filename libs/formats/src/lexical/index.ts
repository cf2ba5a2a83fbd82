export * from './dictionary.ts';
export * from './lexicon.ts';
export * from './vector-file.ts';
export * from './vectors.ts';
