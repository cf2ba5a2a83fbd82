import type { TrainResult, Vocabulary } from '@macaronic/contracts';
import { mixOf } from '@macaronic/recipe';
import type { SystemRunner } from '../runner.ts';
import type { EarlierModel } from './earlier-model.ts';
import type { PhaseExamples } from './examples.ts';
import { train, withRelated, type Dataset, type Initialisation, type TrainSettings } from './train.ts';

/** Fine-tuning builds on this. */
export interface Pretrained {
  /** There is one result for each phase. */
  readonly results: TrainResult[];
  /** The last phase trained on these, and fine-tuning rehearses them. */
  readonly datasets: Dataset[];
  /** Whatever trains the decoder next starts from this. */
  readonly initialisation: Initialisation;
}

/** Trains each phase from the weights of the one before. With no phases, it leaves the weights as they `start`. */
export async function pretrain(
  runner: SystemRunner,
  settings: TrainSettings,
  vocabulary: Vocabulary,
  phases: PhaseExamples[],
  { start = {}, related = [] }: { start?: Initialisation; related?: Dataset[] } = {},
): Promise<Pretrained> {
  const results: TrainResult[] = [];
  let next = start;
  for (const [index, { phase, datasets, valid }] of phases.entries()) {
    const encoderOnly = mixOf(phase.objective).every((objective) => objective.encoderOnly);
    const step = phases.length > 1 ? `pre-train, phase ${index + 1}` : 'pre-train';
    const result = await train(runner, settings, step, {
      vocabulary,
      initialisation: encoderOnly ? { ...start, weights: next.weights } : next,
      schedule: phase,
      directions: [],
      datasets: encoderOnly
        ? datasets
        : withRelated(
            datasets,
            related.map((dataset) => ({ ...dataset, fades: false })),
          ),
      validation: valid && { examples: valid },
    });
    results.push(result);
    const decoderIsUntrained: boolean | undefined = encoderOnly && (!next.weights || next.decoderFromEncoder);
    next = { ...start, weights: result.model?.weights, decoderFromEncoder: decoderIsUntrained };
  }
  return { results, datasets: phases.at(-1)?.datasets ?? [], initialisation: next };
}

/** An earlier run's model takes the place of pre-training, and leaves nothing to rehearse. */
export function startFromEarlier({ model, decoderIsUntrained }: EarlierModel): Pretrained {
  const initialisation = {
    weights: model.weights,
    design: model.architecture?.design,
    decoderFromEncoder: decoderIsUntrained,
  };
  return { results: [], datasets: [], initialisation };
}
