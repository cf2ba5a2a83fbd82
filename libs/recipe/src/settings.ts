import type { SystemRecipe } from './schema.ts';
import * as adam from './sections/adam-schedules.ts';
import { alignmentOf, type AlignmentSettings } from './sections/alignment.ts';
import { cleaningOf, type Cleaning } from './sections/cleaning.ts';
import { CODE_SWITCHED_DEFAULTS, type CodeSwitched } from './sections/code-switched.ts';
import { computingOf, type Computing, type Hardware } from './sections/computing.ts';
import { DEFAULT_EFFORT, type Budget } from './sections/effort.ts';
import { EMBEDDING_DEFAULTS, type Embeddings } from './sections/embeddings.ts';
import { finetuningOf, modeOf, optimizerOf, type Finetuning } from './sections/finetune.ts';
import { lexiconOf, type LexiconSource } from './sections/lexicon.ts';
import { sizesOf, widened, type Sizes } from './sections/model.ts';
import * as muon from './sections/muon-schedules.ts';
import { PARENT_VOCABULARY_SIZE, parentOf, type ParentSettings } from './sections/parent.ts';
import { pretrainOf, type Pretrain } from './sections/pretrain.ts';
import { SCORE_DEFAULTS, type Score } from './sections/score.ts';
import { sharingOf, type Sharing } from './sections/sharing.ts';
import { textVersionOf } from './sections/text-version.ts';
import { DEFAULT_BEAM, type Translate } from './sections/translate.ts';
import { vocabularyOf, type VocabularySettings } from './sections/vocabulary.ts';

/** A system's settings are its recipe with every default filled in. They are themselves a valid recipe. */
export interface Settings
  extends
    Required<Pick<SystemRecipe, 'languages' | 'directions' | 'data' | 'effort' | 'textVersion'>>,
    VocabularySettings,
    Sharing,
    Computing {
  parent?: ParentSettings;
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

/** This says how much clean text there is. */
export type Amounts = Pick<Budget, 'pairs' | 'sentences'>;

/** Gives what a recipe's default schedules follow from. */
export function budgetOf(
  recipe: SystemRecipe,
  { pairs, sentences, onGpu = false }: Amounts & Pick<Hardware, 'onGpu'>,
): Budget {
  const effort = recipe.effort ?? DEFAULT_EFFORT;
  const isSized = Boolean(recipe.model ?? recipe.finetune?.from ?? parentOf(recipe));
  const widening = isSized || optimizerOf(recipe) === 'adam' ? 1 : muon.widening(effort, pairs);
  return { effort, width: modelOf(recipe, widening).width, widening, pairs, sentences, onGpu };
}

function modelOf(recipe: SystemRecipe, widening: number): Sizes {
  const sizes = sizesOf(recipe.model, optimizerOf(recipe) === 'muon' ? 'light' : 'tiny');
  return widening > 1 ? widened(sizes, widening) : sizes;
}

/** Fills in the defaults, which follow from the amount of clean text and from the machine that trains. */
export function withDefaults(recipe: SystemRecipe, facts: Amounts & Hardware): Settings {
  const budget = budgetOf(recipe, facts);
  const mode = modeOf(recipe);
  const unsupervised = mode === 'unsupervised';
  const parent = parentOf(recipe);
  const ownSize = optimizerOf(recipe) === 'muon' ? muon.vocabularySize(budget) : adam.VOCABULARY_SIZE;
  return {
    languages: recipe.languages,
    directions: unsupervised || mode === 'semi-supervised' ? 'both' : (recipe.directions ?? 'forward'),
    data: recipe.data,
    ...(parent && { parent }),
    effort: budget.effort,
    cleaning: cleaningOf(recipe),
    ...vocabularyOf(recipe, parent ? PARENT_VOCABULARY_SIZE : ownSize),
    embeddings: { ...EMBEDDING_DEFAULTS, ...recipe.embeddings },
    lexicon: lexiconOf(recipe),
    alignment: alignmentOf(recipe),
    model: modelOf(recipe, budget.widening),
    pretrain: pretrainOf(recipe, budget, unsupervised),
    finetune: finetuningOf(recipe, budget),
    codeSwitched: { ...CODE_SWITCHED_DEFAULTS, ...recipe.codeSwitched },
    translate: { beam: DEFAULT_BEAM, ...recipe.translate },
    score: { ...SCORE_DEFAULTS, ...recipe.score },
    ...sharingOf(recipe),
    ...computingOf(recipe, facts),
    textVersion: textVersionOf(recipe),
  };
}
