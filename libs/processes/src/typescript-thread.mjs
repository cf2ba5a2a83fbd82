// Tests and benchmarks run the source, and `--import tsx` does not reach a worker thread. The build never uses this.
import { pathToFileURL } from 'node:url';
import { register } from 'tsx/esm/api';

register();
await import(pathToFileURL(process.argv[2]).href);
