import type { BleuTokenizerName } from './tokenizers.ts';

/** Below this many lines, repeats say nothing. */
const MIN_LINES = 10;

/** Gives the reasons to distrust a score, if there are any. */
export function scoringWarnings(
  hypotheses: readonly string[],
  references: readonly string[],
  tokenizer: BleuTokenizerName,
): string[] {
  const warnings: string[] = [];
  if (tokenizer !== 'zh' && tokenizer !== 'char' && references.filter(isUnspacedHan).length > references.length / 2) {
    warnings.push(
      `The references look Chinese, and the ${tokenizer} tokeniser does not split Chinese, so BLEU is far too low. ` +
        'Score with the zh tokeniser (--tokenize zh), or char for Japanese.',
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
