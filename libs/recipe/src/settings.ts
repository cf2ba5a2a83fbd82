import type { SystemRecipe } from './schema.ts';
import { alignmentOf, type AlignmentSettings } from './sections/alignment.ts';
import { cleaningOf, type Cleaning } from './sections/cleaning.ts';
import { CODE_SWITCHED_DEFAULTS, type CodeSwitched } from './sections/code-switched.ts';
import { computingOf, type Computing } from './sections/computing.ts';
import { EMBEDDING_DEFAULTS, type Embeddings } from './sections/embeddings.ts';
import { finetuningOf, modeOf, type Finetuning } from './sections/finetune.ts';
import { lexiconOf, type LexiconSource } from './sections/lexicon.ts';
import { sizesOf, type Sizes } from './sections/model.ts';
import { pretrainOf, type Pretrain } from './sections/pretrain.ts';
import { SCORE_DEFAULTS, type Score } from './sections/score.ts';
import { textVersionOf } from './sections/text-version.ts';
import { DEFAULT_BEAM, type Translate } from './sections/translate.ts';
import { vocabularyOf, type VocabularySettings } from './sections/vocabulary.ts';

/** A system's settings are its recipe with every default filled in. They are themselves a valid recipe. */
export interface Settings
  extends
    Required<Pick<SystemRecipe, 'languages' | 'directions' | 'data' | 'textVersion'>>,
    VocabularySettings,
    Computing {
  cleaning: Cleaning;
  embeddings: Embeddings;
  lexicon: LexiconSource | LexiconSource[];
  alignment: AlignmentSettings;
  model: Sizes;
  pretrain: Pretrain;
  finetune: Finetuning;
  codeSwitched: CodeSwitched;
  translate: Translate;
  score: Score;
}

/** Fills in the defaults, which follow from the number of clean pairs and from the machine's best precision. */
export function withDefaults(
  recipe: SystemRecipe,
  { pairs, precision }: { readonly pairs: number; readonly precision: Computing['precision'] },
): Settings {
  const model = sizesOf(recipe.model);
  const unsupervised = modeOf(recipe) === 'unsupervised';
  return {
    languages: recipe.languages,
    directions: unsupervised ? 'both' : (recipe.directions ?? 'forward'),
    data: recipe.data,
    cleaning: cleaningOf(recipe),
    ...vocabularyOf(recipe),
    embeddings: { ...EMBEDDING_DEFAULTS, ...recipe.embeddings },
    lexicon: lexiconOf(recipe),
    alignment: alignmentOf(recipe),
    model,
    pretrain: pretrainOf(recipe, model.width, unsupervised),
    finetune: finetuningOf(recipe, model.width, pairs),
    codeSwitched: { ...CODE_SWITCHED_DEFAULTS, ...recipe.codeSwitched },
    translate: { beam: DEFAULT_BEAM, ...recipe.translate },
    score: { ...SCORE_DEFAULTS, ...recipe.score },
    ...computingOf(recipe, precision),
    textVersion: textVersionOf(recipe),
  };
}
