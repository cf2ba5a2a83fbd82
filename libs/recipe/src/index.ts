export { filesOf, optionalFilesOf, trainingFilesOf } from './files.ts';
export { hasManyPairs, leavesPretrainingOpen } from './many-pairs.ts';
export { MAX_RECIPE_BYTES, parseRecipe } from './parse.ts';
export type { Recipe, SystemRecipe } from './schema.ts';
export { toCleaningRules } from './sections/cleaning.ts';
export { PRECISIONS } from './sections/computing.ts';
export { hasPairs, isStated, listOf, PAIR_PARTS, toCorpusRequest, type PairFiles } from './sections/data.ts';
export { EMBEDDING_DEFAULTS, toEmbedRequest } from './sections/embeddings.ts';
export { withLayout, type FileLayout } from './sections/file-layout.ts';
export {
  backTranslatorOf,
  FIRST_DENOISING,
  MODEL_PARTS,
  modelFiles,
  trainedOnFile,
  type Finetuning,
} from './sections/finetune.ts';
export { directionsOf } from './sections/languages.ts';
export { LEXICON_DEFAULTS, MAPPING_MODES, MAX_LEXICON_WORDS, WEIGHTINGS } from './sections/lexicon.ts';
export type { LexiconSource, LexiconSourceName } from './sections/lexicon.ts';
export { fromArchitecture, sizesOf, toArchitecture } from './sections/model.ts';
export { PARENT_VOCABULARY_SIZE, parentOf, parentPath, type ParentSettings } from './sections/parent.ts';
export { withParentSchedules } from './sections/parent-schedules.ts';
export {
  allLanguagesOf,
  pairedShare,
  relatedDirections,
  switchedLanguagesOf,
  type Amount,
  servedDirections,
  isBorrowed,
  withShares,
  type RelatedSet,
} from './sections/related.ts';
export { describeObjectives, mixOf, phasesOf, writtenPhases, type Phase } from './sections/pretrain.ts';
export { toSchedule, type Schedule } from './sections/schedule.ts';
export { toBleuTokenizer } from './sections/score.ts';
export { textVersionOf, toTextVersion } from './sections/text-version.ts';
export { DEFAULT_BEAM } from './sections/translate.ts';
export { toReplacements, toVocabularyRequest } from './sections/vocabulary.ts';
export type { Hardware } from './sections/computing.ts';
export { budgetOf, withDefaults, type Amounts, type Settings } from './settings.ts';
export { systemsOf } from './systems.ts';
export { CORRECTIONS_SHARE, updateSchedule } from './update-schedule.ts';
