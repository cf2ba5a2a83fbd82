// The rules that tie one key of a recipe to another.
import { architectureOf } from './defaults.ts';
import { listOf, PAIR_PARTS } from './files.ts';
import { checkLexicon } from './lexicon.ts';
import { MAIN_SYSTEM, systemsOf } from './merge.ts';
import { checkPreparation } from './preparation.ts';
import type { Recipe, SystemRecipe } from './schema.ts';
import { suggest } from './section.ts';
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
  for (const part of ['monolingual', ...PAIR_PARTS] as const) {
    const byLanguage =
      part === 'monolingual' ? [data[part] ?? {}] : listOf(data[part]).filter((files) => typeof files !== 'string');
    for (const files of byLanguage) {
      const unknown = Object.keys(files).find((language) => !languages.includes(language));
      if (unknown) return `in data.${part}, "${unknown}" is not one of the languages. ${suggest(unknown, languages)}`;
      const missing = languages.find((language) => !Object.hasOwn(files, language));
      if (missing && part !== 'monolingual') return `data.${part} has no file for "${missing}".`;
    }
  }
  return undefined;
}

function checkSettings({ model }: SystemRecipe): string | undefined {
  const { width, heads } = architectureOf(model);
  if (width % heads !== 0) return `model.heads (${heads}) must divide model.width (${width}).`;
  return undefined;
}
