// The keys `languages` and `directions` say what is translated into what.
import { forwardOf, reverse, type Direction } from '@macaronic/contracts';
import { z } from 'zod';

const language = z.string().regex(/^[A-Za-z][\w-]*$/, 'must be a language code such as "en" or "pt-BR"');

export const languagesSchema = z
  .tuple([language, language])
  .describe('The code of the source language, then the code of the target language.');

export const directionsSchema = z
  .enum(['forward', 'both'])
  .describe(
    'With `both`, the model also learns to translate from the target language. It is the default where monolingual text is back-translated as the model trains.',
  );

/** Lists the directions that the final model learns. The first is the one that checkpoints are chosen by. */
export function directionsOf(settings: { languages: string[]; directions: 'forward' | 'both' }): Direction[] {
  const forward = forwardOf(settings.languages);
  return settings.directions === 'both' ? [forward, reverse(forward)] : [forward];
}

export function checkLanguages({ languages: [from, to] }: { languages: string[] }): string | undefined {
  return from.toLowerCase() === to.toLowerCase() ? 'the two languages must differ.' : undefined;
}
