import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Fed, Pending, Session } from '../../engine.ts';
import { dtypeOf, nameOf, type GraphNode, type Output, type Values } from '../../node.ts';
import type { TensorFlow } from './library.ts';
import { encodeSavedModel, TAG } from './saved-model.ts';

export class TensorFlowSession implements Session {
  private readonly id: number;

  constructor(
    private readonly tf: TensorFlow,
    nodes: readonly GraphNode[],
  ) {
    const folder = mkdtempSync(join(tmpdir(), 'macaronic-graph-'));
    try {
      writeFileSync(join(folder, 'saved_model.pb'), encodeSavedModel(nodes));
      this.id = tf.backend().loadSavedModelMetaGraph(folder, TAG);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }

  /** The binding blocks the thread, so the run is over when this returns. */
  start([feeds]: readonly (readonly Fed[])[], fetches: readonly Output[]): Pending<Values[]> {
    const { tf } = this;
    const held = feeds.map(({ values, shape }) => tf.tensor(values, shape, dtypeOf(values)));
    try {
      const names = feeds.map(({ node }) => ({ name: nameOf({ node, output: 0 }) }));
      const outputs = tf.backend().runSavedModel(this.id, held, names, fetches.map(nameOf));
      held.push(...outputs);
      const results = outputs.map((output) => output.dataSync());
      return () => results;
    } finally {
      for (const tensor of held) tensor.dispose();
    }
  }

  close(): void {
    this.tf.backend().deleteSavedModel(this.id);
  }
}
