import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { artifactName, FolderStore } from '@macaronic/artifacts';
import { collectGarbage, LocalHost, withRepair } from '../index.ts';
import { isRunning, logged, Probe } from '../probe.fixture.ts';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { until } from '@macaronic/testing/helpers';
import { startTestCluster } from './test-cluster.fixture.ts';

const { act } = Probe.method;
let servers;

beforeAll(async () => {
  servers = await startTestCluster({ MACARONIC_LEASE_SECONDS: '10', MACARONIC_ATTEMPTS: '2' });
  await Promise.all([servers.startWorker(), servers.startWorker()]);
});
afterAll(() => servers.stop());

const folderStore = () => new FolderStore(join(servers.folder, 'local'));

describe.each([
  {
    name: 'local',
    attempts: 1,
    getStore: folderStore,
    makeHost: () => new LocalHost({ store: folderStore(), computeEntry: servers.computeEntry, slots: 2 }),
  },
  { name: 'cluster', attempts: 2, getStore: () => servers.cluster.store, makeHost: () => servers.newHost() },
])('the $name host', ({ attempts, getStore, makeHost }) => {
  let store, host, other, log;
  const starts = () => logged(log, 'start').length;
  const steps = () => logged(log, 'step').length;
  const go = () => writeFileSync(`${log}.go`, '');

  beforeEach(() => void ([store, host, other, log] = [getStore(), makeHost(), makeHost(), servers.newLog()]));
  afterEach(() => Promise.all([host.close(), other.close()]));

  test('computes a job once, for callers at the same time and later', async () => {
    const request = { action: 'echo', text: log, log };
    const outcomes = await Promise.all([host, host, other].map((each) => each.run(act, request)));
    expect(outcomes[0]).toMatchObject({ remembered: false, result: { text: log } });
    expect(Buffer.from(await store.read(outcomes[0].result.made)).toString()).toBe(log);
    expect(outcomes.map(({ result }) => result)).toEqual(Array(3).fill(outcomes[0].result));
    expect(await other.run(act, request)).toEqual({ ...outcomes[0], remembered: true });
    expect(starts()).toBe(1);
  });

  test('passes on progress, thinned out but up to the last', async () => {
    const seen = [];
    const { seconds } = await host.run(act, { action: 'chatter' }, { onProgress: (progress) => seen.push(progress) });
    const chatter = seen.filter(({ activity }) => activity === 'chattering');
    expect(chatter.at(-1)).toMatchObject({ done: 100_000 });
    expect(chatter.length).toBeLessThan(3 + 10 * seconds);
  });

  test.each(['bad-input', 'failed'])('neither retries nor remembers %s', async (code) => {
    for (const count of [1, 2]) {
      const error = { name: 'MacaronicError', code, message: `Thrown as ${code}.` };
      await expect(host.run(act, { action: 'throw', text: code, log })).rejects.toMatchObject(error);
      expect(starts()).toBe(count);
    }
  });

  test('gives up on a job that always crashes, and shows its last output', async () => {
    await expect(host.run(act, { action: 'crash', log })).rejects.toThrow(/exited with status 3.*the last words/s);
    expect(starts()).toBe(attempts);
  });

  test('stops a job in a blocking loop within five seconds', async () => {
    const stop = new AbortController();
    const outcome = host.run(act, { action: 'spin', log }, { signal: stop.signal }).catch((error) => error);
    const [, pid] = await until(() => logged(log, 'start')[0]);
    stop.abort();
    await until(() => !isRunning(pid), 5000);
    expect(await outcome).toMatchObject({ code: 'cancelled' });
  });

  test('lets a job save a checkpoint when its host closes, and resumes there', async () => {
    const request = { action: 'count', text: log, log };
    const outcome = host.run(act, request).catch((error) => error);
    await until(() => steps() > 6);
    await host.close();
    expect(await outcome).toMatchObject({ code: 'cancelled' });
    await until(() => !isRunning(logged(log, 'start')[0][1]));
    go();
    await other.run(act, request);
    expect(logged(log, 'resume').map(([, step]) => Number(step))).toEqual([0, steps()]);
  });

  test('spares a job that another caller still wants', async () => {
    const request = { action: 'count', text: log, log };
    const stop = new AbortController();
    let joined = false;
    const kept = other.run(act, request, { onProgress: () => (joined = true) });
    await until(() => joined && steps() > 0);
    const withdrawn = [host, other].map((each) =>
      each.run(act, request, { signal: stop.signal }).catch((error) => error.code),
    );
    const later = (count) =>
      until(
        (
          (target) => () =>
            steps() > target
        )(steps() + count),
      );
    await later(25);
    stop.abort();
    expect(await Promise.all(withdrawn)).toEqual(['cancelled', 'cancelled']);
    await later(25);
    go();
    expect((await kept).result.text).toBe(log);
    expect(starts()).toBe(1);
  });

  test.each([
    ['a job reads it whole', (each, input) => each.run(act, { action: 'shout', input })],
    ['a job chokes on its beginning', (each, input) => each.run(act, { action: 'peek', input })],
    ['the pipeline reads it', (_, input) => store.read(input)],
  ])('makes a damaged artifact again when %s', async (_, use) => {
    const request = { action: 'echo', text: JSON.stringify(log), log };
    const { made } = (await host.run(act, request)).result;
    await store.writeRecord(artifactName(made.digest), Buffer.from('damaged'));
    await withRepair(host, async (each) => use(each, (await each.run(act, request)).result.made));
    expect(starts()).toBe(2);
  });

  test('gives up on an artifact that nothing makes', async () => {
    const work = (each) => each.run(act, { action: 'shout', input: { digest: '0'.repeat(64) }, log });
    await expect(withRepair(host, work)).rejects.toThrow(/is missing. It could not be made again/);
    expect(starts()).toBe(2);
  });

  test('gc keeps what a recent or running run uses, and removes the rest', async () => {
    const echo = (each, text) => each.run(act, { action: 'echo', text: `${log} ${text}` });
    const present = async ({ digest }) => (await store.stat(artifactName(digest))) !== undefined;
    const [stale, reused] = [await echo(host, 'stale'), await echo(host, 'reused')];
    const stray = await store.put(Buffer.from(`${log} stray`));
    await host.close();

    await collectGarbage(store, { keepDays: 1 });
    expect(await present(stray)).toBe(true);
    await collectGarbage(store, { keepDays: 1, graceMs: 0 });
    expect([await present(stale.result.made), await present(stray)]).toEqual([true, false]);

    const going = makeHost();
    await echo(going, 'reused');
    const counting = going.run(act, { action: 'count', text: log, log });
    await until(() => steps() > 5);
    const unfinished = await store.put(Buffer.from(`${log} stored by a job that is still going`));
    expect((await collectGarbage(store, { keepDays: 0, graceMs: 0 })).results).toBeGreaterThan(0);
    expect(await Promise.all([stale.result.made, reused.result.made, unfinished].map(present))).toEqual([
      false,
      true,
      true,
    ]);
    go();
    await counting;
    expect([(await echo(going, 'stale')).remembered, (await echo(going, 'reused')).remembered]).toEqual([false, true]);
    await going.close();
  });
});
