import { Family, NormLayout, type Architecture } from '@macaronic/contracts';

/** A frame adds at most this many tokens to a side, so a parent's position tables have as many more rows. */
export const FRAME_POSITIONS = 2;

/** BART, mBART and M2M-100 look position p up in row p + 2. */
export const POSITION_OFFSET = 2;

/** These are the parts in which the networks of the families differ. */
export interface Traits {
  /** Positions are a learned table, a fixed table of sinusoids, or attention's bias for each distance. */
  readonly positions: 'learned' | 'sinusoids' | 'distances';
  readonly normsEmbeddings: boolean;
  /** Without biases, the norms do not centre either. */
  readonly hasBiases: boolean;
  readonly hasOutputBias: boolean;
}

const BART: Traits = { positions: 'learned', normsEmbeddings: true, hasBiases: true, hasOutputBias: false };

const TRAITS: Record<Family, Traits> = {
  [Family.UNSPECIFIED]: BART,
  [Family.BART]: { ...BART, hasOutputBias: true },
  [Family.MARIAN]: { positions: 'sinusoids', normsEmbeddings: false, hasBiases: true, hasOutputBias: true },
  [Family.M2M_100]: { positions: 'sinusoids', normsEmbeddings: false, hasBiases: true, hasOutputBias: false },
  [Family.T5]: { positions: 'distances', normsEmbeddings: false, hasBiases: false, hasOutputBias: false },
};

export function traitsOf({ design }: Architecture): Traits {
  return TRAITS[design?.family ?? Family.UNSPECIFIED];
}

export function isPreNorm({ norm }: Architecture): boolean {
  return norm === NormLayout.PRE;
}

export function headSizeOf({ width, heads, design }: Architecture): number {
  return design?.headSize || width / heads;
}

export function positionRowsOf({ positions, design }: Architecture): number {
  return positions + (design ? FRAME_POSITIONS : 0);
}
