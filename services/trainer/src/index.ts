import { TrainerService } from '@macaronic/contracts';
import { handle, type Stage } from '@macaronic/jobs';
import { importParent } from './import-parent.ts';
import { train } from './train.ts';

/** The trainer pre-trains and fine-tunes models. */
export const trainerStage: Stage = [
  handle(TrainerService.method.train, train),
  handle(TrainerService.method.importParent, importParent),
];
