import { lstat, mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { badInput } from '@macaronic/contracts';
import { planData, reasonOf, recipeText, type Languages } from '@macaronic/corpus';
import { Command } from 'commander';
import { display } from '../progress.ts';
import { encodingOption, languagesOption } from './text-options.ts';

interface InitOptions {
  readonly out: string;
  readonly languages?: Languages;
  readonly encoding?: string;
}

export const initCommand: Command = new Command('init')
  .description('look at your files, and write a recipe to start from')
  .argument('<files...>', 'monolingual, line-aligned and bilingual files')
  .option('--out <file>', 'where to write the recipe; it must not exist', 'recipe.yaml')
  .addOption(languagesOption('the two languages (default: from the files)'))
  .addOption(encodingOption())
  .addHelpText('after', '\nExample:\n  macaronic init data/* --languages en,de')
  .action(async (paths: string[], { out, ...options }: InitOptions) => {
    const refuse = (reason: string): never => {
      throw badInput(`Cannot write ${out}: ${reason}. Choose another --out.`);
    };
    if (await lstat(out).catch(() => undefined)) refuse('it exists, and init never overwrites');
    const plan = await planData(paths, options);
    await mkdir(dirname(out), { recursive: true })
      .then(() => writeFile(out, recipeText(plan, dirname(out), options.encoding), { flag: 'wx' }))
      .catch((error: unknown) => refuse(reasonOf(error)));
    for (const { part, paths, size } of plan.sets) display.say(`${part}: ${paths.join(' and ')} (${size})`);
    plan.notes.forEach(display.say);
    display.say(
      `Wrote ${out}, from ${plan.languages.from} to ${plan.languages.to}. Check it, then: macaronic run ${out}`,
    );
  });
