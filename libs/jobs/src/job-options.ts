import { getOption } from '@bufbuild/protobuf';
import { type Job, job as jobOption } from '@macaronic/contracts';

/** Gives a name such as `macaronic.v1.TokenizerService/Encode`. */
export function jobName(job: Job): string {
  return `${job.parent.typeName}/${job.name}`;
}

/** Gives the service that runs the job, such as `tokenizer`. */
export function stageName(job: Job): string {
  return job.parent.name.replace(/Service$/, '').toLowerCase();
}

export function jobVersion(job: Job): number {
  return getOption(job, jobOption).version;
}

export function usesDevice(job: Job): boolean {
  return getOption(job, jobOption).usesDevice;
}

export function retiresProcess(job: Job): boolean {
  return getOption(job, jobOption).retiresProcess;
}
