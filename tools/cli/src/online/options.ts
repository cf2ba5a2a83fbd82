import { PRECISIONS } from '@macaronic/recipe';
import { Option } from 'commander';

export function precisionOption(): Option {
  return new Option('--precision <type>', 'of matrix products (default: the faster here)').choices(
    Object.keys(PRECISIONS),
  );
}
