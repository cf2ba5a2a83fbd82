import { UNSPACED } from '@macaronic/text';
import type { BleuTokenizerName } from './tokenizers.ts';

/** Below this many lines, repeats say nothing. */
const MIN_LINES = 10;
/** Text that is already cut into words hardly has this many letters in a row. */
const UNSPACED_PHRASE = new RegExp(`[${UNSPACED}]{12}`, 'u');

/** Gives the reasons to distrust a score, if there are any. */
export function scoringWarnings(
  hypotheses: readonly string[],
  references: readonly string[],
  tokenizer: BleuTokenizerName,
): string[] {
  const warnings: string[] = [];
  const areMostly = (test: (text: string) => boolean): boolean =>
    references.filter(test).length > references.length / 2;
  const looksChinese = areMostly(isUnspacedHan);
  if (tokenizer !== 'zh' && tokenizer !== 'char' && looksChinese) {
    warnings.push(
      `The references look Chinese, and the ${tokenizer} tokeniser does not split Chinese, so BLEU is far too low. ` +
        'Score with the zh tokeniser (--tokenize zh), or char for Japanese.',
    );
  }
  if (tokenizer !== 'char' && !looksChinese && areMostly((text) => UNSPACED_PHRASE.test(text))) {
    warnings.push(
      `The references have no spaces between their words, and the ${tokenizer} tokeniser does not split them, so ` +
        'BLEU is far too low. Score with the char tokeniser (--tokenize char).',
    );
  }
  const distinct = new Set(hypotheses).size;
  if (hypotheses.length >= MIN_LINES && distinct <= new Set(references).size / 5) {
    const share = ((100 * distinct) / hypotheses.length).toFixed(1);
    warnings.push(
      `Only ${distinct} of ${hypotheses.length} translations (${share}%) are distinct: the system says nearly the ` +
        'same thing whatever its input. Train it for longer, or at a lower learning rate.',
    );
  }
  return warnings;
}

/** Words of Chinese that is already cut into words are shorter than this. */
function isUnspacedHan(text: string): boolean {
  return /\p{Script=Han}{4}|^\p{Script=Han}+\p{P}?$/u.test(text);
}
