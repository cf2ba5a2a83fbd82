import type { Languages } from '@macaronic/corpus';
import { InvalidArgumentError, Option } from 'commander';

export function languagesOption(description: string): Option {
  return new Option('--languages <source,target>', description).argParser((text): Languages => {
    const [, from, to] = /^\s*([a-z][\w-]*)\s*,\s*([a-z][\w-]*)\s*$/i.exec(text) ?? [];
    if (from && from.toLowerCase() !== to.toLowerCase()) return { from, to };
    throw new InvalidArgumentError('It must be two different language codes, such as en,de.');
  });
}

export function encodingOption(): Option {
  return new Option('--encoding <name>', 'of the text, such as windows-1252 (default: UTF-8)');
}
