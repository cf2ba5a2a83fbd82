import { learnTokenizer, replacementTable, SPECIAL, Tokenizer } from '@macaronic/subword';
import fc from 'fast-check';
import { Tokenizer as Reference } from 'tokenizers';
import { expect, test } from 'vitest';
import { exportTokenizer } from './tokenizer.ts';

const textOf = (sizes) => fc.string({ unit: fc.constantFrom(..."abcA.'îΣσ\\ 😀", 'i\u0302'), ...sizes });
const rules = fc.array(fc.record({ from: textOf({ minLength: 1, maxLength: 3 }), to: textOf({ maxLength: 3 }) }), {
  maxLength: 4,
});

test.each([false, true])(
  "Hugging Face's library applies rules that overlap or chain as we do (lowercase: %s)",
  async (lowercase) => {
    const json = await learnTokenizer([['abc cab Abc', 'abc cab']], { size: 300, lowercase });
    const agrees = async (replacements, texts) => {
      const ours = Tokenizer.fromJson(json, [{ language: 'gn', replacements }]);
      const theirs = Reference.fromString(exportTokenizer(json, '</s>', replacementTable(replacements, lowercase)));
      for (const text of texts) {
        expect((await theirs.encode(text)).getIds(), text).toEqual([...ours.encodeAs('source', text), SPECIAL.end]);
      }
    };
    const swaps = Object.entries({ a: 'b', b: 'a', ab: 'c', bcc: '' }).map(([from, to]) => ({ from, to }));
    await agrees(swaps, ['abcc ba bcc']);
    await fc.assert(fc.asyncProperty(rules, fc.array(textOf({ maxLength: 12 })), agrees), { seed: 1, numRuns: 200 });
  },
);
