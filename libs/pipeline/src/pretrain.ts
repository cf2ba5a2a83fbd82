import type { TrainResult } from '@macaronic/contracts';
import { gather, makeShards, materialOf, switchValidationSet, type Material } from './examples.ts';
import { phasesIn, mixOf, type Phase } from '@macaronic/recipe';
import type { System } from './system.ts';
import { train, type Source, type Start } from './train.ts';

export interface Pretrained {
  /** One for each phase. */
  readonly results: TrainResult[];
  /** What the last phase trained on. */
  readonly sources: Source[];
  /** For whatever trains the decoder next. */
  readonly start: Start;
}

/** One for each objective of the phase. */
export async function materialsOf(system: System, phase: Phase): Promise<{ material: Material; share: number }[]> {
  const materials = [];
  for (const { name, needs, variants, share } of mixOf(phase.objective)) {
    const objective = variants ? `${name}-${phase.variant}` : name;
    materials.push({ material: await materialOf(system, objective, needs, phase), share });
  }
  return materials;
}

/** For each phase, switches as much text as its budget needs, and trains on it. */
export async function pretrain(system: System): Promise<Pretrained> {
  const phases = phasesIn(system.settings);
  const { valid } = system.corpus;
  let done: Pretrained = { results: [], sources: [], start: {} };
  for (const [index, phase] of phases.entries()) {
    const materials = await materialsOf(system, phase);
    const sources = await Promise.all(
      materials.map(async ({ material, share }) => ({
        examples: await makeShards(system, material, phase, share),
        share,
      })),
    );
    const validShards =
      valid && (await Promise.all(materials.map(({ material }) => switchValidationSet(system, material, valid))));
    const validation = validShards && { examples: await gather(system, validShards) };
    const encoderOnly = mixOf(phase.objective).every((objective) => objective.encoderOnly);
    const start = encoderOnly ? { weights: done.start.weights } : done.start;
    const label = phases.length > 1 ? `pre-train, phase ${index + 1}` : 'pre-train';
    const result = await train(system, label, { ...start, schedule: phase, into: [], sources, validation });
    const decoderFromEncoder = encoderOnly && (index === 0 || done.start.decoderFromEncoder);
    done = {
      results: [...done.results, result],
      sources,
      start: { weights: result.model?.weights, decoderFromEncoder },
    };
  }
  return done;
}
