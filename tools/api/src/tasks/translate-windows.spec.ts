import { expect, test } from 'vitest';
import { windowsOf } from './translate-windows.ts';

test.each([
  ['a', 512],
  ['a'.repeat(2 ** 16), 2],
])('endless input is read one window ahead (%#)', async (line, size) => {
  let read = 0;
  async function* endless() {
    for (; ; read++) yield line;
  }
  const { value } = await windowsOf(endless())[Symbol.asyncIterator]().next();
  expect(value).toHaveLength(size);
  expect(read).toBeLessThanOrEqual(size);
});
