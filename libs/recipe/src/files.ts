import { posix } from 'node:path';
import { MODEL_FILES } from '@macaronic/formats';
import { lexiconFiles } from './lexicon.ts';
import { systemsOf } from './merge.ts';
import type { PairsRecipe, Recipe, SystemRecipe } from './schema.ts';

export const PAIR_PARTS = ['parallel', 'valid', 'test'] as const;

export function listOf(pairs: PairsRecipe | undefined): (string | Record<string, string>)[] {
  return [pairs ?? []].flat();
}

export function modelFiles(folder: string): typeof MODEL_FILES {
  const inside = (name: string): string => posix.join(folder, name);
  return {
    weights: inside(MODEL_FILES.weights),
    tokenizer: inside(MODEL_FILES.tokenizer),
    config: inside(MODEL_FILES.config),
  };
}

/** Every path in the recipe, with a key that names it. */
export function filesOf(recipe: Recipe): Map<string, string> {
  return new Map(systemsOf(recipe).flatMap(([, system]) => filesOfSystem(system)));
}

function filesOfSystem(system: SystemRecipe): [path: string, key: string][] {
  const under = (key: string, value: unknown): [string, string][] => {
    if (typeof value === 'string') return [[value, key]];
    if (Array.isArray(value)) return value.flatMap((item) => under(key, item));
    return Object.entries(value ?? {}).flatMap(([language, paths]) => under(`${key}.${language}`, paths));
  };
  const [from, a] = [system.finetune?.from, system.codeSwitched?.a];
  const parts = ['monolingual', ...PAIR_PARTS] as const;
  return [
    ...parts.flatMap((part) => under(`data.${part}`, system.data[part])),
    ...lexiconFiles(system),
    ...under('finetune.from', from ? Object.values(modelFiles(from)) : []),
    ...under('codeSwitched.a', typeof a === 'string' ? a : []),
  ];
}
