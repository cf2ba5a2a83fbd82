import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { MacaronicError } from '@macaronic/contracts';
import type { Shape, Values } from './wire.ts';

export interface EagerTensor {
  readonly shape: number[];
  dataSync(): Values;
  dispose(): void;
}

/**
 * This is the part of @tensorflow/tfjs-node-gpu that we call. Set-up installs it outside the project, so its types are
 * absent.
 */
interface TensorFlow {
  tensor(values: Values, shape: Shape, dtype: string): EagerTensor;
  backend(): {
    readonly isUsingGpuDevice: boolean;
    readonly binding: { readonly TF_Version: string };
    loadSavedModelMetaGraph(folder: string, tag: string): number;
    runSavedModel(id: number, inputs: EagerTensor[], names: { name: string }[], outputs: string[]): EagerTensor[];
    deleteSavedModel(id: number): void;
  };
}

/** The library reads these once, as it starts. The user's own values win. */
const SETTINGS = {
  TF_CPP_MIN_LOG_LEVEL: '2',
  // Off by default without AVX-512, though it is faster there too.
  TF_ENABLE_ONEDNN_OPTS: '1',
  TF_FORCE_GPU_ALLOW_GROWTH: 'true',
  TF_NUM_INTRAOP_THREADS: String(availableParallelism()),
};

/** Each lane is another copy of the step in the graph. */
const MAX_LANES = 4;

let loaded: TensorFlow | undefined;

export function tensorflow(): TensorFlow {
  if (loaded) return loaded;
  const folder = process.env.MACARONIC_TFJS;
  if (!folder) throw new MacaronicError('internal', "This process was started without the runtime's environment.");
  for (const [name, value] of Object.entries(SETTINGS)) process.env[name] ??= value;
  loaded = createRequire(import.meta.url)(folder) as TensorFlow;
  return loaded;
}

/**
 * On a few cores, it is faster to give each core a part of the batch than to split every small op between them.
 * Returns how many such lanes a step should have. It takes effect only in a process that has run no graph yet.
 */
export function claimLanes(): number {
  const cores = availableParallelism();
  if (cores > MAX_LANES) return 1;
  process.env.TF_NUM_INTRAOP_THREADS ??= '1';
  return describeDevice().kind === 'gpu' ? 1 : cores;
}

export interface Device {
  readonly tensorflow: string;
  readonly kind: 'cpu' | 'gpu';
  readonly threads: number;
}

export function describeDevice(): Device {
  const backend = tensorflow().backend();
  return {
    tensorflow: backend.binding.TF_Version,
    kind: backend.isUsingGpuDevice ? 'gpu' : 'cpu',
    threads: Number(process.env.TF_NUM_INTRAOP_THREADS),
  };
}
