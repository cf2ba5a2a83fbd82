import { MacaronicError } from '@macaronic/contracts';
import type { Device, Engine } from '../engine.ts';
import { TensorFlowEngine } from './tensorflow/engine.ts';
import { XlaEngine, type XlaSettings } from './xla/engine.ts';

let chosen: Engine | undefined;

/** Gives the engine that set-up prepared this process's environment for. */
export function processEngine(): Engine {
  chosen ??= choose();
  return chosen;
}

/** Gives a warning if the machine has a GPU, and this process's `device` is not it. */
export function whyNotOnGpu({ kind }: Device): string[] {
  const reason = process.env.MACARONIC_WHY_NO_GPU;
  return kind === 'cpu' && reason ? [`This machine's NVIDIA GPU is not used, since ${reason}`] : [];
}

function choose(): Engine {
  const { MACARONIC_TFJS, MACARONIC_KERNELS, MACARONIC_XLA } = process.env;
  if (MACARONIC_XLA) return new XlaEngine(JSON.parse(MACARONIC_XLA) as XlaSettings);
  if (MACARONIC_TFJS) return new TensorFlowEngine(MACARONIC_TFJS, MACARONIC_KERNELS);
  throw new MacaronicError('internal', "This process was started without the runtime's environment.");
}
