export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  /** [rows, columns] */
  readonly values: Float32Array;
}

export function zeros(rows: number, columns: number): Matrix {
  return { rows, columns, values: new Float32Array(rows * columns) };
}

export function rowOf({ columns, values }: Matrix, row: number): Float32Array {
  return values.subarray(row * columns, (row + 1) * columns);
}

/** A view of `count` rows, or of as many as there are. */
export function sliceRows({ rows, columns, values }: Matrix, start: number, count: number): Matrix {
  const end = Math.min(rows, start + count);
  return { rows: end - start, columns, values: values.subarray(start * columns, end * columns) };
}

export function pickRows(matrix: Matrix, rows: ArrayLike<number>): Matrix {
  const picked = zeros(rows.length, matrix.columns);
  for (let index = 0; index < rows.length; index++)
    picked.values.set(rowOf(matrix, rows[index]), index * matrix.columns);
  return picked;
}

export function scaleColumns(matrix: Matrix, factors: Float32Array): Matrix {
  return { ...matrix, values: matrix.values.map((value, index) => value * factors[index % matrix.columns]) };
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

/** A row of zeros stays as it is. */
export function unitRows(matrix: Matrix): Matrix {
  const result = { ...matrix, values: matrix.values.slice() };
  for (let index = 0; index < matrix.rows; index++) {
    const row = rowOf(result, index);
    const length = Math.sqrt(dot(row, row)) || 1;
    for (let column = 0; column < row.length; column++) row[column] /= length;
  }
  return result;
}

/**
 * Scales the rows to unit length, centres them, and scales them again. The centre is the mean of the first
 * `centredRows`.
 */
export function normalise(matrix: Matrix, centredRows = matrix.rows): Matrix {
  const { rows, columns, values } = unitRows(matrix);
  const count = Math.min(rows, centredRows);
  const mean = new Float64Array(columns);
  for (let index = 0; index < count * columns; index++) mean[index % columns] += values[index] / count;
  for (let index = 0; index < values.length; index++) values[index] -= mean[index % columns];
  return unitRows({ rows, columns, values });
}
