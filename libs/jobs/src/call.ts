import { createHash } from 'node:crypto';
import { create, fromBinary, getOption, toBinary } from '@bufbuild/protobuf';
import { isReflectList, isReflectMap, isReflectMessage, reflect } from '@bufbuild/protobuf/reflect';
import { EngineKind, engineNameOf, type EngineName, type Job, type RequestInit, unkeyed } from '@macaronic/contracts';
import { jobName, jobVersion } from './job-options.ts';

/** This is one request to one job, ready to cross a process boundary. */
export interface Call {
  readonly job: Job;
  readonly request: Uint8Array;
  /** The key is the same for all calls that must have the same result. */
  readonly key: string;
}

export function callOf<J extends Job>(job: J, request: RequestInit<J>): Call {
  return encodedCall(job, toBinary(job.input, create(job.input, request)));
}

/** The key is taken from the decoded bytes, as the stage will see them: a `float` has been rounded by then. */
export function encodedCall(job: Job, request: Uint8Array): Call {
  const identity = [jobName(job), jobVersion(job), canonical(reflect(job.input, fromBinary(job.input, request)))];
  return { job, request, key: createHash('sha256').update(JSON.stringify(identity)).digest('hex') };
}

/** Gives the engine that the request's field `engine` asks for. */
export function engineOf({ job, request }: Call): EngineName | 'auto' {
  const { engine = EngineKind.UNSPECIFIED } = fromBinary(job.input, request) as { engine?: EngineKind };
  return engineNameOf(engine);
}

/** Fields go by number and only when set, so renaming a field or adding one leaves existing keys as they are. */
function canonical(value: unknown): unknown {
  if (isReflectMessage(value)) {
    return value.sortedFields
      .filter((field) => value.isSet(field) && !getOption(field, unkeyed))
      .map((field) => [field.number, canonical(value.get(field))]);
  }
  if (isReflectList(value)) return [...value].map(canonical);
  if (isReflectMap(value)) return [...value].map((entry) => JSON.stringify(entry.map(canonical))).sort();
  return value instanceof Uint8Array ? Buffer.from(value).toString('base64') : String(value);
}
