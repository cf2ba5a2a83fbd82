import { badInput, required, type Model, type TrainerService } from '@macaronic/contracts';
import { claimLanes } from '@macaronic/graph';
import type { JobContext, JobFunction } from '@macaronic/jobs';
import { Random } from '@macaronic/random';
import {
  createNetwork,
  initialValues,
  putWeights,
  readWeights,
  restore,
  tokenizerOf,
  TrainingStep,
} from '@macaronic/transformer';
import { loadCheckpoint, type TrainingState } from './checkpoint.ts';
import { Snapshots } from './snapshots.ts';
import { openSources } from './sources.ts';
import { chooseWeights, runSteps, type Training } from './training.ts';
import { createValidator } from './validator.ts';

export const train: JobFunction<typeof TrainerService.method.train> = async (request, context) => {
  const { store } = context;
  const model = required(request.model, 'model');
  const schedule = required(request.schedule, 'schedule');
  for (const field of ['steps', 'batchTokens', 'accumulate', 'validateEvery', 'average'] as const) {
    if (schedule[field] === 0) throw badInput(`The schedule's ${field} must be at least 1.`);
  }
  const sources = await openSources(store, request, tokenizerOf(model));

  context.progress({ activity: 'building the graph' });
  using network = createNetwork(model, request.precision);
  const step = new TrainingStep(network, { ...schedule, lanes: claimLanes() });
  const training: Training = {
    schedule,
    seed: request.seed,
    checkpointSeconds: request.checkpointSeconds,
    sources,
    step,
    validate: await createValidator(store, network, model, request.validation),
    parameters: network.parameters,
    moments: step.adam.moments,
    snapshots: new Snapshots(context.scratch),
  };

  const checkpoint = await context.lastCheckpoint();
  const state = checkpoint
    ? await loadCheckpoint(context, checkpoint, training)
    : await begin(training, model, context);
  if (checkpoint) context.progress({ activity: 'resuming', note: `resuming at step ${state.step}` });
  await runSteps(training, state, context);
  const { weights, steps } = await chooseWeights(training, state);
  return {
    model: { ...model, weights: await putWeights(store, weights, model) },
    history: state.history,
    keptSteps: steps,
    encoderTokens: state.encoderTokens,
    stoppedEarly: state.step < schedule.steps,
  };
};

async function begin(training: Training, model: Model, { store }: JobContext): Promise<TrainingState> {
  const random = new Random(training.seed);
  if (model.weights) restore(training.parameters, await readWeights(store, model));
  else training.parameters.write((name, shape) => initialValues(name, shape, random));
  training.step.adam.reset();
  const data = training.sources.map(() => ({ shard: 0, batch: 0 }));
  return { step: 0, data, encoderTokens: 0, recentLoss: 0, history: [] };
}
