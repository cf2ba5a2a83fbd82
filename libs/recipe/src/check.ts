// These rules tie one key of a recipe to another. Each check describes the first problem that it finds, if any.
import { MAIN_SYSTEM } from '@macaronic/contracts';
import type { Recipe, SystemRecipe } from './schema.ts';
import { checkAlignment } from './sections/alignment.ts';
import { checkCodeSwitched } from './sections/code-switched.ts';
import { checkData, hasPairs, monolingualPaths } from './sections/data.ts';
import { checkFinetune, modeOf } from './sections/finetune.ts';
import { checkLanguages } from './sections/languages.ts';
import { checkLexicon } from './sections/lexicon.ts';
import { checkModel } from './sections/model.ts';
import { checkParent, parentOf } from './sections/parent.ts';
import { checkPretrain, mixOf, writtenPhases } from './sections/pretrain.ts';
import { allLanguagesOf, checkRelated } from './sections/related.ts';
import { checkVocabulary } from './sections/vocabulary.ts';
import { systemsOf } from './systems.ts';

/** A system's name becomes a folder's. */
const SYSTEM_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_+=. -]{0,63}$/u;

const CHECKS: ((system: SystemRecipe) => string | undefined)[] = [
  checkLanguages,
  (system) => checkVocabulary({ ...system, languages: allLanguagesOf(system) }),
  checkData,
  checkRelated,
  (system) => checkParent(system, allLanguagesOf(system)),
  checkPretrain,
  checkFinetune,
  checkCodeSwitched,
  checkWithoutPairs,
  // The sizes of a model that is inherited are its own.
  (system) => (parentOf(system) || system.finetune?.from ? undefined : checkModel(system)),
  checkLexicon,
  checkAlignment,
];

export function checkSystems(recipe: Recipe): string | undefined {
  for (const name of Object.keys(recipe.compare ?? {})) {
    if (name === MAIN_SYSTEM) return `in compare, "${name}" is the name of the recipe's own system. Choose another.`;
    if (!SYSTEM_NAME.test(name)) return `in compare, "${name}" cannot name a folder. Use letters, digits and dashes.`;
  }
  for (const [name, system] of systemsOf(recipe)) {
    const problem = CHECKS.map((check) => check(system)).find(Boolean);
    if (problem) return name === MAIN_SYSTEM ? problem : `in compare.${name}, ${problem}`;
  }
  return undefined;
}

/** A system with no pairs may ask for nothing that needs them, and must have text in both languages. */
function checkWithoutPairs(system: SystemRecipe): string | undefined {
  const { data, codeSwitched, languages } = system;
  if (hasPairs(data)) return undefined;
  const mode = modeOf(system);
  const needsPairs = [
    ...(mode === 'unsupervised' ? [] : [`${mode} fine-tuning`]),
    ...writtenPhases(system)
      .flatMap(({ objective }) => mixOf(objective))
      .filter(({ needs }) => needs.includes('pairs'))
      .map(({ name }) => name),
    ...(codeSwitched?.a === true ? ['codeSwitched.a without a dictionary'] : []),
  ];
  if (needsPairs.length > 0) return `data.parallel is missing, and ${needsPairs[0]} needs pairs.`;
  const lacking = languages.find((language) => monolingualPaths(data, language).length === 0);
  return lacking && `there is no text in "${lacking}". Give data.monolingual.${lacking}, or data.parallel.`;
}
