import type { Command } from 'commander';
import { alignCommand } from './align.ts';
import { embedCommand } from './embed.ts';
import { lexiconCommand } from './lexicon.ts';

export const lexicalCommands: Command[] = [embedCommand, lexiconCommand, alignCommand];
