// Parents of every family, against transformers. `npm run test:peers` runs these.
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { create } from '@bufbuild/protobuf';
import { provideParents } from '@macaronic/client';
import { ModelSchema, TokenizerService, TrainerService } from '@macaronic/contracts';
import { openFile } from '@macaronic/corpus';
import { putText } from '@macaronic/formats';
import { createTestContext } from '@macaronic/jobs/testing';
import { readParentConfig } from '@macaronic/parents';
import { Random } from '@macaronic/random';
import { loadTokenizer, SPECIAL } from '@macaronic/subword';
import { createTranslatingProject, toyPairs, train } from '@macaronic/testing/toy-project';
import { tokenizerStage } from '@macaronic/tokenizer';
import { trainerStage } from '@macaronic/trainer';
import {
  BatchLoss,
  createDecoder,
  createNetwork,
  decoderSide,
  encoderSide,
  framed,
  readWeights,
  restore,
} from '@macaronic/transformer';
import { search } from '@macaronic/translation';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pythonRunner } from './python.fixture.ts';

const FAMILIES = {
  marian: 'MarianMTModel',
  'm2m-100': 'M2M100ForConditionalGeneration',
  nllb: 'M2M100ForConditionalGeneration',
  'mbart-50': 'MBartForConditionalGeneration',
  'mbart-25': 'MBartForConditionalGeneration',
  t5: 'T5ForConditionalGeneration',
  mt5: 'T5ForConditionalGeneration',
};
const NAMES = Object.keys(FAMILIES);
const LENGTH = 14;
const PAIRS = toyPairs(1000, 4);
const TEXT = { source: PAIRS.map(({ aa }) => aa), target: PAIRS.map(({ bb }) => bb) };
const LINES = toyPairs(6, 5).map(({ aa }) => aa);

describe.runIf(process.env.MACARONIC_SLOW_TESTS)('parents', { timeout: 1_200_000 }, () => {
  const project = createTranslatingProject();
  const { macaronic, path } = project;
  let python;
  let context;
  let expected;
  beforeAll(async () => {
    python = await pythonRunner();
    context = await createTestContext();
    python('make-parents.py', [path()], TEXT);
    const answers = python(
      'run-parents.py',
      [],
      NAMES.map((name) => ({ folder: path(name), lines: LINES, length: LENGTH })),
    );
    expected = Object.fromEntries(NAMES.map((name, at) => [name, answers[at]]));
  }, 1_800_000);
  afterAll(async () => {
    project.remove();
    await context?.[Symbol.asyncDispose]();
  });

  const filesOf = async (parent) => {
    const recipe = { languages: ['en', 'de'], data: {}, parent };
    const { files } = await provideParents(recipe, { folder: path(), memory: 0, say: () => {} });
    return new Map([...files].map(([name, file]) => [name.split('/').at(-1), file]));
  };

  /** Runs the two jobs that make a model of a parent, and adds no sub-word. */
  async function imported(name, text) {
    const { store } = context;
    const run = (stage, job, request) =>
      stage.find((own) => own.job === job).compute(create(job.input, request), context);
    const found = await filesOf(name);
    const files = await Promise.all(
      [...found].map(async ([own, file]) => ({ name: own, content: await store.put(openFile(file)) })),
    );
    const parent = { name, files };
    const texts = await Promise.all([text.source, text.target].map((lines) => putText(store, lines)));
    const preparation = [{ language: 'en' }, { language: 'de' }];
    const request = { parent, vocabulary: { texts, size: 40_000, preparation } };
    const { vocabulary, origins } = await run(tokenizerStage, TokenizerService.method.adaptVocabulary, request);
    const { architecture } = readParentConfig(readFileSync(found.get('config.json'), 'utf8'), name);
    const model = { architecture, vocabulary, languages: ['en', 'de'] };
    return create(ModelSchema, await run(trainerStage, TrainerService.method.importParent, { parent, model, origins }));
  }

  async function expectSame(model, lines, answers) {
    const tokenizer = await loadTokenizer(context.store, model.vocabulary);
    const idOf = (token) => tokenizer.idOf(token.replaceAll('▁', ' '));
    using network = createNetwork(model, 0);
    const decoder = createDecoder(network);
    const loss = new BatchLoss(network, { dropout: 0, labelSmoothing: 0, softmaxSamples: 0 });
    restore(network.parameters, await readWeights(context.store, model));
    const sources = lines.map((line) => tokenizer.encodeAs('en', line));
    const greedy = await search(decoder, sources, { language: 1, beam: 1, positions: LENGTH, maxLength: () => LENGTH });

    for (const [line, { source, steps }] of answers.entries()) {
      const written = steps.map(([[best]]) => idOf(best));
      const target = written.filter((id) => id !== SPECIAL.end);
      const example = { encoder: encoderSide(sources[line]), decoder: decoderSide(target, 1, 0, written.length) };
      expect(framed(example, model.vocabulary.frames).encoder.ids).toEqual(source.map(idOf));
      expect(greedy[line].tokens).toEqual(target);

      // A softmax over another vocabulary shifts all the logits of a step alike.
      await decoder.start([sources[line]], 1, { longest: sources[line].length, maxLength: LENGTH, width: 1 });
      for (const [step, logits] of steps.entries()) {
        const { tokens, logProbabilities } = await decoder.step(
          Int32Array.of(written[step - 1] ?? SPECIAL.start),
          Int32Array.of(0),
          tokenizer.size,
        );
        const ours = new Map(Array.from(tokens, (id, rank) => [id, logProbabilities[rank]]));
        const gaps = logits
          .filter(([token]) => idOf(token) !== undefined)
          .map(([token, logit]) => ours.get(idOf(token)) - logit);
        expect(gaps.length).toBeGreaterThan(30);
        expect(Math.max(...gaps) - Math.min(...gaps)).toBeLessThan(2e-3);
      }

      // Training's pass prefers each step's best token to its second by as much.
      const last = steps.at(-1).filter(([token]) => idOf(token) !== undefined);
      const [best, second] = last.slice(0, 2).map(([token]) => {
        const targets = example.decoder.targets.with(-1, idOf(token));
        return network.graph.run(
          loss.feeds([{ ...example, decoder: { ...example.decoder, targets } }], 1, new Random()),
          [loss.nll],
        )[0][0];
      });
      expect(second - best).toBeCloseTo(last[0][1] - last[1][1], 2);
    }
  }

  test.each(NAMES)('a random %s gives the tokens, logits and greedy translations of transformers', async (name) => {
    await expectSame(await imported(name, TEXT), LINES, expected[name]);
  });

  test.each([
    ['mbart-50', 'sentencepiece.bpe.model'],
    ['t5', 'spiece.model'],
  ])('%s gives the same from %s alone', async (name) => {
    cpSync(path(name), path(`${name}-bare`), { recursive: true });
    rmSync(path(`${name}-bare/tokenizer.json`));
    await expectSame(await imported(`${name}-bare`, TEXT), LINES, expected[name]);
  });

  test.each(['google-t5/t5-small', 'google/flan-t5-small'])('so does %s, from the hub', async (name) => {
    const lines = [
      'translate English to German: The house is small, but its garden has 12 apple trees.',
      'translate English to German: "Why?" she asked (and nobody knew).',
    ];
    const folder = path(name);
    mkdirSync(folder + '-copy', { recursive: true });
    for (const [own, file] of await filesOf(name)) copyFileSync(file, `${folder}-copy/${own}`);
    const [answers] = python('run-parents.py', [], [{ folder: `${folder}-copy`, lines, length: LENGTH }]);
    await expectSame(
      await imported(name, { source: lines, target: ['Äpfel, Bäume, Größe, „über“ schön'] }),
      lines,
      answers,
    );
  });

  test('transformers loads the export of each fine-tuned family, and translates as we do in both directions', async () => {
    const systems = Object.fromEntries(NAMES.map((name) => [name, { parent: name }]));
    const finetune = {
      steps: 150,
      batchTokens: 256,
      optimizer: 'muon',
      learningRate: 0.03,
      validateEvery: 150,
      dropout: 0,
    };
    const recipe = `${readFileSync(path('recipe.yaml'), 'utf8')}directions: both\ncompare: ${JSON.stringify(systems)}\n`;
    writeFileSync(path('recipe.yaml'), recipe);
    await train(project, 'out', [`finetune=${JSON.stringify(finetune)}`]);
    const cases = [];
    for (const [at, name] of NAMES.entries()) {
      const [from, to] = at % 2 === 0 ? ['aa', 'bb'] : ['bb', 'aa'];
      const model = `out/systems/${name}/model`;
      const lines = toyPairs(30, 6).map((pair) => pair[from]);
      expect(await macaronic(['export', model, '--to', to, '--out', `${name}-export`])).toMatchObject({ status: 0 });
      const options = ['--to', to, '--beam', '1', '--precision', 'float32'];
      const { stdout } = await macaronic(['translate', model, ...options], { input: lines.join('\n') });
      cases.push({ name, lines, ours: stdout.trimEnd().split('\n') });
    }
    for (const { name, lines, ours } of cases) {
      const theirs = python('run-transformers.py', [path(`${name}-export`), '1'], lines);
      expect.soft(theirs, name).toMatchObject({ model: FAMILIES[name], unmatchedWeights: [] });
      // Our translations have no runs of spaces.
      const folded = theirs.translations.map((line) => line.replace(/ +/g, ' ').trim());
      const differing = ours.flatMap((line, at) => (line === folded[at] ? [] : `${line} / ${folded[at]}`));
      expect.soft(ours.length - differing.length, `${name}: ${differing.join('; ')}`).toBeGreaterThanOrEqual(29);
      // A model that ignored its source would agree even if its encoder were exported wrongly.
      expect.soft(new Set(ours).size, name).toBeGreaterThan(1);
    }
  });
});
