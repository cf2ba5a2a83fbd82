import type { RelatedSet } from '@macaronic/recipe';
import type { SystemRunner } from '../../runner.ts';

/** Names a set's languages in each of its steps and notes. */
export function runnerFor(runner: SystemRunner, { languages }: RelatedSet): SystemRunner {
  const pair = languages.join(' and ');
  return {
    ...runner,
    note: (text) => runner.note(`For ${pair}: ${text}`),
    warn: (...texts) => runner.warn(...texts.map((text) => `For ${pair}: ${text}`)),
    run(id, job, request) {
      const { step, part } = typeof id === 'string' ? { step: id, part: undefined } : id;
      return runner.run({ step: `${step}, for ${pair}`, part }, job, request);
    },
  };
}
