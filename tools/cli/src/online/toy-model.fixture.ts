import { writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { createToyProject, toyPairs } from '../cli.fixture.ts';

/** A model that has learned the toy languages well enough to give different sentences different translations. */
const TRANSLATING_RECIPE = `
languages: [aa, bb]
data:
  parallel: { aa: pairs.aa, bb: pairs.bb }
  valid: { aa: valid.aa, bb: valid.bb }
vocabulary: { size: 500 }
model: { width: 32, feedForward: 32, heads: 2, encoderLayers: 1, decoderLayers: 1, positions: 32 }
pretrain: { objective: none }
finetune: { steps: 200, batchTokens: 256, learningRate: 0.01, validateEvery: 200, dropout: 0 }
translate: { beam: 1 }
precision: float32
`;

export function createTranslatingProject() {
  const project = createToyProject(TRANSLATING_RECIPE);
  for (const language of ['aa', 'bb']) {
    writeFileSync(
      project.path(`pairs.${language}`),
      toyPairs(1000, 4)
        .map((pair) => `${pair[language]}\n`)
        .join(''),
    );
  }
  return project;
}

/** Trains the project's model into OUT/model. */
export async function train(project, out = 'out', settings = []) {
  const overrides = settings.flatMap((setting) => ['--set', setting]);
  expect(await project.macaronic(['run', 'recipe.yaml', '--out', out, ...overrides])).toMatchObject({ status: 0 });
}
