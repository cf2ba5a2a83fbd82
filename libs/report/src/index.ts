export { renderReport } from './report.ts';
export * from './results.ts';
export { renderModelCard } from './model-card.ts';
