export type { Channel } from './channel.ts';
export { Child, describeExit, type Exit } from './child.ts';
export { entryBeside, startThread } from './entry.ts';
export { serveParent } from './serve-parent.ts';
export { Supervisor } from './supervisor.ts';
