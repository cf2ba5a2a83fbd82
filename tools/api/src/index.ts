// The command line does its work through these functions. What the package exports to programs is in public/.
export type { Caller } from './caller.ts';
export { loadDemo } from './demo/load-demo.ts';
export { describeMachine, provideGpuRuntimes } from './local/doctor.ts';
export { collectLocalGarbage } from './local/host.ts';
export { loadRecipe, type LoadedRecipe } from './runs/load-recipe.ts';
export { checkOutputFolder, readResults } from './runs/output-folder.ts';
export { dryRunLocally, previewLocally, runLocally } from './runs/run-locally.ts';
export { STAGES } from './stages.ts';
export { alignFiles, type AlignOptions } from './tasks/align.ts';
export { groupFiles, listPairs, type CorpusOptions } from './tasks/corpus.ts';
export { embedFile, WORD_EMBEDDING_DEFAULTS, type EmbedOptions } from './tasks/embed.ts';
export { exportFolder } from './tasks/export.ts';
export { initRecipe, type InitOptions } from './tasks/init.ts';
export { evaluateLexicon, induceLexicon, type InduceOptions } from './tasks/lexicon.ts';
export { scoreFiles } from './tasks/score.ts';
export { translateFile, type TranslatedLine, type TranslateFileOptions } from './tasks/translate.ts';
export { updateFolder, type UpdateOptions } from './tasks/update.ts';
