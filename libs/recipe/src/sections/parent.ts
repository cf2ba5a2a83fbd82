// The key `parent` names a model that was trained elsewhere, which this one starts from.
import { z } from 'zod';
import { checkByLanguage, integer, section } from '../keys.ts';
import { modelPartSchema } from './model.ts';

/** A trimmed vocabulary holds what ordinary text in two languages needs. */
export const PARENT_VOCABULARY_SIZE = 32_000;
const NEW_SUBWORDS = 8000;

const name = z.string().trim().min(1);
const parentKeys = section({
  name: name.describe("The model's name on the Hugging Face hub, or its folder."),
  revision: z
    .string()
    .regex(/^\w[\w./-]*$/, 'must be a commit, a branch or a tag')
    .describe("The hub's commit, branch or tag. The default is the latest, and a run records the commit that it took."),
  newSubwords: integer(0).describe(
    'At most this many sub-words are added for a language that the parent spells badly.',
  ),
  tags: z
    .record(z.string(), z.string())
    .describe("This gives a language the parent's tag of another, as in { hsb: ces_Latn }."),
  freeze: z.array(modelPartSchema).describe("These parts keep the parent's weights, which saves time and memory."),
});

export const parentSchema = z
  .union([name, parentKeys])
  .describe('A public model to start from: its name on the Hugging Face hub, its folder, or `none`.');

interface ParentRecipe {
  parent?: z.infer<typeof parentSchema>;
}

export type ParentSettings = Required<Omit<z.infer<typeof parentKeys>, 'revision'>> & { revision?: string };

export function parentOf({ parent = {} }: ParentRecipe): ParentSettings | undefined {
  const { name = 'none', ...keys } = typeof parent === 'string' ? { name: parent } : parent;
  return name === 'none' ? undefined : { name, newSubwords: NEW_SUBWORDS, tags: {}, freeze: [], ...keys };
}

/** A run's plan holds a parent's files under this path. */
export function parentPath({ name, revision }: ParentSettings): string {
  return revision ? `${name}@${revision}/` : `${name}/`;
}

export function checkParent(
  recipe: ParentRecipe & { finetune?: { from?: string; reset?: string[] } },
  languages: string[],
): string | undefined {
  if (typeof recipe.parent === 'object' && !recipe.parent.name) return 'parent.name is missing.';
  const parent = parentOf(recipe);
  if (!parent) return undefined;
  if (recipe.finetune?.from) return 'parent and finetune.from both name a model to start from. Remove one.';
  if (recipe.finetune?.reset?.length) return 'finetune.reset would discard a part of the parent. Remove one of them.';
  if (new Set(parent.freeze).size === modelPartSchema.options.length) return 'parent.freeze leaves nothing to train.';
  return checkByLanguage('parent.tags', parent.tags, languages, []);
}
