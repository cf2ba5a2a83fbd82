// The section `pretrain` holds one phase of pre-training, or a list of phases.
import { PRETRAINING, type ObjectiveName, type Pretraining } from '@macaronic/objectives';
import { z } from 'zod';
import { section } from '../keys.ts';
import * as adam from './adam-schedules.ts';
import type { Budget } from './effort.ts';
import * as muon from './muon-schedules.ts';
import { scheduleKeys, statedOptimizer } from './schedule.ts';

const OBJECTIVE_NAMES = Object.keys(PRETRAINING) as ObjectiveName[];

const weights = section(
  Object.fromEntries(OBJECTIVE_NAMES.map((name) => [name, z.number().positive()])) as Record<
    ObjectiveName,
    z.ZodNumber
  >,
);

const phaseSchema = section({
  objective: z
    .union([z.enum([...OBJECTIVE_NAMES, 'none']), z.array(z.enum(OBJECTIVE_NAMES)).min(1), weights])
    .describe(
      'What to pre-train on. A list mixes objectives equally, and a mapping mixes them by weight. With many pairs, the default may be `none`.',
    ),
  variant: z
    .enum(['gloss', 'sentence', 'span'])
    .describe(
      'Whether CSP restores a sentence that is nearly all switched, one that is partly switched, or only a switched span, as in the paper. With Adam, the default is `sentence`.',
    ),
  ...scheduleKeys,
});

export const pretrainSchema = z
  .union([phaseSchema, z.array(phaseSchema).min(1).max(16)])
  .describe('One phase of pre-training, or a list of phases that run in turn and share the default steps.');

type PhaseRecipe = z.infer<typeof phaseSchema>;
/** A phase is one training run, with every default filled in. */
export type Phase = Required<PhaseRecipe>;
export type Pretrain = Phase | Phase[] | { objective: 'none' };

export interface PretrainRecipe {
  pretrain?: z.infer<typeof pretrainSchema>;
  finetune?: { from?: string };
}

/** Lists the phases that train something, as the recipe wrote them. */
export function writtenPhases({ pretrain, finetune }: PretrainRecipe): (PhaseRecipe & Pick<Phase, 'objective'>)[] {
  return [pretrain ?? {}]
    .flat()
    .map((phase) => ({ ...phase, objective: phase.objective ?? (finetune?.from ? 'none' : 'csp') }))
    .filter(({ objective }) => objective !== 'none');
}

/** The phases share the default steps. */
export function pretrainOf(recipe: PretrainRecipe, budget: Budget, unsupervised: boolean): Pretrain {
  const written = writtenPhases(recipe);
  const phases = written.map((phase): Phase => {
    const defaults = { adam, muon }[statedOptimizer(phase) ?? 'muon'];
    const steps = phase.steps ?? Math.ceil(defaults.pretrainingSteps(budget, unsupervised) / written.length);
    const divisor = mixOf(phase.objective).find(({ rateDivisor }) => rateDivisor)?.rateDivisor;
    return { variant: defaults.CSP_VARIANT, ...defaults.pretraining(budget, steps, divisor), ...phase };
  });
  return phases.length > 1 ? phases : (phases[0] ?? { objective: 'none' });
}

/** Lists the phases in their order. A system without pre-training has none. */
export function phasesOf(pretrain: Pretrain): Phase[] {
  return [pretrain].flat().filter((phase) => 'steps' in phase);
}

/** Lists the objectives that a phase mixes, with shares that sum to 1. */
export function mixOf(objective: Phase['objective']): ({ name: ObjectiveName; share: number } & Pretraining)[] {
  if (objective === 'none') return [];
  const listed = typeof objective === 'string' || Array.isArray(objective);
  const weights = listed
    ? [objective].flat().map((name) => [name, 1] as const)
    : (Object.entries(objective) as [ObjectiveName, number][]);
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  return weights.map(([name, weight]) => ({ name, share: weight / total, ...PRETRAINING[name] }));
}

/** Gives a description such as "alm, then csp + mass". */
export function describeObjectives(pretrain: Pretrain): string {
  const describe = ({ objective }: Phase): string =>
    mixOf(objective)
      .map(({ name }) => name)
      .join(' + ');
  return phasesOf(pretrain).map(describe).join(', then ') || 'none';
}

export function checkPretrain(recipe: PretrainRecipe): string | undefined {
  const isEmpty = writtenPhases(recipe).some(({ objective }) => mixOf(objective).length === 0);
  return isEmpty ? 'pretrain.objective names no objective.' : undefined;
}
