// A model keeps what it knew by training on its old text beside the corrections.
import { byLanguage, type Direction, type Model } from '@macaronic/contracts';
import { putText, type KeptText } from '@macaronic/formats';
import type { Settings } from '@macaronic/recipe';
import type { SystemRunner } from '../runner.ts';
import type { Pairs } from '../steps/corpus.ts';
import { translateText } from '../steps/translate.ts';

/** Without text to rehearse, training on corrections would ruin a model. */
export function canRehearse({ train, monolingual }: Pick<KeptText, 'train' | 'monolingual'>): boolean {
  return train.length > 0 || Object.values(monolingual).some(({ length }) => length > 0);
}

/** Pairs each language's untranslated sentences with what the model makes of them now, if it translates from there. */
export async function translateForRehearsal(
  runner: SystemRunner,
  settings: Pick<Settings, 'engine' | 'precision'>,
  model: Model,
  directions: readonly Direction[],
  monolingual: KeptText['monolingual'],
): Promise<Pairs[]> {
  const parts: Pairs[] = [];
  for (const direction of directions.filter(({ from }) => monolingual[from]?.length > 0)) {
    const text = await putText(runner.store, monolingual[direction.from]);
    const request = { model, text, to: direction.to, beam: 1 };
    parts.push(
      byLanguage(
        direction,
        text,
        await translateText(runner, settings, `translate ${direction.from} to rehearse`, request),
      ),
    );
  }
  return parts;
}
