import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Fed, Pending, Session } from '../../engine.ts';
import { dtypeOf, nameOf, type GraphNode, type Output, type Values } from '../../node.ts';
import type { Binding } from './library.ts';
import { encodeSavedModel, TAG } from './saved-model.ts';

export class TensorFlowSession implements Session {
  private readonly id: number;

  constructor(
    private readonly tf: Binding,
    nodes: readonly GraphNode[],
  ) {
    const folder = mkdtempSync(join(tmpdir(), 'macaronic-graph-'));
    try {
      writeFileSync(join(folder, 'saved_model.pb'), encodeSavedModel(nodes));
      this.id = tf.loadSavedModel(folder, TAG);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }

  /** The binding blocks the thread, so the run is over when this returns. */
  start([feeds]: readonly (readonly Fed[])[], fetches: readonly Output[]): Pending<Values[]> {
    const { tf } = this;
    const types = { float32: tf.TF_FLOAT, int32: tf.TF_INT32 };
    const held: number[] = [];
    try {
      for (const { values, shape } of feeds) held.push(tf.createTensor(shape, types[dtypeOf(values)], values));
      const names = feeds.map(({ node }) => nameOf({ node, output: 0 }));
      const outputs = tf.runSavedModel(this.id, held, names.join(), fetches.map(nameOf).join()).map(({ id }) => id);
      held.push(...outputs);
      const results = outputs.map((output) => tf.tensorDataSync(output));
      return () => results;
    } finally {
      for (const tensor of held) tf.deleteTensor(tensor);
    }
  }

  close(): void {
    this.tf.deleteSavedModel(this.id);
  }
}
