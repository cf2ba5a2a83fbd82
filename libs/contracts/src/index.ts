export { type Direction, reverse } from './direction.ts';
export * from './error.ts';
export * from './failure.ts';
export * from './generated/index.ts';
export * from './job.ts';
export * from './lexicon-server-name.ts';
export * from './version.ts';
