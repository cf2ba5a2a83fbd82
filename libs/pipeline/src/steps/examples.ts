import {
  SwitcherService,
  type ByLanguage,
  type ExampleShard,
  type Material,
  type Preview,
  type Shards,
} from '@macaronic/contracts';
import { mixOf, phasesOf, type Phase, type Settings } from '@macaronic/recipe';
import type { SystemRunner } from '../runner.ts';
import { joinShards, makeShards, selectInputs, type ObjectiveInputs, type SwitchSettings } from './switch.ts';
import type { Dataset } from './train.ts';

const jobs = SwitcherService.method;

type ExampleSettings = SwitchSettings & Pick<Settings, 'pretrain'>;

/** One phase of pre-training trains and validates on these. */
export interface PhaseExamples {
  readonly phase: Phase;
  /** There is one dataset for each of the phase's objectives. */
  readonly datasets: Dataset[];
  readonly valid?: Shards;
}

/** Switches as much text as each phase of pre-training will read, and the validation set for each. */
export async function makePretrainingExamples(
  runner: SystemRunner,
  settings: ExampleSettings,
  inputs: ObjectiveInputs,
): Promise<PhaseExamples[]> {
  const { vocabulary, valid: pairs } = inputs.encoded;
  const examples: PhaseExamples[] = [];
  for (const phase of phasesOf(settings.pretrain)) {
    const objectives = objectivesOf(settings, inputs, phase);
    const datasets = await Promise.all(
      objectives.map(async ({ material, share }) => ({
        examples: await makeShards(runner, material, phase, share),
        share,
      })),
    );
    const validShards =
      pairs && (await Promise.all(objectives.map(({ material }) => switchPairs(runner, settings, material, pairs))));
    examples.push({ phase, datasets, valid: validShards && (await joinShards(runner, validShards, vocabulary)) });
  }
  return examples;
}

/** Spells out `count` examples of each pre-training objective, under the objective's name. */
export async function previewExamples(
  runner: SystemRunner,
  settings: ExampleSettings,
  inputs: ObjectiveInputs,
  count: number,
): Promise<Map<string, Preview>> {
  const previews = new Map<string, Preview>();
  for (const { material } of phasesOf(settings.pretrain).flatMap((phase) => objectivesOf(settings, inputs, phase))) {
    const step = `switch examples of ${material.objective}`;
    previews.set(material.objective, await runner.run(step, jobs.preview, { material, examples: count }));
  }
  return previews;
}

function objectivesOf(
  settings: SwitchSettings,
  inputs: ObjectiveInputs,
  phase: Phase,
): { material: Material; share: number }[] {
  return mixOf(phase.objective).map(({ name, needs, variants, share }) => {
    const objective = variants ? `${name}-${phase.variant}` : name;
    return { material: selectInputs(settings, inputs, { objective, needs }, phase), share };
  });
}

/** Applies an objective to the validation pairs, which stand in for both its monolingual text and its pairs. */
function switchPairs(
  runner: SystemRunner,
  { languages }: SwitchSettings,
  material: Material,
  valid: ByLanguage<Shards>,
): Promise<ExampleShard> {
  const texts = languages.map((language) => valid[language]);
  const [source, target] = texts;
  return runner.run(`switch the validation set for ${material.objective}`, jobs.makeShard, {
    material: { ...material, texts, pairs: material.pairs && { ...material.pairs, source, target } },
  });
}
