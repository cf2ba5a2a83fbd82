import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Runner } from './runner.ts';

test('many jobs wait at once with no warning of a leak, and the end of the run stops each', async () => {
  const warned = vi.spyOn(process, 'emitWarning');
  onTestFinished(() => warned.mockRestore());
  const run = (job, request, { signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject));
  const runner = new Runner({}, { host: { run } });
  const jobs = Promise.allSettled(Array.from({ length: 50 }, () => runner.run({ system: 'main', step: 'switch' })));
  await setImmediate();
  runner[Symbol.dispose]();
  expect((await jobs).filter(({ status }) => status === 'rejected')).toHaveLength(50);
  expect(warned).not.toHaveBeenCalled();
});
