import { MapperService } from '@macaronic/contracts';
import { handle, type Stage } from '@macaronic/jobs';
import { induceLexicon } from './induce-lexicon.ts';
import { mapSpaces } from './map-spaces.ts';

export { countHits } from './precision.ts';

export const mapperStage: Stage = [
  handle(MapperService.method.mapSpaces, mapSpaces),
  handle(MapperService.method.induceLexicon, induceLexicon),
];
