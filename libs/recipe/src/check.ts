// The rules that tie one key of a recipe to another.
import { architectureOf } from './defaults.ts';
import { listOf, PAIR_PARTS } from './files.ts';
import { checkLexicon } from './lexicon.ts';
import { MAIN_SYSTEM, systemsOf } from './merge.ts';
import { checkPreparation } from './preparation.ts';
import type { Recipe, SystemRecipe } from './schema.ts';
import { checkByLanguage } from './section.ts';
import { checkTraining } from './training.ts';

/** A system's name becomes a folder's. */
const SYSTEM_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_+=. -]{0,63}$/u;

/** The first problem, if there is one. */
export function checkSystems(recipe: Recipe): string | undefined {
  for (const name of Object.keys(recipe.compare ?? {})) {
    if (name === MAIN_SYSTEM) return `in compare, "${name}" is the name of the recipe's own system. Choose another.`;
    if (!SYSTEM_NAME.test(name)) return `in compare, "${name}" cannot name a folder. Use letters, digits and dashes.`;
  }
  for (const [name, system] of systemsOf(recipe)) {
    const problem =
      checkPreparation(system) ??
      checkData(system) ??
      checkTraining(system) ??
      checkSettings(system) ??
      checkLexicon(system);
    if (problem) return name === MAIN_SYSTEM ? problem : `in compare.${name}, ${problem}`;
  }
  return undefined;
}

function checkData({ languages, data }: SystemRecipe): string | undefined {
  const ofPairs = PAIR_PARTS.flatMap((part) =>
    listOf(data[part]).map((files) =>
      typeof files === 'string' ? undefined : checkByLanguage(`data.${part}`, files, languages),
    ),
  );
  return checkByLanguage('data.monolingual', data.monolingual ?? {}, languages, []) ?? ofPairs.find(Boolean);
}

function checkSettings({ model }: SystemRecipe): string | undefined {
  const { width, heads } = architectureOf(model);
  if (width % heads !== 0) return `model.heads (${heads}) must divide model.width (${width}).`;
  return undefined;
}
