import { expect, test } from 'vitest';
import { z } from 'zod';
import { recipeSchema } from './schema.ts';

test('the JSON Schema for editors is current (`npx vitest run -u` rewrites it)', async () => {
  const json = `${JSON.stringify(z.toJSONSchema(recipeSchema, { reused: 'ref' }), undefined, 2)}\n`;
  await expect(json).toMatchFileSnapshot('../../../../recipes/recipe.schema.json');
});
