import { CAPITALISED, cuttingOf, replacementTable, SPECIAL, type Preparation } from '@macaronic/subword';
import { hasDottedI, INVISIBLE } from '@macaronic/text';
import { applyingSteps, markingSteps } from './case-marks.ts';
import { replaceInOnePass, replaceMatches, replaceText, type Step } from './steps.ts';

interface TokenizerFile {
  readonly normalizer: { readonly normalizers: Step[] };
  readonly decoder: { readonly decoders: Step[] };
  readonly model: { readonly vocab: Record<string, number> };
}

/** This says how the text of each side is prepared, and by which version of the rules. */
export interface Sides {
  readonly source: Preparation;
  readonly target: Preparation;
  readonly textVersion: number;
}

/** Rewrites tokenizer.json to read raw text of the source language, and to write raw text of the target language. */
export function exportTokenizer(json: string, endToken: string, sides: Sides): string {
  const file = JSON.parse(json) as TokenizerFile;
  const ended = (id: string): object[] => [
    { Sequence: { id, type_id: 0 } },
    { SpecialToken: { id: endToken, type_id: 0 } },
  ];
  return JSON.stringify({
    ...file,
    normalizer: { type: 'Sequence', normalizers: readingSteps(file, sides) },
    decoder: { type: 'Sequence', decoders: writingSteps(file, sides) },
    post_processor: {
      type: 'TemplateProcessing',
      single: ended('A'),
      pair: [...ended('A'), ...ended('B')],
      special_tokens: { [endToken]: { id: endToken, ids: [SPECIAL.end], tokens: [endToken] } },
    },
  });
}

function readingSteps({ normalizer, model }: TokenizerFile, { source, textVersion }: Sides): Step[] {
  const own = normalizer.normalizers;
  // The rules are written for text that is already composed and, if the model is, lower-cased.
  const caseFolding = own.slice(0, own.findIndex(({ type }) => type === 'Lowercase') + 1);
  const lowercase = caseFolding.length > 0;
  const dottedI = [{ type: 'NFC' }, replaceText('I', 'ı'), replaceText('İ', 'i')];
  const replacing = replaceInOnePass(replacementTable(source.replacements, lowercase));
  return [
    ...(textVersion > 1 ? [replaceMatches(INVISIBLE.source, '')] : []),
    ...(textVersion > 1 && lowercase && hasDottedI(source.language) ? dottedI : []),
    ...(replacing.length > 0 ? [...caseFolding, { type: 'NFC' }, ...replacing] : []),
    ...own,
    ...(CAPITALISED in model.vocab ? markingSteps(Object.keys(model.vocab), source.language) : []),
  ];
}

function writingSteps({ decoder, model }: TokenizerFile, { target }: Sides): Step[] {
  return [
    ...decoder.decoders,
    ...(CAPITALISED in model.vocab ? applyingSteps(Object.keys(model.vocab), target.language) : []),
    ...(cuttingOf(target)?.joining ?? []).map(([pattern, content]) => replaceMatches(pattern.source, content)),
    ...replaceInOnePass((target.spacing ?? []).map(({ from, to }) => [from, to])),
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
    // No text is unknown to this tokenizer, but CTranslate2 needs a name. The model never writes this one.
    unk_token: nameOf(SPECIAL.mask),
    // Naming them makes them added tokens. This keeps a "</s>" in the user's text from becoming one.
    split_special_tokens: true,
    clean_up_tokenization_spaces: false,
  };
}
