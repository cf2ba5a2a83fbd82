import type { Command } from 'commander';
import { corpusCommand } from './corpus.ts';
import { initCommand } from './init.ts';
import { previewCommand } from './preview.ts';

export const textCommands: Command[] = [initCommand, corpusCommand, previewCommand];
