import { create, getOption } from '@bufbuild/protobuf';
import { EvaluatorService, job, ScoreRequestSchema } from '@macaronic/contracts';
import { putText } from '@macaronic/formats';
import { createTestContext } from '@macaronic/jobs/testing';
import { expect, it } from 'vitest';
import { score } from './score.ts';

it('gives the golden output of version 1', async () => {
  await using context = await createTestContext();
  const text = (...lines) => putText(context.store, lines);
  const request = create(ScoreRequestSchema, {
    hypotheses: await text('The dog ran to the park.', '', 'A cat sleeps on a mat.'),
    baseline: await text('The dog is in the park.', 'Hello.', 'A cat is a mat.'),
    references: [await text('the dog ran into the park.', 'Hello!', 'A cat sleeps on the mat.')],
    scoring: { lowercase: true },
  });
  const { bleu, chrf, warnings, best, worst } = await score(request, context);
  expect(getOption(EvaluatorService.method.score, job).version).toBe(1);
  const summary = [bleu, chrf].map(
    (m) => `${m.score.toFixed(9)} ${m.baselineScore.toFixed(9)} ${m.pValue.toFixed(3)} ${m.signature}`,
  );
  expect(summary).toMatchInlineSnapshot(`
    [
      "35.640264634 20.271168006 0.034 nrefs:1|case:lc|eff:no|tok:13a|smooth:exp|version:macaronic-1",
      "69.203487900 40.898084261 0.043 nrefs:1|case:lc|eff:yes|nc:6|nw:0|space:no|version:macaronic-1",
    ]
  `);
  expect(warnings).toEqual([]);
  expect([best, worst]).toMatchObject([[{ line: 0 }], [{ line: 1, chrf: 0 }]]);
  expect(chrf.interval.low).toBeLessThan(chrf.score);
  expect(chrf.interval.high).toBeGreaterThan(chrf.score);
});
