import { AlignerService } from '@macaronic/contracts';
import { handle, type Stage } from '@macaronic/jobs';
import { align } from './align.ts';
import { extractLexicon } from './extract-lexicon.ts';
import { extractPhrases } from './extract-phrases.ts';
import { importLinks } from './import-links.ts';
import { indexPhrases } from './index-phrases.ts';

export { growDiagFinalAnd } from './symmetrise.ts';

export const alignerStage: Stage = [
  handle(AlignerService.method.align, align),
  handle(AlignerService.method.importLinks, importLinks),
  handle(AlignerService.method.extractPhrases, extractPhrases),
  handle(AlignerService.method.indexPhrases, indexPhrases),
  handle(AlignerService.method.extractLexicon, extractLexicon),
];
