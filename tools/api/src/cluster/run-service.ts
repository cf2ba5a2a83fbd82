import { badInput, Precision } from '@macaronic/contracts';
import { coordinatorService } from '@macaronic/coordinator';
import { type Listening, runService, stageService, type StartService } from '@macaronic/jobs/cluster';
import { Settings } from '@macaronic/rpc';
import { runPipeline } from '@macaronic/pipeline';
import { provideRuntime } from '@macaronic/setup';
import { COMPUTE_ENTRY } from '../local/host.ts';
import { STAGES } from '../stages.ts';
import { checkServiceName, COORDINATOR } from './service-names.ts';

/** Runs the coordinator or a stage, by its name, until the process is told to stop. */
export async function runNamedService(name: string, options: Listening & { slots: number }): Promise<void> {
  checkServiceName(name);
  await runService(name, options, name === COORDINATOR ? coordinator() : stage(name, options.slots));
}

function coordinator(): StartService {
  const setting = new Settings().optional('PRECISION')?.toLowerCase() ?? 'float32';
  if (setting !== 'float32' && setting !== 'bfloat16')
    throw badInput('MACARONIC_PRECISION must be float32 or bfloat16.');
  const precision = setting === 'float32' ? Precision.FLOAT32 : Precision.BFLOAT16;
  return coordinatorService({ pipeline: runPipeline, stages: Object.keys(STAGES), precision });
}

function stage(name: string, slots: number): StartService {
  const jobs = STAGES[name].map(({ job }) => job);
  return stageService({ jobs, slots, computeEntry: COMPUTE_ENTRY, deviceEnvironment: () => provideRuntime() });
}
