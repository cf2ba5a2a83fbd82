// What every long-lived server's process has: a log, probes, and a way to be stopped.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { destination, type Logger, pino } from 'pino';
import { collectDefaultMetrics, register } from 'prom-client';

export function createLog(name: string): Logger {
  return pino({ name, formatters: { level: (level) => ({ level }) } }, destination({ dest: 2, sync: true }));
}

/** The listeners stay, so that a second signal does not cut the drain short. */
export function toldToStop(): Promise<void> {
  return new Promise((resolve) => process.on('SIGTERM', () => resolve()).on('SIGINT', () => resolve()));
}

/**
 * Prometheus's metrics, and probes for Kubernetes, whose own gRPC probe cannot speak TLS. The function that it returns
 * tells whether the request was one of these.
 */
export function probes(
  service: string,
  isReady: () => boolean,
): (request: IncomingMessage, response: ServerResponse) => boolean {
  register.setDefaultLabels({ service });
  collectDefaultMetrics();
  return ({ url }, response) => {
    if (url === '/metrics')
      void register.metrics().then((text) => response.setHeader('content-type', register.contentType).end(text));
    else if (url === '/ready' || url === '/live') response.writeHead(url === '/live' || isReady() ? 200 : 503).end();
    else return false;
    return true;
  };
}
