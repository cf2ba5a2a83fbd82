import type { ArtifactStore } from '@macaronic/artifacts';
import { required, type Model, type Text, type Validation } from '@macaronic/contracts';
import { readExampleShard, readManifest, readText, type Example } from '@macaronic/formats';
import { corpusBleu } from '@macaronic/metrics';
import { Random } from '@macaronic/random';
import { loadTokenizer } from '@macaronic/subword';
import {
  batchByLength,
  BatchLoss,
  CachedDecoder,
  countTargets,
  exampleLength,
  tokenizerOf,
  translateLines,
  type Network,
} from '@macaronic/transformer';

const BATCH_TOKENS = 2048;

/** Measures the network's current weights. */
export type Validator = () => { perplexity?: number; bleu?: number };

/** Adds what validation needs to the network's graph, so it comes before the graph's first run. */
export async function createValidator(
  store: ArtifactStore,
  network: Network,
  model: Model,
  validation?: Validation,
): Promise<Validator> {
  if (!validation) return () => ({});
  const { entries } = await readManifest(
    store,
    required(validation.examples, 'validation examples'),
    tokenizerOf(model),
  );
  const examples = (await Promise.all(entries.map((entry) => readExampleShard(store, entry)))).flat();
  const perplexity = examples.length > 0 ? perplexityOn(network, examples) : undefined;
  const bleu = validation.text && (await bleuOn(store, network, model, validation));
  return () => ({ perplexity: perplexity?.(), bleu: bleu?.() });
}

function perplexityOn(network: Network, examples: Example[]): () => number {
  const plain = new BatchLoss(network, { dropout: 0, labelSmoothing: 0, softmaxSamples: 0 });
  const weight = 1 / countTargets(examples);
  const batches = batchByLength(examples, exampleLength, BATCH_TOKENS);
  const surprise = (batch: Example[]): number =>
    network.graph.run(plain.feeds(batch, weight, new Random()), [plain.surprise])[0][0];
  return () => Math.exp(batches.reduce((sum, batch) => sum + surprise(batch), 0));
}

async function bleuOn(
  store: ArtifactStore,
  network: Network,
  model: Model,
  { text, scoring }: Validation,
): Promise<() => number> {
  const linesOf = async (side: Text | undefined): Promise<string[]> => {
    const lines: string[] = [];
    for await (const line of readText(store, required(side, 'validation text'))) lines.push(line);
    return lines;
  };
  const [sources, references] = await Promise.all([text?.source, text?.target].map(linesOf));
  const tokenizer = await loadTokenizer(store, required(model.vocabulary, 'vocabulary'));
  const decoder = new CachedDecoder(network);
  const language = model.languages.indexOf(required(model.directions[0], 'direction').to);
  const greedy = { language, beam: 1, positions: network.architecture.positions };
  return () =>
    corpusBleu(translateLines(decoder, tokenizer, sources, greedy).lines, [references], required(scoring, 'scoring'));
}
