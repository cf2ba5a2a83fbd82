export * from './error.ts';
export * from './generated/index.ts';
export * from './job.ts';
export * from './version.ts';
