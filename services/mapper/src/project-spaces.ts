import type { MapperService } from '@macaronic/contracts';
import type { JobFunction } from '@macaronic/jobs';
import { Random } from '@macaronic/random';
import { dot, pickRows, rowOf, sliceRows, unitRows, type Matrix } from './matrix.ts';
import { readSpaces } from './stored-spaces.ts';

const WORDS = 120;
const CANDIDATES = 4000;
const ITERATIONS = 100;

export const projectSpaces: JobFunction<typeof MapperService.method.projectSpaces> = async (request, { store }) => {
  const { tokens, spaces } = await readSpaces(store, request);
  const sourceRows = tokens.source.flatMap((token, row) => (/\p{L}{3}|\p{Ideographic}/u.test(token) ? [row] : []));
  const source = unitRows(pickRows(spaces.source, sourceRows.slice(0, WORDS)));
  const candidates = unitRows(sliceRows(spaces.target, 0, CANDIDATES));
  const nearest = rowsOf(source).map((vector) => {
    const cosines = rowsOf(candidates).map((candidate) => dot(vector, candidate));
    return cosines.indexOf(Math.max(...cosines));
  });
  const points = onPrincipalPlane([...rowsOf(source), ...nearest.map((row) => rowOf(candidates, row))]);
  return {
    source: nearest.map((_, word) => ({ token: tokens.source[sourceRows[word]].trim(), ...points[word] })),
    target: nearest.map((row, word) => ({ token: tokens.target[row].trim(), ...points[nearest.length + word] })),
  };
};

function rowsOf(matrix: Matrix): Float32Array[] {
  return Array.from({ length: matrix.rows }, (_, row) => rowOf(matrix, row));
}

/** Gives the first two principal components, by power iteration. */
export function onPrincipalPlane(vectors: readonly Float32Array[]): { x: number; y: number }[] {
  if (vectors.length === 0) return [];
  const weightedSum = (rows: readonly Float32Array[], weights: number[]): Float32Array => {
    const sum = new Float32Array(rows[0].length);
    rows.forEach((row, index) => row.forEach((value, column) => (sum[column] += weights[index] * value)));
    return sum;
  };
  const mean = weightedSum(vectors, Array<number>(vectors.length).fill(1 / vectors.length));
  let rest = vectors.map((vector) => weightedSum([vector, mean], [1, -1]));
  const random = new Random(1);
  const [xs, ys] = [0, 1].map(() => {
    let axis: Float32Array = mean.map(() => random.normal());
    const along = (): number[] => rest.map((vector) => dot(vector, axis));
    for (let iteration = 0; iteration < ITERATIONS; iteration++) {
      axis = unitRows({ rows: 1, columns: axis.length, values: weightedSum(rest, along()) }).values;
    }
    const coordinates = along();
    rest = rest.map((vector, index) => weightedSum([vector, axis], [1, -coordinates[index]]));
    return coordinates;
  });
  return xs.map((x, index) => ({ x, y: ys[index] }));
}
