import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeSafetensors } from '@macaronic/formats';
import { parentNamesOf, readParentConfig, scaleOf } from '@macaronic/parents';
import { Random } from '@macaronic/random';
import { initialValues, parameterShapes } from '@macaronic/transformer';
import { toyPairs } from './toy-project.fixture.ts';

/** Writes a T5 with random weights. It has the toy target's words, and spells the source a letter at a time. */
export function writeToyParent(folder, changes = {}) {
  const words = new Set(toyPairs(500, 1).flatMap(({ bb }) => bb.split(' ').map((word) => `▁${word}`)));
  const pieces = ['<pad>', '</s>', '<unk>', '▁', ...'abcdeopqrs.0123456789', ...words, '▁Ж', 'Ж'];
  const sizes = { d_model: 32, d_ff: 32, d_kv: 16, num_heads: 2, num_layers: 1, vocab_size: pieces.length };
  const config = { model_type: 't5', ...sizes };
  const { architecture } = readParentConfig(JSON.stringify(config), 'toy');
  const random = new Random(1);
  const tensors = parameterShapes({ architecture, vocabulary: pieces.length, languages: 2 }).map(([name, shape]) => [
    parentNamesOf(name, architecture)[0],
    { shape, values: initialValues(name, shape, random).map((value) => value / scaleOf(name, architecture)) },
  ]);
  const files = {
    'config.json': JSON.stringify({ ...config, ...changes }),
    'tokenizer.json': JSON.stringify({ model: { type: 'Unigram', vocab: pieces.map((piece) => [piece, -4]) } }),
    'README.md': '---\nlicense: cc-by-4.0\n---\n# A toy\n',
    'model.safetensors': encodeSafetensors({ kind: 'toy', version: 1 }, { tensors: new Map(tensors), metadata: {} }),
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
}
