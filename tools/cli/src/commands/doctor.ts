import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { MacaronicError } from '@macaronic/contracts';
import type { Device } from '@macaronic/graph';
import { fastestPrecision, planRuntime, provideRuntime } from '@macaronic/setup';
import { Command } from 'commander';
import { homeFolder } from '../local.ts';
import { display } from '../progress.ts';
import { table } from '../table.ts';

export const doctorCommand = new Command('doctor')
  .description('set up the runtime if need be, try it, and report what training will use')
  .addHelpText('after', '\nExample:\n  macaronic doctor')
  .action(async () => {
    const plan = planRuntime();
    const device = await probe(await provideRuntime(display.say), plan.folder);
    const rows = [
      ['node', `${process.version} on ${process.platform}-${process.arch}`],
      ['runtime', `${plan.tfjs} on TensorFlow ${device.tensorflow}, in ${plan.folder}`],
      ['library', plan.libtensorflow.description],
      ['device', device.kind],
      ['precision', fastestPrecision()],
      ['threads', String(device.threads)],
      ['store', homeFolder()],
    ];
    process.stdout.write(`${table(rows)}\n`);
  });

async function probe(environment: Record<string, string>, folder: string): Promise<Device> {
  const script = fileURLToPath(new URL('device-probe.js', import.meta.url));
  try {
    const { stdout } = await promisify(execFile)(process.execPath, [script], {
      env: { ...process.env, ...environment },
    });
    return JSON.parse(stdout) as Device;
  } catch (cause) {
    const message = `TensorFlow does not start. To build it anew, remove ${folder}.\n${(cause as Error).message}`;
    throw new MacaronicError('unavailable', message, { cause });
  }
}
