import { EventEmitter, once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { Supervisor } from './supervisor.ts';

function mortal() {
  const events = new EventEmitter();
  return { ended: once(events, 'end').then(([how]) => how), die: (how) => events.emit('end', how) };
}

test('a process is started again after each death, until the supervisor is stopped', async () => {
  const start = vi.fn(mortal);
  const deaths = [];
  const supervisor = new Supervisor(mortal(), { start, onDeath: (how) => deaths.push(how) });
  for (const how of ['first', 'second']) {
    (await supervisor.current).die(how);
    await vi.waitUntil(() => deaths.includes(how));
  }
  await supervisor.current;
  (await supervisor.stop()).die('stopped');
  await supervisor.finished;
  expect(deaths).toEqual(['first', 'second']);
  expect(start).toHaveBeenCalledTimes(2);
});

test('stopping during the pause starts nothing', async () => {
  const first = mortal();
  const start = vi.fn(mortal);
  const onDeath = vi.fn();
  const supervisor = new Supervisor(first, { start, onDeath, pauseMs: { first: 1e6, longest: 1e6 } });
  first.die();
  await vi.waitFor(() => expect(onDeath).toHaveBeenCalled());
  expect(await supervisor.stop()).toBeUndefined();
  await supervisor.finished;
  expect(start).not.toHaveBeenCalled();
});

test('a process that cannot be started again ends the supervision with its error', async () => {
  const first = mortal();
  const supervisor = new Supervisor(first, { start: () => Promise.reject(new Error('No model.')), onDeath() {} });
  first.die();
  await expect(supervisor.finished).rejects.toThrow('No model.');
});
