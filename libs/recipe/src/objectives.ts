import { PRETRAINING, type ObjectiveName, type Pretraining } from '@macaronic/objectives';

export const OBJECTIVE_NAMES = Object.keys(PRETRAINING) as ObjectiveName[];

/** As a recipe writes it: one, several in equal shares, or several by weight. */
export type ObjectiveRecipe = ObjectiveName | 'none' | ObjectiveName[] | Partial<Record<ObjectiveName, number>>;

/** The shares sum to 1. */
export function mixOf(objective: ObjectiveRecipe): ({ name: ObjectiveName; share: number } & Pretraining)[] {
  if (objective === 'none') return [];
  const listed = typeof objective === 'string' || Array.isArray(objective);
  const weights = listed
    ? [objective].flat().map((name) => [name, 1] as const)
    : (Object.entries(objective) as [ObjectiveName, number][]);
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  return weights.map(([name, weight]) => ({ name, share: weight / total, ...PRETRAINING[name] }));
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
