import type { Preview, Projection, Scores, TrainResult } from '@macaronic/contracts';
import type { SetName } from '@macaronic/report';
import type { MeasuredLexicon } from './coverage.ts';
import type { Translated } from './evaluate.ts';
import { MAIN_SYSTEM } from '@macaronic/recipe';
import type { System } from './system.ts';

/** A compared system of this name is what the others are tested against; without one, the main system is. */
const BASELINE = 'baseline';

/** What a run has made of one system. It is filled in as the run goes, so that a failed run can show it too. */
export class Outcome {
  lexicons: MeasuredLexicon[] = [];
  projection?: Projection;
  /** By objective. */
  previews = new Map<string, Preview>();
  /** One for each phase. */
  pretrained: TrainResult[] = [];
  finetuned?: TrainResult;
  readonly sets: (Translated & { scores: Scores })[] = [];
  readonly untranslated = new Map<SetName, Scores>();

  constructor(readonly system: System) {}

  /** Where its files go in the output folder. */
  get folder(): string {
    return this.system.name === MAIN_SYSTEM ? '' : `systems/${this.system.name}/`;
  }
}

export function baselineOf(outcomes: readonly Outcome[]): Outcome {
  return outcomes.find(({ system }) => system.name === BASELINE) ?? outcomes[0];
}
