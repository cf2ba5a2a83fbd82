import { expect, onTestFinished, test } from 'vitest';
import { Child } from './child.ts';
import { entryBeside } from './entry.ts';

function startChild() {
  const child = new Child({
    entry: entryBeside(import.meta.url, 'echo-child.fixture'),
    environment: {},
    methods: { double: (value) => 2 * value },
    errorFor: ({ status }, output) => new Error(`It exited with status ${status}.${output}`),
  });
  onTestFinished(() => child.kill());
  return child.channel;
}

test('each call gets its own answer or error, in either direction and in any order', async () => {
  const channel = startChild();
  const slow = channel.call('echo', { value: Uint8Array.of(1), afterMs: 50 });
  const fast = channel.call('echo', { value: new Map([[1, 2]]), afterMs: 0 });
  expect(await Promise.all([slow, fast])).toEqual([Uint8Array.of(1), new Map([[1, 2]])]);
  expect(await channel.call('askBack', 21)).toBe(42);
  await expect(channel.call('refuse')).rejects.toMatchObject({ code: 'bad-input', message: 'No.' });
});

test('the end of a child fails the calls that wait and all later ones, with its last output', async () => {
  const channel = startChild();
  const message = 'It exited with status 3. Its last output:\nOut of luck.';
  const waiting = channel.call('echo', { afterMs: 60_000 });
  channel.notify('crash');
  await expect(waiting).rejects.toThrow(message);
  await expect(channel.call('askBack', 1)).rejects.toThrow(message);
});
