import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type { Shape, Values } from '../../node.ts';

export interface EagerTensor {
  readonly shape: number[];
  dataSync(): Values;
  dispose(): void;
}

/**
 * This is the part of @tensorflow/tfjs-node-gpu that we call. Set-up installs it outside the project, so its types are
 * absent.
 */
export interface TensorFlow {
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

/** Gives the package in `folder`, which starts the library the first time. */
export function loadTensorFlow(folder: string): TensorFlow {
  for (const [name, value] of Object.entries(SETTINGS)) process.env[name] ??= value;
  return createRequire(import.meta.url)(folder) as TensorFlow;
}
