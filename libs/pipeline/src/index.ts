export { dryRun, type PlannedJob } from './dry-run/dry-run.ts';
export { REPORT_FILE, RESULTS_FILE } from './output-files.ts';
export { runPipeline } from './pipeline.ts';
export { previewPipeline } from './preview.ts';
export type { PipelineOptions } from './runner.ts';
export { LOGS_FOLDER, LOSS_TAG } from './training-logs.ts';
