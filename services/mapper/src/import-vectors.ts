import { badInput, required, type MapperService } from '@macaronic/contracts';
import { putVectors } from '@macaronic/formats';
import { readVectorFile } from '@macaronic/corpus';
import type { JobFunction } from '@macaronic/jobs';

export const importVectors: JobFunction<typeof MapperService.method.importVectors> = async (
  { file, maxWords },
  { store },
) => {
  if (maxWords < 1) throw badInput('The request has no max_words.');
  const { name, content } = required(file, 'file');
  const vectors = await readVectorFile(store.open(required(content, 'content')), name, maxWords);
  return { vectors: await putVectors(store, vectors), warnings: vectors.warnings };
};
