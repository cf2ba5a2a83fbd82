import { ENGINE_KINDS, required, TranslatorService, type Model, type Text } from '@macaronic/contracts';
import { PRECISIONS, type Settings } from '@macaronic/recipe';
import { SET_NAMES } from '@macaronic/report';
import type { SystemRunner } from '../runner.ts';
import { warnAbout, type TestSet } from './test-sets.ts';

export interface TranslatedSet extends TestSet {
  readonly translations: Text;
  /** These count the source's placeholders, and those of them that the translations hold unchanged. */
  readonly placeholders: { total: number; intact: number };
  /** This says how many lines got each flag. */
  readonly flagged: Record<string, number>;
}

/** Translates the source side of a test set. */
export async function translateSet(
  runner: SystemRunner,
  { translate, engine, precision }: Pick<Settings, 'translate' | 'engine' | 'precision'>,
  model: Model,
  testSet: TestSet,
): Promise<TranslatedSet> {
  const result = await runner.run(`translate ${SET_NAMES[testSet.name]}`, TranslatorService.method.translate, {
    model,
    text: testSet.source,
    to: testSet.direction.to,
    beam: translate.beam,
    engine: ENGINE_KINDS[engine],
    precision: PRECISIONS[precision],
  });
  warnAbout(runner, testSet, result.warnings);
  return {
    ...testSet,
    translations: required(result.translations, 'translations'),
    placeholders: { total: result.placeholders, intact: result.intact },
    flagged: result.flagged,
  };
}
