import { SwitcherService } from '@macaronic/contracts';
import { handle, type Stage } from '@macaronic/jobs';
import { makePretrainingShard, preview } from './pretraining.ts';
import { makeTranslationExamples } from './translation.ts';

export const switcherStage: Stage = [
  handle(SwitcherService.method.makePretrainingShard, makePretrainingShard),
  handle(SwitcherService.method.makeTranslationExamples, makeTranslationExamples),
  handle(SwitcherService.method.preview, preview),
];
