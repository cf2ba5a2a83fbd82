import { createHash } from 'node:crypto';
import { create, toJsonString } from '@bufbuild/protobuf';
import {
  labelOf,
  TokenizerService,
  type Job,
  type RequestInit,
  type RequestOf,
  type RunPlan,
} from '@macaronic/contracts';
import type { JobHost, JobOptions, JobOutcome } from '@macaronic/jobs';
import { buildSystems } from '../pipeline.ts';
import { Runner, type PipelineOptions } from '../runner.ts';
import { estimate, totalOf, type Estimate } from './estimate.ts';
import { PRETENDED, pretendResult } from './pretend.ts';

/** A planned step stands for all the jobs of one step of one system. */
export interface PlannedStep {
  readonly label: string;
  /** This is absent if all their results are in the store. */
  readonly estimate?: Estimate;
}

/** Says what a run would compute, and what it would find in the store. It assumes that a mapping succeeds. */
export async function dryRun(
  plan: RunPlan,
  options: PipelineOptions & { host: Pick<JobHost, 'getCached'> },
  cores: number,
): Promise<{ steps: PlannedStep[]; total?: Estimate }> {
  const { host, onEvent } = options;
  const estimates = new Map<string, Estimate>();
  const run = async <J extends Job>(job: J, init: RequestInit<J>, jobOptions?: JobOptions): Promise<JobOutcome<J>> => {
    const request = create(job.input, init) as RequestOf<J>;
    const json = toJsonString(job.input, request);
    if (mustRun(job) && !json.includes(PRETENDED)) return host.run(job, init, jobOptions);
    const cached = await host.getCached(job, init);
    if (cached) return cached;
    const key = createHash('sha256').update(job.name).update(json).digest('hex');
    estimates.set(key, estimate(job, request, cores));
    return { key, result: pretendResult(job, request, key), remembered: false, seconds: 0 };
  };
  using runner = new Runner(plan, {
    ...options,
    host: { run },
    onEvent: (event) => {
      if (event.event.case === 'warning') onEvent?.(event);
    },
  });
  await buildSystems(runner);

  const byStep = new Map<string, Estimate[]>();
  for (const [key, { id }] of runner.finished) {
    const label = labelOf({ system: id.system, step: id.step }) + (id.part?.shards ? ' shards' : '');
    const ofStep = byStep.get(label) ?? [];
    const ofJob = estimates.get(key);
    if (ofJob) ofStep.push(ofJob);
    byStep.set(label, ofStep);
  }
  return {
    steps: [...byStep].map(([label, ofStep]) => ({ label, estimate: totalOf(ofStep) })),
    total: totalOf([...estimates.values()]),
  };
}

/** The defaults follow from the text, so it is read and encoded for real. */
function mustRun(job: Job): boolean {
  return job.parent === TokenizerService;
}
