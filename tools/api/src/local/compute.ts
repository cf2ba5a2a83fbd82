import { serveCompute } from '@macaronic/jobs';
import { STAGES } from '../stages.ts';

serveCompute(Object.values(STAGES));
