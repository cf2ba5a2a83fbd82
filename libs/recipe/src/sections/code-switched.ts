// The section `codeSwitched` asks for the CSP paper's two tests on code-switched input.
import { z } from 'zod';
import { filesUnder, path, section, type NamedFile } from '../keys.ts';
import type { Data } from './data.ts';

export const codeSwitchedSchema = section({
  a: z
    .union([z.boolean(), path])
    .describe(
      'Whether to also score on sources in which some phrases are already translated. `true` takes aligned phrases, and a path takes those of a dictionary.',
    ),
  b: z
    .boolean()
    .describe('Whether to also score on sources in which some words are switched to their best lexicon entry.'),
  share: z.number().gt(0).max(1).describe("At most this share of a sentence's words is switched."),
});

type CodeSwitchedKeys = z.infer<typeof codeSwitchedSchema>;
export type CodeSwitched = Required<CodeSwitchedKeys>;

export const CODE_SWITCHED_DEFAULTS: CodeSwitched = { a: false, b: false, share: 0.3 };

export function codeSwitchedFiles({ a }: CodeSwitchedKeys = {}): NamedFile[] {
  return filesUnder('codeSwitched.a', a);
}

export function checkCodeSwitched(recipe: { data: Data; codeSwitched?: CodeSwitchedKeys }): string | undefined {
  const { data, codeSwitched: { a, b } = {} } = recipe;
  const lacksPairs = !data.test && !data.valid && !data.parallel;
  return (a || b) && lacksPairs ? 'codeSwitched needs data.test or data.valid.' : undefined;
}
