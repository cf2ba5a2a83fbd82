import { probeStage } from '../probe.fixture.ts';
import { serveCompute } from './serve.ts';

serveCompute([probeStage]);
