import { TrainerService } from '@macaronic/contracts';
import { handle, type Stage } from '@macaronic/jobs';
import { train } from './train.ts';

export const trainerStage: Stage = [handle(TrainerService.method.train, train)];
