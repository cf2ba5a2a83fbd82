import { create } from '@bufbuild/protobuf';
import { ProjectSpacesRequestSchema } from '@macaronic/contracts';
import { putVectors } from '@macaronic/formats';
import { createTestContext } from '@macaronic/jobs/testing';
import { expect, it } from 'vitest';
import { onPrincipalPlane, projectSpaces } from './project-spaces.ts';

it('keeps the distances between points that lie in a plane, and puts the longest axis first', () => {
  const flat = [
    [3, 0],
    [-3, 0],
    [0, 1],
    [0, -1],
  ];
  const tilted = flat.map(([long, short]) => Float32Array.of(0.6 * short + 5, long, 0.8 * short));
  onPrincipalPlane(tilted).forEach(({ x, y }, index) => {
    expect(Math.abs(x)).toBeCloseTo(Math.abs(flat[index][0]), 4);
    expect(Math.abs(y)).toBeCloseTo(Math.abs(flat[index][1]), 4);
  });
});

it('pairs each word with its nearest, and leaves punctuation out', async () => {
  await using context = await createTestContext();
  const put = (tokens, ...values) =>
    putVectors(context.store, { tokens, dimensions: 2, values: Float32Array.from(values) });
  const request = create(ProjectSpacesRequestSchema, {
    sourceVectors: await put(['.', ' dog', ' cat'], 1, 1, 1, 0, 0, 1),
    targetVectors: await put([' katze', ' hund'], 0, 2, 3, 0),
  });
  const { source, target } = await projectSpaces(request, context);
  expect([source, target].map((points) => points.map(({ token }) => token))).toEqual([
    ['dog', 'cat'],
    ['hund', 'katze'],
  ]);
  expect(source[0].x).toBeCloseTo(target[0].x);
});
