import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { MacaronicError } from '@macaronic/contracts';
import { destination, type Logger, pino } from 'pino';
import { collectDefaultMetrics, register } from 'prom-client';
import type { Implementation } from '../rpc/methods.ts';
import { RpcServer } from '../rpc/server.ts';
import { Settings } from '../settings.ts';
import { clusterSettings } from './cluster-settings.ts';
import { Cluster } from './cluster.ts';

export type StartService = (
  cluster: Cluster,
  log: Logger,
) => Promise<{ implementation: Implementation; drain?: () => Promise<void> }>;

export interface Listening {
  readonly host: string;
  /** For either port, 0 takes any that is free. The log says which. */
  readonly port: number;
  readonly metricsPort: number;
}

/** The life of a service's process: it joins the cluster, serves until SIGTERM or SIGINT, and drains. */
export async function runService(
  name: string,
  { host, port, metricsPort }: Listening,
  start: StartService,
): Promise<void> {
  const settings = new Settings();
  const server = new RpcServer(host, settings);
  const log = pino({ name, formatters: { level: (level) => ({ level }) } }, destination({ dest: 2, sync: true }));
  const cluster = await Cluster.join(clusterSettings(settings));
  // The listeners stay, so that a second signal does not cut the drain short.
  const told = new Promise<void>((resolve) => process.on('SIGTERM', () => resolve()).on('SIGINT', () => resolve()));
  let draining = false;
  const isReady = (): boolean => cluster.connected && !draining;
  const health = setInterval(() => server.setServing(isReady()), 1000);
  let service: Awaited<ReturnType<StartService>> | undefined;
  let monitor: Server | undefined;
  try {
    service = await start(cluster, log);
    const address = await server.listen(service.implementation, port);
    server.setServing(true);
    monitor = await serveMonitoring(name, host, metricsPort, isReady);
    log.info({ address, metricsPort: (monitor.address() as AddressInfo).port }, 'listening');
    const cause = await Promise.race([told, cluster.nats.closed()]);
    if (cause) throw new MacaronicError('unavailable', `NATS closed the connection: ${cause.message}`, { cause });
  } finally {
    log.info('draining');
    draining = true;
    clearInterval(health);
    server.setServing(false);
    await service?.drain?.();
    await cluster.close();
    await server.close();
    monitor?.close();
    log.info('stopped');
  }
}

/** Prometheus's metrics, and probes for Kubernetes, whose own gRPC probe cannot speak TLS. */
async function serveMonitoring(service: string, host: string, port: number, isReady: () => boolean): Promise<Server> {
  register.setDefaultLabels({ service });
  collectDefaultMetrics();
  const server = createServer(({ url }, response) => {
    if (url === '/metrics')
      void register.metrics().then((text) => response.setHeader('content-type', register.contentType).end(text));
    else if (url === '/ready') response.writeHead(isReady() ? 200 : 503).end();
    else response.writeHead(url === '/live' ? 200 : 404).end();
  });
  await once(server.listen(port, host), 'listening').catch((cause: Error) => {
    throw new MacaronicError('unavailable', `Cannot serve metrics: ${cause.message}`, { cause });
  });
  return server;
}
