import type { ObjectiveName } from '@macaronic/contracts';
import { alm } from './alm.ts';
import { cspSentence, cspSpan } from './csp.ts';
import { copy, denoise } from './denoising.ts';
import { mass } from './mass.ts';
import { mlm, tlm } from './mlm.ts';
import type { Objective } from './objective.ts';
import { switchSource } from './switched-source.ts';

const FOR_PRETRAINING: Record<Exclude<ObjectiveName, 'csp'> | 'csp-span' | 'csp-sentence', Objective> = {
  'csp-span': { fromSentence: cspSpan },
  'csp-sentence': { fromSentence: cspSentence },
  alm: { fromSentence: mlm, fromPair: alm, pairShare: 0.8 },
  mass: { fromSentence: mass },
  mlm: { fromSentence: mlm },
  tlm: { fromSentence: mlm, fromPair: tlm, pairShare: 1 / 3 },
};

const FOR_FINETUNING: Record<string, Objective> = {
  copy: { fromSentence: copy },
  denoise: { fromSentence: denoise },
  'switched-source': { fromPair: switchSource, forwardOnly: true },
  'switched-source-both': { fromPair: switchSource },
};

export const OBJECTIVES = new Map(Object.entries({ ...FOR_PRETRAINING, ...FOR_FINETUNING }));
