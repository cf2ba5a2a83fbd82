import type { Command } from 'commander';
import { previewCommand } from './preview.ts';

export const textCommands: Command[] = [previewCommand];
