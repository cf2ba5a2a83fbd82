import { SPECIAL } from '@macaronic/subword';

/** These are two of Unicode's non-characters, which are set aside for a program's own use. */
const FOUND = '\ufdd0';
const REPLACED = '\ufdd1';

interface Step {
  readonly type: string;
  readonly [setting: string]: unknown;
}

/** Rewrites tokenizer.json to apply the source language's `replacements`, and to end each sentence with its token. */
export function exportTokenizer(json: string, endToken: string, replacements: ReadonlyMap<string, string>): string {
  const file = JSON.parse(json) as { normalizer: { normalizers: Step[] } };
  const own = file.normalizer.normalizers;
  // The rules are written for text that is already composed and, if the model is, lower-cased.
  const caseFolding = own.slice(0, own.findIndex(({ type }) => type === 'Lowercase') + 1);
  const preparation = replacements.size > 0 ? [...caseFolding, { type: 'NFC' }, ...replaceInOnePass(replacements)] : [];
  const ended = (id: string): object[] => [
    { Sequence: { id, type_id: 0 } },
    { SpecialToken: { id: endToken, type_id: 0 } },
  ];
  return JSON.stringify({
    ...file,
    normalizer: { type: 'Sequence', normalizers: [...preparation, ...own] },
    post_processor: {
      type: 'TemplateProcessing',
      single: ended('A'),
      pair: [...ended('A'), ...ended('B')],
      special_tokens: { [endToken]: { id: endToken, ids: [SPECIAL.end], tokens: [endToken] } },
    },
  });
}

/**
 * A normaliser has one replacement a step, so a rule would rewrite what an earlier one wrote. Instead the first step
 * marks the end of every match, and each rule then takes only the matches that are marked.
 */
function replaceInOnePass(replacements: ReadonlyMap<string, string>): Step[] {
  const longestFirst = [...replacements].sort(([a], [b]) => b.length - a.length);
  const literal = (text: string): string =>
    [...text].map((letter) => `\\x{${letter.codePointAt(0)!.toString(16)}}`).join('');
  const step = (pattern: object, content: string): Step => ({ type: 'Replace', pattern, content });
  return [
    step({ Regex: `(?:${longestFirst.map(([from]) => literal(from)).join('|')})\\K` }, FOUND),
    ...longestFirst.map(([from, to]) => step({ String: from + FOUND }, to + REPLACED)),
    step({ String: REPLACED }, ''),
  ];
}

/** Gives the contents of tokenizer_config.json. `nameOf` gives a special token's name. */
export function tokenizerConfig(nameOf: (id: number) => string, positions: number): object {
  return {
    tokenizer_class: 'PreTrainedTokenizerFast',
    model_input_names: ['input_ids', 'attention_mask'],
    model_max_length: positions,
    pad_token: nameOf(SPECIAL.pad),
    bos_token: nameOf(SPECIAL.start),
    eos_token: nameOf(SPECIAL.end),
    // Naming them makes them added tokens. This keeps a "</s>" in the user's text from becoming one.
    split_special_tokens: true,
    clean_up_tokenization_spaces: false,
  };
}
