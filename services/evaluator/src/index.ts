import { EvaluatorService } from '@macaronic/contracts';
import { handle, type Stage } from '@macaronic/jobs';
import { score } from './score.ts';

export const evaluatorStage: Stage = [handle(EvaluatorService.method.score, score)];
