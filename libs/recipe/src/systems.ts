// A recipe describes one system, and each entry of `compare` describes another by its differences.
import { MAIN_SYSTEM } from '@macaronic/contracts';
import type { Recipe, SystemRecipe } from './schema.ts';

const NAMING_KEYS = new Map([
  ['pretrain', 'objective'],
  ['lexicon', 'source'],
]);

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Mappings merge key by key; anything else is replaced. */
export function merge(base: unknown, overrides: unknown): unknown {
  if (!isMapping(base) || !isMapping(overrides)) return overrides ?? base;
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(overrides)) {
    const old = merged.get(key);
    merged.set(key, mergeKey(key, old, value));
  }
  return Object.fromEntries(merged);
}

function mergeKey(key: string, old: unknown, value: unknown): unknown {
  // `model: small` is short for `model: { preset: small }`, so overriding one size keeps the others.
  if (key === 'model' && typeof old === 'string') return merge({ preset: old }, value);
  // So is `parent: NAME` for `parent: { name: NAME }`, but another parent shares no setting with the old one.
  if (key === 'parent' && isMapping(value))
    return 'name' in value ? value : merge(typeof old === 'string' ? { name: old } : old, value);
  // Another mix of objectives is not the old one with additions.
  if (key === 'objective') return value ?? old;
  // A setting applies to each phase or source of a list, unless it says what the phase or the source is.
  const naming = NAMING_KEYS.get(key);
  if (naming && Array.isArray(old) && isMapping(value) && !(naming in value)) {
    return old.map((item) => merge(item, value));
  }
  return merge(old, value);
}

/** Gives each system a whole recipe of its own. The main system comes first. */
export function systemsOf({ compare = {}, ...main }: Recipe): [name: string, system: SystemRecipe][] {
  const others = Object.entries(compare).map(([name, overrides]): [string, SystemRecipe] => [
    name,
    merge(main, overrides) as SystemRecipe,
  ]);
  return [[MAIN_SYSTEM, main], ...others];
}
