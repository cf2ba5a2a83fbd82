/** What an objective's examples are made from, beside monolingual text. */
export type Need = 'lexicons' | 'pairs' | 'phrases';

export interface ObjectiveTraits {
  readonly needs: readonly Need[];
  /** It leaves the decoder untrained. */
  readonly encoderOnly?: boolean;
  /** The default peak rate for the tiny model, where the usual one is too high. */
  readonly learningRate?: number;
}

/** The objectives that a recipe can pre-train with. The switcher does not compile until it can make each. */
export const OBJECTIVES = {
  csp: { needs: ['lexicons'] },
  alm: { needs: ['pairs', 'phrases'], encoderOnly: true },
  mass: { needs: [], learningRate: 0.001 },
  mlm: { needs: [], encoderOnly: true },
  tlm: { needs: ['pairs'], encoderOnly: true },
} satisfies Record<string, ObjectiveTraits>;

export type ObjectiveName = keyof typeof OBJECTIVES;
