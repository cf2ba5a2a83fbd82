import { create } from '@bufbuild/protobuf';
import { ModelSchema, NormLayout } from '@macaronic/contracts';
import { expect, test } from 'vitest';
import { decodeModelConfig, directionTo, encodeModelConfig } from './model-config.ts';

const sizes = { width: 8, feedForward: 8, heads: 2, encoderLayers: 1, decoderLayers: 1, positions: 8 };
const model = create(ModelSchema, {
  weights: { digest: 'a' },
  architecture: { ...sizes, norm: NormLayout.POST },
  languages: ['zh', 'gn'],
  vocabulary: {
    tokenizer: { digest: 'b' },
    size: 300,
    lowercase: true,
    preparation: [{ language: 'zh' }, { language: 'gn', replacements: [{ from: 'î', to: 'ĩ' }] }],
  },
});

test('a config keeps the preparation, and a model that was only pre-trained', () => {
  const read = decodeModelConfig(encodeModelConfig(model), 'config.json', model.weights, model.vocabulary.tokenizer);
  expect(read).toEqual(model);
  expect(() => directionTo(read)).toThrow(/only pre-trained/);
});
