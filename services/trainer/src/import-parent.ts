import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { badInput, Family, required, type Architecture, type TrainerService } from '@macaronic/contracts';
import type { StoredTensor } from '@macaronic/formats';
import type { Shape } from '@macaronic/graph';
import type { JobFunction } from '@macaronic/jobs';
import { openTensors, ParentFiles, parentNamesOf, scaleOf, WEIGHT_FILES, type Tensors } from '@macaronic/parents';
import {
  OUTPUT_BIAS,
  OUTPUT_TABLE,
  parameterShapes,
  POSITION_OFFSET,
  putWeights,
  sizeOf,
  TOKEN_TABLE,
  traitsOf,
} from '@macaronic/transformer';
import { inheritRows, translationsOfNewTokens, type Origins } from './inherited-rows.ts';

/** Reads a parent's weights into a model of ours, whose tables have a row for each token of the adapted vocabulary. */
export const importParent: JobFunction<typeof TrainerService.method.importParent> = async (request, context) => {
  const { store } = context;
  const model = required(request.model, 'model');
  const files = new ParentFiles(store, required(request.parent, 'parent'));
  const file = WEIGHT_FILES.find((name) => files.has(name)) ?? WEIGHT_FILES[0];
  const path = join(context.scratch, file);
  await writeFile(path, store.open(files.artifact(file)));
  await using tensors = await openTensors(path, `${files.name}/${file}`);
  const origins = JSON.parse(Buffer.from(await store.read(required(request.origins, 'origins'))).toString()) as Origins;
  const translations = await translationsOfNewTokens(store, model, request.lexicons, origins);

  const size = sizeOf(model);
  const shapes = parameterShapes(size);
  const weights = new Map<string, StoredTensor>();
  for (const [name, shape] of shapes) {
    context.progress({ activity: 'reading', done: weights.size, total: shapes.length, unit: 'tensors' });
    if (name === OUTPUT_BIAS && !tensors.has(name)) {
      weights.set(name, { shape, values: new Float32Array(shape[0]) });
      continue;
    }
    const stored = await readParameter(tensors, name, shape, size.architecture);
    const values = [TOKEN_TABLE, OUTPUT_TABLE, OUTPUT_BIAS].includes(name)
      ? inheritRows(stored, shape.at(1) ?? 1, origins, name === TOKEN_TABLE ? translations : new Map())
      : stored;
    if (values.length !== shape[0] * (shape.at(1) ?? 1) || !values.every(Number.isFinite)) {
      throw badInput(
        `In ${files.name}/${file}, ${name} is damaged or does not fit config.json. Copy the parent again.`,
      );
    }
    const scale = scaleOf(name, size.architecture);
    weights.set(name, { shape, values: scale === 1 ? values : values.map((value) => value * scale) });
  }
  return { ...model, weights: await putWeights(store, weights, model) };
};

async function readParameter(
  tensors: Tensors,
  name: string,
  shape: Shape,
  architecture: Architecture,
): Promise<Float32Array> {
  const isPositions = name.includes('.embed_positions.');
  if (isPositions && traitsOf(architecture).positions === 'sinusoids') return sinusoids(shape, architecture);
  const { values } = await tensors.read(parentNamesOf(name, architecture));
  const [rows, width] = shape;
  return isPositions ? values.subarray(POSITION_OFFSET * width, (POSITION_OFFSET + rows) * width) : values;
}

/** Both families put all sines before all cosines. They differ in the first position and in the longest wave. */
function sinusoids([rows, width]: Shape, { design }: Architecture): Float32Array {
  const half = width / 2;
  const isMarian = design?.family === Family.MARIAN;
  return new Float32Array(rows * width).map((_, at) => {
    const position = Math.floor(at / width) + (isMarian ? 0 : POSITION_OFFSET);
    const angle = position / 10_000 ** ((at % half) / (isMarian ? half : half - 1));
    return at % width < half ? Math.sin(angle) : Math.cos(angle);
  });
}
