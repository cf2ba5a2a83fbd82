import { Activation, Family, NormLayout } from '@macaronic/contracts';
import { SPECIAL } from '@macaronic/subword';
import { Network } from './network.ts';

/** Between them, these have every part that a parent may have. */
export const DESIGNS = [
  ['Marian', NormLayout.POST, { family: Family.MARIAN, activation: Activation.SWISH }],
  ['mBART', NormLayout.PRE, { family: Family.BART, activation: Activation.GELU, unscaledEmbeddings: true }],
  [
    'a gated T5',
    NormLayout.PRE,
    {
      family: Family.T5,
      activation: Activation.GELU_TANH,
      gated: true,
      ownOutputTable: true,
      headSize: 3,
      buckets: 8,
      maxDistance: 6,
    },
  ],
];

export function parentNetwork(norm, design, engine) {
  const architecture = {
    width: 8,
    feedForward: 12,
    heads: 2,
    encoderLayers: 1,
    decoderLayers: 1,
    positions: 16,
    norm,
    design,
  };
  const frames = [
    { before: [], after: [199], start: [198] },
    { before: [198], after: [], start: [SPECIAL.end, 199] },
  ];
  return new Network({ architecture, vocabulary: 200, languages: 2, frames }, 'float32', engine);
}
