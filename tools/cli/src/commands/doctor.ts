import { describeMachine } from '@macaronic/api';
import { Command } from 'commander';
import { display } from '../print/progress.ts';
import { table } from '../print/table.ts';

export const doctorCommand = new Command('doctor')
  .description('Set up the runtime if need be, try it, and report what training will use.')
  .addHelpText('after', '\nExample:\n  macaronic doctor')
  .action(async () => console.log(table(Object.entries(await describeMachine(display.say)))));
