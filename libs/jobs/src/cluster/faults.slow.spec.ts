import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { create, toBinary } from '@bufbuild/protobuf';
import { QueuedJobSchema } from '@macaronic/contracts';
import { isRunning, logged, Probe } from '../probe.fixture.ts';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { until } from '@macaronic/testing/helpers';
import { startTestCluster } from './test-cluster.fixture.ts';

// Each fault, on a job whose every step can be seen. recipe-on-cluster.spec.ts puts real training through them.
const { act } = Probe.method;
let servers, host, log, activities;

const steps = () => logged(log, 'step').length;
const moreSteps = (count, from = steps()) => until(() => steps() >= from + count);
const eventsOf = (name) => servers.events.filter(({ event }) => event.case === name);
const run = (request) =>
  host.run(act, { text: log, log, ...request }, { onProgress: ({ activity }) => activities.push(activity) });
async function queued() {
  const { num_pending, num_ack_pending } = await (
    await servers.cluster.nats.jetstreamManager()
  ).consumers.info('MACARONIC_JOBS', 'probe');
  return num_pending + num_ack_pending;
}

/** Counts through a fault, and returns how many steps had to be done twice. */
async function countThrough(fault) {
  const outcome = run({ action: 'count' });
  await moreSteps(12);
  await fault();
  await moreSteps(12);
  writeFileSync(`${log}.go`, '');
  expect((await outcome).result.text).toBe(log);
  await until(async () => (await queued().catch(() => 1)) === 0);
  return steps() - new Set(logged(log, 'step').map(([, step]) => step)).size;
}

beforeAll(async () => void (servers = await startTestCluster({ MACARONIC_LEASE_SECONDS: '3' })));
afterAll(() => servers.stop());
beforeEach(() => {
  [host, log, activities] = [servers.newHost(), servers.newLog(), []];
  servers.events.length = 0;
});
afterEach(() => Promise.all([host.close(), servers.stopWorkers()]));

test('a job waits, and says so, until a worker of its version comes', async () => {
  const outcome = run({ action: 'echo' });
  await until(() => activities.includes('waiting: no probe service is running that has Act version 1'));
  const later = await servers.startWorker({ version: 2 });
  await until(() => later.logLines().filter(({ msg }) => msg === 'job of another version handed back').length > 4);
  expect(activities.at(-1)).toMatch(/no probe service/);
  // Being handed back has cost it no attempt.
  await servers.startWorker({ MACARONIC_ATTEMPTS: '1' });
  await outcome;
  expect(eventsOf('started')).toHaveLength(1);
});

test('kill -9 of a worker loses at most one checkpoint interval', async () => {
  const worker = await servers.startWorker();
  const repeated = await countThrough(async () => {
    process.kill(worker.pid, 'SIGKILL');
    await until(() => logged(log, 'resume').length > 1);
  });
  expect(repeated).toBeLessThanOrEqual(5);
  expect(isRunning(logged(log, 'start')[0][1])).toBe(false);
});

test('a worker that is told to stop hands its job back with nothing lost', async () => {
  const worker = await servers.startWorker({ MACARONIC_ATTEMPTS: '1' });
  const repeated = await countThrough(async () => {
    await worker.stop('SIGTERM');
    await servers.startWorker({ MACARONIC_ATTEMPTS: '1' });
  });
  expect(repeated).toBe(0);
  expect(worker.logLines().at(-1).msg).toBe('stopped');
  expect(eventsOf('stopped').map(({ event }) => event.value.reason)).toContain('draining');
});

test('a worker that is told to stop finishes a job that has no checkpoints', async () => {
  const worker = await servers.startWorker();
  const outcome = run({ action: 'wait' });
  await until(() => logged(log, 'start').length > 0);
  const stopped = worker.stop('SIGTERM');
  await until(() => worker.logLines().some(({ msg }) => msg === 'draining'));
  writeFileSync(`${log}.go`, '');
  await Promise.all([outcome, stopped]);
  expect(logged(log, 'start')).toHaveLength(1);
});

test("a job's process that makes no progress counts as dead", async () => {
  await servers.startWorker({ MACARONIC_STALL_SECONDS: '3' });
  await countThrough(async () => {
    process.kill(Number(logged(log, 'start')[0][1]), 'SIGSTOP');
    await until(() => logged(log, 'resume').length > 1);
  });
  expect(eventsOf('retrying')[0].event.value.message).toMatch(/made no progress for 3 seconds/);
});

test('a worker that wakes after its lease has passed gives way', async () => {
  const frozen = await servers.startWorker();
  await countThrough(async () => {
    process.kill(frozen.pid, 'SIGSTOP');
    await servers.startWorker();
    await until(() => logged(log, 'resume').length > 1);
    await moreSteps(20);
    process.kill(frozen.pid, 'SIGCONT');
    await until(() => !isRunning(logged(log, 'start')[0][1]));
  });
  expect(frozen.logLines().find(({ msg }) => msg === 'job stopped')).toMatchObject({ reason: 'lease-lost' });
});

test('a duplicated message is not computed twice, and an unreadable one is dropped', async () => {
  await Promise.all([servers.startWorker(), servers.startWorker()]);
  await countThrough(async () => {
    const { key, job } = eventsOf('started')[0];
    const request = toBinary(act.input, create(act.input, { action: 'count', text: log, log }));
    for (const payload of [toBinary(QueuedJobSchema, create(QueuedJobSchema, { key, job, request })), 'junk']) {
      await servers.cluster.nats.jetstream().publish(`macaronic.jobs.probe.${key}`, payload);
    }
    await moreSteps(50);
  });
  expect(logged(log, 'start')).toHaveLength(1);
});

test.each(['nats', 'minio'])('a job outlasts a restart of %s', async (server) => {
  await servers.startWorker();
  await countThrough(async () => {
    await servers[server].stop('SIGKILL');
    await servers[server].start();
  });
  await run({ action: 'echo' });
});

test('a job outlasts the loss of all that NATS had stored', async () => {
  await servers.startWorker();
  await countThrough(async () => {
    await servers.nats.stop('SIGKILL');
    rmSync(join(servers.folder, 'nats'), { recursive: true });
    await servers.nats.start();
    await until(() => logged(log, 'resume').length > 1);
  });
});

test('a job that takes down every worker is given up on', async () => {
  const worker = await servers.startWorker({ MACARONIC_ATTEMPTS: '2' });
  const outcome = run({ action: 'spin' }).catch((error) => error);
  for (const count of [1, 2]) {
    await until(() => logged(log, 'start').length === count);
    process.kill(worker.pid, 'SIGKILL');
  }
  expect((await outcome).message).toMatch(/Gave up after 2 attempts. Its worker died/);
  expect(logged(log, 'start')).toHaveLength(2);
});
