// `doctor` starts this with the runtime's environment, which its own process lacks.
import { describeDevice, Graph, ops } from '@macaronic/graph';

using graph = new Graph();
const one = graph.constant(Float32Array.of(1), [1, 1]);
graph.run([], [ops.matMul(one, one)]);
process.stdout.write(JSON.stringify(describeDevice()));
