export { renderReport } from './report.ts';
export * from './results.ts';
