import { expect, test } from 'vitest';
import { throttle } from './throttle.ts';

test('a note is passed on, however soon other updates come before and after it', () => {
  const notes = [];
  const { progress, flush } = throttle(({ note }) => notes.push(note));
  for (const note of ['', 'on a GPU', '', '']) progress({ activity: 'training', note });
  flush();
  expect(notes).toContain('on a GPU');
});
