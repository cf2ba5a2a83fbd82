import { badInput } from '@macaronic/contracts';
import { parse as parseYaml } from 'yaml';
import type { z } from 'zod';
import { checkSystems } from './check.ts';
import { suggest } from './keys.ts';
import { recipeSchema, type Recipe } from './schema.ts';
import { isMapping, merge } from './systems.ts';

/** A larger file is refused unread. */
export const MAX_RECIPE_BYTES = 256 * 1024;

/** Reads a recipe's YAML, applies `key.path=value` settings, and checks all that can be checked without the data. */
export function parseRecipe(text: string, name: string, settings: readonly string[] = []): Recipe {
  const document = readYaml(text, name);
  if (!isMapping(document)) throw badInput(`${name} is not a recipe: it should have the keys "languages" and "data".`);
  const parsed = recipeSchema.safeParse(settings.map(readSetting).reduce(merge, document), { reportInput: true });
  const where = settings.length > 0 ? `${name} with --set` : name;
  if (!parsed.success) throw badInput(`${where}: ${explain(parsed.error.issues, [])}`);
  const problem = checkSystems(parsed.data);
  if (problem) throw badInput(`${where}: ${problem}`);
  return parsed.data;
}

function readYaml(text: string, name: string): unknown {
  try {
    // A key with nothing after it is as good as absent.
    return parseYaml(text, (_, value) => value ?? undefined, { logLevel: 'error' });
  } catch (cause) {
    const [reason] = (cause as Error).message.split(':\n');
    throw badInput(`${name} is not valid YAML: ${reason}.`, cause);
  }
}

function readSetting(setting: string): unknown {
  const [, key, value] = /^([^=]+)=(.+)$/s.exec(setting) ?? [];
  if (!key) throw badInput(`--set takes key=value, such as pretrain.steps=500, not "${setting}".`);
  const parts = key.trim().split('.');
  return parts.reduceRight((inner, part) => ({ [part]: inner }), readYaml(value, `The value of --set ${key}`));
}

/** One problem is enough to act on. A misspelled key comes first, since it also makes the right one seem missing. */
function explain(issues: z.core.$ZodIssue[], outer: PropertyKey[]): string {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = [...outer, ...issue.path];
  const key = path.join('.');
  if (issue.code === 'invalid_union') {
    // The alternative that the user meant is the one that got furthest.
    const depth = ([first]: z.core.$ZodIssue[]): number =>
      first.path.length + Number(first.code === 'unrecognized_keys');
    return explain(issue.errors.toSorted((a, b) => depth(b) - depth(a))[0], path);
  }
  if (issue.code === 'unrecognized_keys') return key ? `in ${key}, ${issue.message}` : issue.message;
  if (issue.input === undefined) return `${key} is missing.`;
  const given = JSON.stringify(issue.input).slice(0, 80);
  if (issue.code === 'invalid_value' && typeof issue.input === 'string') {
    return `${key} cannot be ${given}. ${suggest(issue.input, issue.values.map(String))}`;
  }
  return `${key} cannot be ${given} (${issue.message.replace(/^[\w ]+: /, '')}).`;
}
