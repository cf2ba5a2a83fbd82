import { TranslatorService } from '@macaronic/contracts';
import { handle, type Stage } from '@macaronic/jobs';
import { translate } from './translate.ts';

export { Batcher } from './batcher.ts';
export { readModelMemory } from './memories.ts';
export { findModelFolder, readModelFolder } from './model-folder.ts';
export { TranslatorProcess } from './process/translator-process.ts';
export { toJsonLine, toResponse } from './response.ts';
export { checkOptions, Translator, type TextTranslation, type TranslateOptions } from './translator.ts';
export { notesOn, TranslationWatch } from './watch.ts';

export const translatorStage: Stage = [handle(TranslatorService.method.translate, translate)];
