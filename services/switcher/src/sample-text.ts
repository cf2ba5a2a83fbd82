import { badInput, required, type SwitcherService, type Text } from '@macaronic/contracts';
import { putText, readText } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { Random } from '@macaronic/random';

/** Draws sentences from a text without replacement, and stores them in order, in parts. */
export const sampleText: JobFunction<typeof SwitcherService.method.sampleText> = async (request, { store }) => {
  const text = required(request.text, 'text');
  if (request.partSentences === 0) throw badInput('A part must hold at least one sentence.');
  const random = new Random(request.seed);
  const parts: Text[] = [];
  let wanted = request.sentences;
  let left = text.sentences;
  let part: string[] = [];
  // Selection sampling (Knuth's algorithm S): one pass, and exactly as many as wanted.
  for await (const line of readText(store, text)) {
    const chosen = random.below(left) < wanted;
    left--;
    if (!chosen) continue;
    wanted--;
    part.push(line);
    if (part.length < request.partSentences) continue;
    parts.push(await putText(store, part));
    part = [];
  }
  if (part.length > 0) parts.push(await putText(store, part));
  return { parts };
};
