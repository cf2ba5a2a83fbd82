import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { MacaronicError } from '@macaronic/contracts';
import type { Device } from '@macaronic/graph';
import { entryBeside } from '@macaronic/processes';
import { fastestPrecision, planRuntime, provideRuntime, type Say } from '@macaronic/setup';
import { homeFolder } from './host.ts';

/** Sets up the runtime if need be, tries it, and names each thing that training will use. */
export async function describeMachine(say: Say): Promise<Record<string, string>> {
  const plan = planRuntime();
  const device = await probe(await provideRuntime(say), plan.folder);
  return {
    node: `${process.version} on ${process.platform}-${process.arch}`,
    runtime: `${plan.tfjs} on TensorFlow ${device.tensorflow}, in ${plan.folder}`,
    library: plan.libtensorflow.description,
    device: device.kind,
    precision: fastestPrecision(),
    threads: String(device.threads),
    store: homeFolder(),
  };
}

async function probe(environment: Record<string, string>, folder: string): Promise<Device> {
  try {
    const { stdout } = await promisify(execFile)(process.execPath, [entryBeside(import.meta.url, 'device-probe')], {
      env: { ...process.env, ...environment },
    });
    return JSON.parse(stdout) as Device;
  } catch (cause) {
    const message = `TensorFlow does not start. To build it anew, remove ${folder}.\n${(cause as Error).message}`;
    throw new MacaronicError('unavailable', message, { cause });
  }
}
