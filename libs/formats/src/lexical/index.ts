export * from './lexicon.ts';
export * from './vectors.ts';
