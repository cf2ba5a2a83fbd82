// The sections of a recipe declare and check their keys with these.
import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';

/** Names the nearest known word, or all of them when none is near. */
export function suggest(word: string, known: string[]): string {
  const nearest = known.find((name) => name.toLowerCase() === word.toLowerCase()) ?? closest(word, known);
  const near = distance(word.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, word.length / 3);
  return near ? `Did you mean "${nearest}"?` : `Known here: ${known.join(', ')}.`;
}

/** Complains of the first key of `files` that is no language, or else of the first `needed` language that it lacks. */
export function checkByLanguage(
  key: string,
  files: object,
  languages: string[],
  needed = languages,
): string | undefined {
  const unknown = Object.keys(files).find((language) => !languages.includes(language));
  if (unknown) return `in ${key}, "${unknown}" is not one of the languages. ${suggest(unknown, languages)}`;
  const missing = needed.find((language) => !Object.hasOwn(files, language));
  return missing && `${key} has no file for "${missing}".`;
}

/** Declares a mapping whose keys are all optional, and which admits no other key. */
export function section<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<{ [Key in keyof Shape]: z.ZodOptional<Shape[Key]> }, z.core.$strict> {
  const error = (issue: z.core.$ZodRawIssue): string | undefined =>
    issue.code === 'unrecognized_keys'
      ? `unknown key "${issue.keys[0]}". ${suggest(issue.keys[0], Object.keys(shape))}`
      : undefined;
  return z.strictObject(shape, { error }).partial();
}

/** A file that a recipe names, with the key that names it. */
export type NamedFile = [path: string, key: string];

/** Finds every path in a key's value, which may be a path, a list, or a mapping by language. */
export function filesUnder(key: string, value: unknown): NamedFile[] {
  if (typeof value === 'string') return [[value, key]];
  if (Array.isArray(value)) return value.flatMap((item) => filesUnder(key, item));
  return Object.entries(value ?? {}).flatMap(([language, paths]) => filesUnder(`${key}.${language}`, paths));
}

export const integer = (least: number, most = 2 ** 31): z.ZodInt => z.int().min(least).max(most);
export const share = z.number().min(0).lt(1);
export const path = z.string().min(1);
