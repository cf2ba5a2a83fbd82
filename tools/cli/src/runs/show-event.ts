import type { RunEvent } from '@macaronic/contracts';
import { display } from '../progress.ts';

export function showEvent({ label, event }: RunEvent): void {
  if (event.case === 'progress') display.update(label, event.value);
  else if (event.case === 'finished') display.finish(label, event.value);
  else if (event.case === 'note') display.say(`  ${event.value}`);
  else if (event.case === 'warning') display.warn(event.value);
}
