import { OptimizerKind } from '@macaronic/contracts';
import type { Example } from '@macaronic/formats';
import { gradients, layers, ops, Optimizer, Variable, type Feed, type Tensor } from '@macaronic/graph';
import type { Random } from '@macaronic/random';
import { BatchLoss, countTargets, type LossSettings } from './batch-loss.ts';
import type { Network } from '../model/network.ts';
import { isLayerMatrix } from '../model/parameters.ts';

const MAX_GRADIENT_NORM = 1;

export interface StepSettings extends LossSettings {
  /** A batch is computed in this many parts, side by side. */
  readonly lanes: number;
  /** The gradients of this many batches are summed for one update. */
  readonly accumulate: number;
  /** The default is Adam. */
  readonly optimizer?: OptimizerKind;
  readonly weightDecay?: number;
}

/** The forward pass, the gradients, clipping and the update are one run of the graph for each batch. */
export class TrainingStep {
  readonly optimizer: Optimizer;
  private readonly lanes: BatchLoss[];
  private readonly nll: Tensor;
  /** One of these runs for each batch of a step. The last one updates the weights. */
  private readonly passes: Tensor[];

  constructor(
    private readonly network: Network,
    settings: StepSettings,
  ) {
    const { graph, parameters } = network;
    const trained = parameters.shapes.filter(
      ([name]) => (settings.sides?.decoder ?? true) || !name.startsWith('decoder.'),
    );
    const forMuon = settings.optimizer === OptimizerKind.MUON ? trained.filter(isLayerMatrix) : [];
    this.optimizer = new Optimizer(graph, parameters, trained, {
      maxNorm: MAX_GRADIENT_NORM,
      muon: new Set(forMuon.map(([name]) => name)),
      weightDecay: settings.weightDecay ?? 0,
      precision: network.precision,
    });
    this.lanes = Array.from({ length: settings.lanes }, () => new BatchLoss(network, settings));
    this.nll = ops.addAll(this.lanes.map(({ nll }) => nll));
    const weights = trained.map(([name]) => parameters.get(name).value);
    const fresh = gradients(layers.total(...this.lanes.map(({ loss }) => loss)), weights);
    if (settings.accumulate === 1) {
      this.passes = [this.optimizer.update(fresh)];
      return;
    }
    const sums = trained.map(([name, shape]) => new Variable(graph, `sum.${name}`, shape));
    const added = sums.map((sum, index) => ops.add(sum.value, fresh[index]));
    const keep = (values: Tensor[]): Tensor => graph.group(sums.map((sum, index) => sum.assign(values[index])));
    const middle = new Array<Tensor>(settings.accumulate - 2).fill(keep(added));
    this.passes = [keep(fresh), ...middle, this.optimizer.update(added)];
  }

  /** Takes step number `step`, from 1, on `accumulate` batches. Returns the negative log-likelihood per target. */
  run(batches: readonly (readonly Example[])[], step: number, rate: number, random: Random): number {
    const weight = 1 / Math.max(1, countTargets(batches.flat()));
    let nll = 0;
    this.passes.forEach((pass, index) => {
      const feeds = [...this.laneFeeds(batches[index], weight, random), ...this.optimizer.feeds(step, rate)];
      nll += this.network.graph.run(feeds, [this.nll, pass])[0][0];
    });
    return nll;
  }

  private laneFeeds(batch: readonly Example[], weight: number, random: Random): Feed[] {
    return this.lanes.flatMap((lane, index) => {
      const share = batch.filter((_, row) => row % this.lanes.length === index);
      return lane.feeds(share, weight, random);
    });
  }
}
