// This entry is built apart from the others, so that it loads only the code that translating needs.
import { translateCommand } from './commands/translate.ts';
import { runProgram } from './program.ts';

await runProgram([translateCommand]);
