import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import { openStore, type Store, verify } from '@macaronic/artifacts';
import { type Artifact, ArtifactSchema, MacaronicError, fromFailure, toFailure } from '@macaronic/contracts';
import pLimit from 'p-limit';
import { artifactsIn } from '../artifacts-in.ts';
import { jobName } from '../job-options.ts';
import type { JobContext, JobHandler, Stage } from '../stage.ts';
import type { Answer, Computed, FromChild, Question, Start, ToChild } from './protocol.ts';
import { throttle } from './throttle.ts';
import { WatchedStore } from './watched-store.ts';
import { exitWithParent } from './watchdog.ts';

/** The body of a compute process: runs the jobs that its host sends, one at a time, until the host ends it. */
export function serveCompute(stages: readonly Stage[]): void {
  const [parent, scratchRoot] = process.argv.slice(2);
  const handlers = new Map(stages.flat().map((handler) => [jobName(handler.job), handler]));
  let store: Promise<Store> | undefined;
  let stop = new AbortController();

  exitWithParent(Number(parent), scratchRoot);
  // Ctrl-C reaches the whole process group, but it is the host that decides how a job stops.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});

  const start = async ({ job, request, store: location }: Start, signal: AbortSignal): Promise<Computed> => {
    const handler = handlers.get(job);
    if (!handler) throw new MacaronicError('internal', `No stage here computes ${job}.`);
    const scratch = await mkdtemp(join(scratchRoot, 'job-'));
    try {
      return await compute(handler, request, await (store ??= openStore(location)), { signal, scratch });
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  };
  process.on('message', (message: ToChild) => {
    if (message.type === 'abort') stop.abort();
    if (message.type !== 'start') return;
    stop = new AbortController();
    start(message, stop.signal).then(
      (computed) => send({ type: 'done', computed }),
      (error: unknown) => send({ type: 'failed', failure: toFailure(error), stack: (error as Error)?.stack }),
    );
  });
}

async function compute(
  { job, compute }: JobHandler,
  request: Uint8Array,
  store: Store,
  { signal, scratch }: Pick<JobContext, 'signal' | 'scratch'>,
): Promise<Computed> {
  const began = performance.now();
  const watched = new WatchedStore(store);
  const checkpoints = new Set<string>();
  const { progress, flush } = throttle((update) => send({ type: 'progress', progress: update }));
  const context: JobContext = {
    store: watched,
    signal,
    scratch,
    progress,
    lastCheckpoint: async () => {
      const checkpoint = await intact(store, await ask({ type: 'last-checkpoint' }));
      if (checkpoint) checkpoints.add(checkpoint.digest);
      return checkpoint;
    },
    saveCheckpoint: async ({ digest }) => {
      checkpoints.add(digest);
      await ask({ type: 'save-checkpoint', digest });
    },
  };
  let result: unknown;
  try {
    result = await compute(fromBinary(job.input, request) as never, context);
  } finally {
    flush();
    if (!signal.aborted) await watched.verifyPartialReads();
  }
  // A job that returns after an abort may have cut its work short.
  signal.throwIfAborted();
  const response = create(job.output, { event: { case: 'result', value: result } });
  const named = artifactsIn(response);
  const made = [...watched.made].filter((digest) => !checkpoints.has(digest));
  made.push(...named.filter((digest) => checkpoints.has(digest)));
  return { response: toBinary(job.output, response), made, seconds: (performance.now() - began) / 1000 };
}

/** A damaged checkpoint counts as none: the job starts over. */
async function intact(store: Store, digest: string | undefined): Promise<Artifact | undefined> {
  if (!digest) return undefined;
  const checkpoint = create(ArtifactSchema, { digest });
  try {
    await verify(store, checkpoint);
    return checkpoint;
  } catch (error) {
    if (MacaronicError.from(error).code === 'corrupt-artifact') return undefined;
    throw error;
  }
}

const inTurn = pLimit(1);

function ask(question: Question): Promise<string | undefined> {
  return inTurn(async () => {
    const { digest, failure } = await new Promise<Answer>((resolve) => {
      process.on('message', function listen(message: ToChild) {
        if (message.type !== 'answer') return;
        process.off('message', listen);
        resolve(message);
      });
      send(question);
    });
    if (failure) throw fromFailure(failure);
    return digest;
  });
}

function send(message: FromChild): void {
  // If the host has gone, the watchdog cleans up and ends this process.
  process.send?.(message, () => {});
}
