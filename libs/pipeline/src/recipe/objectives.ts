/** What an objective's examples are made from, beside monolingual text. */
export type Need = 'lexicons' | 'pairs' | 'phrases';

export interface ObjectiveTraits {
  readonly needs: readonly Need[];
  /** It leaves the decoder untrained. */
  readonly encoderOnly?: boolean;
  /** The default peak rate for the tiny model, where the usual one is too high. */
  readonly learningRate?: number;
}

/** The pre-training objectives. The switcher has a file for each. */
export const OBJECTIVES = {
  csp: { needs: ['lexicons'] },
  alm: { needs: ['pairs', 'phrases'], encoderOnly: true },
  mass: { needs: [], learningRate: 0.001 },
  mlm: { needs: [], encoderOnly: true },
  tlm: { needs: ['pairs'], encoderOnly: true },
} satisfies Record<string, ObjectiveTraits>;

export type ObjectiveName = keyof typeof OBJECTIVES;
export const OBJECTIVE_NAMES = Object.keys(OBJECTIVES) as ObjectiveName[];

/** As a recipe writes it: one, several in equal shares, or several by weight. */
export type ObjectiveRecipe = ObjectiveName | 'none' | ObjectiveName[] | Partial<Record<ObjectiveName, number>>;

/** The shares sum to 1. */
export function mixOf(objective: ObjectiveRecipe): ({ name: ObjectiveName; share: number } & ObjectiveTraits)[] {
  if (objective === 'none') return [];
  const listed = typeof objective === 'string' || Array.isArray(objective);
  const weights = listed
    ? [objective].flat().map((name) => [name, 1] as const)
    : (Object.entries(objective) as [ObjectiveName, number][]);
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  return weights.map(([name, weight]) => ({ name, share: weight / total, ...OBJECTIVES[name] }));
}

/** Such as "alm, then csp + mass". */
export function describeObjectives(phases: readonly { objective: ObjectiveRecipe }[]): string {
  return (
    phases
      .map(({ objective }) =>
        mixOf(objective)
          .map(({ name }) => name)
          .join(' + '),
      )
      .join(', then ') || 'none'
  );
}
