import { EmbedderService } from '@macaronic/contracts';
import { handle, type Stage } from '@macaronic/jobs';
import { embed } from './embed.ts';

export const embedderStage: Stage = [handle(EmbedderService.method.embed, embed)];
