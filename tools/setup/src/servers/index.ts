export { prepareServers, type Servers } from './servers.ts';
export { freePort, LOOPBACK, Supervised } from './supervised.ts';
export { obtainMinio, obtainNats } from './obtain.ts';
