import { capitalise, MARK, type Tokenizer } from '@macaronic/subword';

const WORD = /[\p{L}\p{M}]+(?:['’][\p{L}\p{M}]+)*/gu;

/**
 * A cased model has hardly seen a line in capitals, and spells its way through one a letter at a time. This gives such
 * a line ordinary case: each word takes the form that the vocabulary knows best. Any other line stays as it is.
 */
export function withoutCapitals(masked: string, tokenizer: Tokenizer, language: number): string {
  if (tokenizer.lowercase || /\p{Ll}/u.test(masked) || !/\p{Lu}{2}/u.test(masked)) return masked;
  // In a script without case, such as Chinese, a word in capitals is an abbreviation.
  if (/\p{Lo}/u.test(masked)) return masked;
  // The vocabulary ranks " i" by the words that begin with it.
  const isEnglish = /^en($|[-_])/i.test(tokenizer.preparation.at(language)?.language ?? '');
  let previousEnd = 0;
  return masked.replace(WORD, (word: string, place: number) => {
    const gap = masked.slice(previousEnd, place).replace(MARK, '');
    const opensSentence = previousEnd === 0 ? !/\p{N}/u.test(gap) : /[.!?]\P{N}*\s\P{N}*$/u.test(gap.slice(-8));
    previousEnd = place + word.length;
    const lower = word.toLowerCase();
    const forms = [...new Set([lower, lower.replaceAll('ss', 'ß')])].flatMap((form) => [form, capitalise(form)]);
    const best = commonest([...forms, word], tokenizer, language);
    return opensSentence || (isEnglish && /^I($|['’])/.test(word)) ? capitalise(best) : best;
  });
}

/** The one with the fewest tokens. Among equals, BPE made the tokens of the more frequent one earlier. */
function commonest(forms: string[], tokenizer: Tokenizer, language: number): string {
  const rated = forms.map((form) => ({ form, ids: tokenizer.encodeMasked(language, form) }));
  return rated.sort((a, b) => a.ids.length - b.ids.length || a.ids[0] - b.ids[0])[0].form;
}
