import { expect, test } from 'vitest';
import { planOf, recordingHost, WITH_PAIRS } from '../recording-host.fixture.ts';
import { dryRun } from './dry-run.ts';

test("a dry run computes only the reading, and gives each step's jobs one estimate", async () => {
  const { jobs, options } = recordingHost();
  const host = { ...options.host, getCached: async () => undefined };
  const { steps, total } = await dryRun(planOf(WITH_PAIRS), { ...options, host }, 2);
  expect(jobs.map(({ name }) => name)).toEqual(['PrepareCorpus']);
  expect(steps[0]).toEqual({ label: 'read and clean', estimate: undefined });
  expect(steps.filter(({ label }) => label.startsWith('switch csp'))).toMatchObject([
    { label: 'switch csp-gloss shards', estimate: { seconds: 10 * 2 } },
  ]);
  expect(total.seconds).toBeCloseTo(steps.reduce((sum, { estimate }) => sum + (estimate?.seconds ?? 0), 0));
});
