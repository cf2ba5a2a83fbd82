import type { Recipe } from './schema.ts';
import { alignmentFiles } from './sections/alignment.ts';
import { codeSwitchedFiles } from './sections/code-switched.ts';
import { dataFiles } from './sections/data.ts';
import { finetuneFiles, trainedOnFile } from './sections/finetune.ts';
import { lexiconFiles } from './sections/lexicon.ts';
import { systemsOf } from './systems.ts';

/** Maps every path in the recipe to a key that names it. */
export function filesOf(recipe: Recipe): Map<string, string> {
  return new Map(
    systemsOf(recipe).flatMap(([, system]) => [
      ...dataFiles(system.data),
      ...lexiconFiles(system.lexicon),
      ...alignmentFiles(system.alignment),
      ...finetuneFiles(system.finetune),
      ...codeSwitchedFiles(system.codeSwitched),
    ]),
  );
}

/** Lists the files that a run reads if they are there. */
export function optionalFilesOf(recipe: Recipe): string[] {
  return systemsOf(recipe).flatMap(([, { finetune }]) => (finetune?.from ? [trainedOnFile(finetune.from)] : []));
}

/** Lists the files of text that a model learns from. */
export function trainingFilesOf({ monolingual, parallel, related }: Recipe['data']): string[] {
  return dataFiles({ monolingual, parallel, related }).map(([path]) => path);
}
