import { Channel, type Methods } from './channel.ts';
import { entryBeside, startThread } from './entry.ts';

/**
 * Makes this process the far end of a `Child`. It answers with `methods` until its parent kills it. If the parent goes
 * first, it removes the folder `scratch` and ends.
 */
export function serveParent<Parent extends Methods<Parent>>(methods: object, scratch?: string): Channel<Parent> {
  startThread(entryBeside(import.meta.url, 'watchdog-thread'), { parent: Number(process.argv[2]), scratch });
  // Ctrl-C reaches the whole process group, but it is the parent that decides how the work stops.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  return new Channel(process, methods);
}
