export { choosePhrases, findPhrases, type AlignedPhrases, type Phrase } from './aligned-phrases.ts';
export { alm } from './alm.ts';
export { cspSentence, cspSpan } from './csp.ts';
export type { Objective, Switching, Unit } from './objective.ts';
export { OBJECTIVES, PRETRAINING, type Need, type ObjectiveName, type Pretraining } from './objectives.ts';
