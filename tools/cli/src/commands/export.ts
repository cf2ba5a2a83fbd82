import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { create } from '@bufbuild/protobuf';
import { badInput, RunResultSchema } from '@macaronic/contracts';
import { directionTo, MODEL_FILES } from '@macaronic/formats';
import { DEFAULT_BEAM } from '@macaronic/recipe';
import { EXPORT_MARK, exportModel } from '@macaronic/trainer/export';
import { readModelFolder } from '@macaronic/translator';
import { Command } from 'commander';
import { display } from '../progress.ts';
import { checkOutputFolder, writeOutputFolder } from '../runs/output-folder.ts';

export const exportCommand: Command = new Command('export')
  .description('write one direction of a model as a Hugging Face folder, which transformers loads with no custom code')
  .argument('<model>', "a run's model folder")
  .option('--to <language>', "the language that the export writes (default: the recipe's target language)")
  .requiredOption('--out <dir>', 'the folder to write')
  .addHelpText('after', '\nExample:\n  macaronic export macaronic-demo/model --to de --out en-de-hf')
  .action(async (folder: string, { to, out }: { to?: string; out: string }) => {
    const { model, store } = await readModelFolder(folder);
    const direction = directionTo(model, to);
    await checkOutputFolder(out);
    await checkReplaceable(out);
    const exported = await exportModel(store, model, direction, DEFAULT_BEAM);
    const files = await Promise.all(
      Object.entries(exported.files).map(async ([path, bytes]) => ({ path, content: await store.put(bytes) })),
    );
    await writeOutputFolder(out, create(RunResultSchema, { files }), (artifact) => store.open(artifact));
    exported.warnings.forEach(display.warn);
    console.log(`Wrote the ${direction.from} to ${direction.to} model to ${out}.`);
  });

/** An export's files have the names of a model's own, and of any other Hugging Face model's. */
async function checkReplaceable(out: string): Promise<void> {
  const config = await readFile(join(out, MODEL_FILES.config), 'utf8').catch(() => undefined);
  if (config === undefined || config.includes(`"${EXPORT_MARK}"`)) return;
  throw badInput(
    `${out} holds a model that is not an earlier export, and would lose it. Name another folder with --out.`,
  );
}
