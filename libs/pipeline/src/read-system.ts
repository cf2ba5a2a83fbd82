import type { Artifact, RunPlan, Vocabulary } from '@macaronic/contracts';
import {
  fromArchitecture,
  hasManyPairs,
  toArchitecture,
  withDefaults,
  withParentSchedules,
  type Settings,
  type SystemRecipe,
} from '@macaronic/recipe';
import { checkMemory } from './memory.ts';
import type { SystemRunner } from './runner.ts';
import { countPairs, factsOf, readCorpus, type Corpus } from './steps/corpus.ts';
import { withEarlierModel, type EarlierModel } from './steps/earlier-model.ts';
import { openParent, type OpenedParent } from './steps/parent.ts';
import { readRelated, type RelatedCorpus } from './steps/related/read.ts';
import { learnVocabulary } from './steps/vocabulary.ts';

/** This is a system whose text has been read, and whose settings are therefore known. */
export interface ReadSystem {
  /** The recipe has the sizes and the defaults of the model that it starts from. */
  readonly recipe: SystemRecipe;
  readonly settings: Settings;
  readonly corpus: Corpus;
  readonly related: RelatedCorpus[];
  readonly vocabulary: Vocabulary;
  readonly earlier?: EarlierModel;
  /** `origins` ties the vocabulary to the parent's. */
  readonly parent?: OpenedParent;
  readonly origins?: Artifact;
  /** The model card names this parent, which may be that of the earlier model. */
  readonly ancestor?: OpenedParent['card'];
}

/** Takes a system from its recipe to its vocabulary. */
export async function readSystem(
  runner: SystemRunner,
  written: SystemRecipe,
  plan: RunPlan,
  { maySkipPretraining = false }: { maySkipPretraining?: boolean } = {},
): Promise<ReadSystem> {
  const { recipe: continued, earlier } = await withEarlierModel(runner, written);
  const parent = await openParent(runner, continued);
  const corpus = await readCorpus(runner, continued, { trainedOn: earlier?.trainedOn });
  const related = await readRelated(runner, continued, corpus);

  const inherited = parent?.architecture ?? earlier?.model.architecture;
  const data = related.length > 0 ? { ...continued.data, related: related.map(({ set }) => set) } : continued.data;
  const pairs = countPairs(corpus.train);
  const sized = inherited
    ? withParentSchedules({ ...continued, data, model: fromArchitecture(inherited) }, inherited, pairs)
    : { ...continued, data };
  const recipe = maySkipPretraining && hasManyPairs(sized, pairs) ? withoutPretraining(runner, sized) : sized;
  const settings = withDefaults(recipe, factsOf(corpus, plan));
  checkMemory(settings, inherited ?? toArchitecture(settings.model), plan.memoryBytes);

  const corpora = [corpus, ...related.map((set) => set.corpus)];
  const learned = earlier?.model.vocabulary
    ? { vocabulary: earlier.model.vocabulary }
    : await learnVocabulary(runner, settings, corpora, parent);
  return {
    recipe,
    settings,
    corpus,
    related,
    earlier,
    parent,
    ancestor: parent?.card ?? earlier?.notes.card?.parent,
    ...learned,
  };
}

function withoutPretraining(runner: SystemRunner, recipe: SystemRecipe): SystemRecipe {
  runner.note('With this many pairs, the time of pre-training goes to them. To pre-train, set pretrain.objective.');
  return { ...recipe, pretrain: { objective: 'none' } };
}
