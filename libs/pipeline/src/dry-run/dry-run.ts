import { createHash } from 'node:crypto';
import { create, toJsonString } from '@bufbuild/protobuf';
import { TokenizerService, type Job, type RequestInit, type RequestOf, type RunPlan } from '@macaronic/contracts';
import type { JobOptions, JobOutcome } from '@macaronic/jobs';
import { buildSystems } from '../pipeline.ts';
import { Runner, type PipelineOptions } from '../runner.ts';
import { estimate, type Estimate } from './estimate.ts';
import { PRETENDED, pretendResult } from './pretend.ts';

export interface PlannedJob {
  readonly label: string;
  /** Absent if the result is in the store. */
  readonly estimate?: Estimate;
}

/** The defaults follow from the text, so it is read and encoded for real. */
function mustRun(job: Job): boolean {
  return job.parent === TokenizerService;
}

/** What a run would compute, and what it would find in the store. It assumes that a mapping succeeds. */
export async function dryRun(plan: RunPlan, options: PipelineOptions, cores: number): Promise<PlannedJob[]> {
  const { host, onEvent } = options;
  const estimates = new Map<string, Estimate>();
  const run = async <J extends Job>(job: J, init: RequestInit<J>, jobOptions?: JobOptions): Promise<JobOutcome<J>> => {
    const request = create(job.input, init) as RequestOf<J>;
    const json = toJsonString(job.input, request);
    if (mustRun(job) && !json.includes(PRETENDED)) return host.run(job, init, jobOptions);
    const known = await host.recall(job, init);
    if (known) return known;
    const key = createHash('sha256').update(job.name).update(json).digest('hex');
    estimates.set(key, estimate(job, request, cores));
    return { key, result: pretendResult(job, request, key), remembered: false, seconds: 0 };
  };
  using runner = new Runner(plan, {
    ...options,
    host: { run, recall: (job, request) => host.recall(job, request) },
    onEvent: (event) => event.event.case === 'warning' && onEvent?.(event),
  });
  await buildSystems(runner);
  return [...runner.finished].map(([key, { label }]) => ({ label, estimate: estimates.get(key) }));
}
