import { loadDemo, runLocally } from '@macaronic/api';
import { Command } from 'commander';
import { setOption } from '../options.ts';
import { display } from '../print/progress.ts';
import { printSummary } from '../print/summary.ts';
import { computing } from '../print/terminal.ts';

export const demoCommand = new Command('demo')
  .description("Build an English-German translator from LibreOffice's text, with CSP and without.")
  .option('--out <dir>', 'Write the output to this folder. The text and the recipe go to its data/.', 'macaronic-demo')
  .addOption(setOption())
  .addHelpText('after', '\nExample:\n  macaronic demo --set pretrain.steps=3000')
  .action(async ({ out, set }: { out: string; set: string[] }) => {
    const loaded = await loadDemo(out, set, display.say);
    await computing((caller) => runLocally(loaded, out, caller));
    await printSummary(out);
  });
