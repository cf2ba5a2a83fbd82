export * from './dictionary.ts';
export * from './lexicon.ts';
export * from './pharaoh.ts';
export * from './phrase-table.ts';
export * from './vector-file.ts';
export * from './vectors.ts';
