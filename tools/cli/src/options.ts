import { PRECISIONS } from '@macaronic/recipe';
import { InvalidArgumentError, Option } from 'commander';

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

export function precisionOption(): Option {
  return new Option('--precision <type>', 'of matrix products (default: the faster here)').choices(
    Object.keys(PRECISIONS),
  );
}

export function setOption(): Option {
  return new Option('--set <key=value>', 'override a key of the recipe; may be repeated')
    .argParser((setting: string, earlier: string[]) => [...earlier, setting])
    .default([], 'none');
}
