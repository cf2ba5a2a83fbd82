import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tensorflow } from './tensorflow.ts';
import { dtypeOf, encodeSavedModel, TAG, type NodeDefinition, type Shape, type Values } from './wire.ts';

export interface NamedValues {
  readonly name: string;
  readonly values: Values;
  readonly shape: Shape;
}

/** This is a loaded graph, and the variables that live in it. */
export class Session {
  private readonly id: number;

  constructor(nodes: readonly NodeDefinition[]) {
    const folder = mkdtempSync(join(tmpdir(), 'macaronic-graph-'));
    try {
      writeFileSync(join(folder, 'saved_model.pb'), encodeSavedModel(nodes));
      this.id = tensorflow().backend().loadSavedModelMetaGraph(folder, TAG);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }

  run(feeds: readonly NamedValues[], fetches: string[]): Values[] {
    const tf = tensorflow();
    const held = feeds.map(({ values, shape }) => tf.tensor(values, shape, dtypeOf(values)));
    try {
      const names = feeds.map(({ name }) => ({ name }));
      const outputs = tf.backend().runSavedModel(this.id, held, names, fetches);
      held.push(...outputs);
      return outputs.map((output) => output.dataSync());
    } finally {
      for (const tensor of held) tensor.dispose();
    }
  }

  close(): void {
    tensorflow().backend().deleteSavedModel(this.id);
  }
}
