import { createRequire } from 'node:module';
import { availableParallelism, cpus } from 'node:os';
import type { Device, Engine, Session } from '../../engine.ts';
import type { GraphNode } from '../../node.ts';
import { loadTensorFlow } from './library.ts';
import { TensorFlowSession } from './session.ts';

/** Each lane is another copy of the step in the graph. */
const MAX_LANES = 4;
/** A fused kernel has one thread, so only lanes use more cores. A batch has too few rows for more than this. */
const MAX_FUSED_LANES = 16;

export class TensorFlowEngine implements Engine {
  readonly compilesShapes = false;
  readonly hasSvd = true;
  readonly replicas = 1;

  /** `folder` holds @tensorflow/tfjs-node-gpu, and `kernels` is the library of fused kernels, if this machine has one. */
  constructor(
    private readonly folder: string,
    private readonly kernels?: string,
  ) {}

  get hasFusedKernels(): boolean {
    return Boolean(this.kernels);
  }

  /** On a few cores, it is faster to give each core a part of the batch than to split every small op between them. */
  claimLanes(isFused = false): number {
    const cores = availableParallelism();
    if (cores > MAX_LANES) return isFused ? Math.min(cores, MAX_FUSED_LANES) : 1;
    process.env.TF_NUM_INTRAOP_THREADS ??= '1';
    return this.describe().kind === 'gpu' ? 1 : cores;
  }

  describe(): Device {
    const binding = loadTensorFlow(this.folder);
    const isUsingGpuDevice = binding.isUsingGpuDevice();
    return {
      engine: 'tensorflow',
      version: binding.TF_Version,
      kind: isUsingGpuDevice ? 'gpu' : 'cpu',
      name: isUsingGpuDevice ? 'NVIDIA GPU' : cpus()[0].model,
      count: 1,
      threads: Number(process.env.TF_NUM_INTRAOP_THREADS),
    };
  }

  open(nodes: readonly GraphNode[]): Session {
    const tf = loadTensorFlow(this.folder);
    if (this.kernels) createRequire(import.meta.url)(this.kernels);
    return new TensorFlowSession(tf, nodes);
  }
}
